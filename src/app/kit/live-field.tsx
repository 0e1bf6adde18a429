import { type ComponentProps, type KeyboardEvent, use, useState } from "react";
import { flushSync } from "react-dom";
import { ErrorReporterContext } from "./error-reporter.ts";
import { NumberEcho } from "./number-echo.tsx";

interface Draft {
  readonly text: string;
  /** The value before any of this typing. */
  readonly original: string;
  readonly error?: unknown;
}

interface LiveFieldProps extends Omit<ComponentProps<"input">, "value" | "onChange" | "onKeyDown"> {
  value: string;
  /** Called at every keystroke; throws to reject the text. `gesture` is the same until the field is left. */
  onChange: (text: string, gesture: unknown) => void;
  /** Describes how accepted text was parsed; shown beside the field during typing. */
  echo?: (text: string) => string | undefined;
  /** Whether Escape restores the original value. */
  escapeCancels?: boolean;
  /** Receives every key except an Enter or Tab that reports invalid text. */
  onKeyDown?: (event: KeyboardEvent<HTMLInputElement>) => void;
}

/** A text field that edits the document as one types, so that there is nothing to confirm and nothing to lose. */
export function LiveField({ value, onChange, onKeyDown, escapeCancels, echo, ...rest }: LiveFieldProps) {
  const [draft, setDraft] = useState<Draft>();
  const reportError = use(ErrorReporterContext);
  const [gesture, setGesture] = useState({});

  const applyText = (text: string) => {
    const original = draft?.original ?? value;
    try {
      onChange(text, gesture);
      setDraft({ text, original });
    } catch (error) {
      // Not shown yet: on the way to "Test 2" the text passes through "Test".
      setDraft({ text, original, error });
    }
  };
  const rejectDraft = () => {
    if (!draft?.error) return;
    onChange(draft.original, gesture);
    reportError(draft.error);
  };

  return (
    <>
      <input
        autoComplete="off"
        spellCheck={false}
        {...rest}
        value={draft?.text ?? value}
        aria-invalid={Boolean(draft?.error && draft.text)}
        onChange={(event) => applyText(event.target.value)}
        onBlur={() => {
          rejectDraft();
          setDraft(undefined);
          setGesture({});
        }}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing) return;
          if (event.key === "Escape" && escapeCancels && draft) flushSync(() => applyText(draft.original));
          if (draft?.error && (event.key === "Enter" || event.key === "Tab")) {
            event.preventDefault();
            rejectDraft();
            event.currentTarget.select();
          } else onKeyDown?.(event);
        }}
      />
      {echo && draft && !draft.error && <NumberEcho text={echo(draft.text)} />}
    </>
  );
}
