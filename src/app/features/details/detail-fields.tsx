import { type ComponentProps, type ReactNode, useId, useRef } from "react";
import type { NetworkDocument } from "../../../core/document/document.ts";
import { setAppearance } from "../../../core/document/edits/node-edits.ts";
import type { Node } from "../../../core/network/network.ts";
import { applyEdit, tryEdit } from "../../document/document.ts";
import { LiveField } from "../../kit/live-field.tsx";

export function Labelled({ label, children }: { label: string; children: (id: string) => ReactNode }) {
  const id = useId();
  return (
    <div className="space-y-1">
      <label htmlFor={id} className="section-title block">
        {label}
      </label>
      {children(id)}
    </div>
  );
}

interface MultilineFieldProps extends Pick<ComponentProps<"textarea">, "rows" | "placeholder"> {
  label: string;
  value?: string;
  apply: (network: NetworkDocument, text?: string) => NetworkDocument;
}

/** A multi-line text field. All changes between focus and blur are one undo step. */
export function MultilineField({ label, value = "", apply, ...rest }: MultilineFieldProps) {
  const gesture = useRef({});
  return (
    <Labelled label={label}>
      {(id) => (
        <textarea
          id={id}
          rows={4}
          {...rest}
          className="field block resize-y"
          value={value}
          onFocus={() => {
            gesture.current = {};
          }}
          onChange={({ target }) => tryEdit((network) => apply(network, target.value || undefined), gesture.current)}
        />
      )}
    </Labelled>
  );
}

interface AppearanceFieldProps extends Pick<ComponentProps<"input">, "ref" | "placeholder"> {
  node: Node;
  field: "title" | "unit";
  label: string;
}

export function AppearanceField({ node, field, label, ...rest }: AppearanceFieldProps) {
  const handleChange = (text: string, gesture: unknown) =>
    applyEdit((network) => setAppearance(network, new Set([node.id]), { [field]: text.trim() || undefined }), gesture);
  return (
    <Labelled label={label}>
      {(id) => <LiveField id={id} className="field" value={node[field] ?? ""} onChange={handleChange} {...rest} />}
    </Labelled>
  );
}
