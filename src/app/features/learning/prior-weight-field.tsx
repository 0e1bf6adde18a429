import { useId } from "react";
import { parseCaseCount } from "../../../core/network/experience/experience-edits.ts";
import { describeReading } from "../../../core/network/number-echo.ts";
import { formatEditable } from "../../../core/text/number-parser.ts";
import { LiveField } from "../../kit/live-field.tsx";

/** Empty means that each row's own experience is used. */
export function PriorWeightField({ value, onChange }: { value?: number; onChange: (value?: number) => void }) {
  const id = useId();
  return (
    <div className="flex items-center gap-1.5">
      <label htmlFor={id} className="text-muted">
        Prior weight
      </label>
      <LiveField
        id={id}
        inputMode="decimal"
        placeholder="experience"
        className="field w-24 tabular-nums"
        value={value === undefined ? "" : formatEditable(value)}
        echo={describeReading}
        onChange={(text) => onChange(parseCaseCount(text) ?? undefined)}
      />
    </div>
  );
}
