import { useId, useState } from "react";
import { formatCount } from "../../../core/text/list-format.ts";
import { parseCount } from "../../../core/text/number-parser.ts";

interface WholeNumberFieldProps {
  label: string;
  value: number;
  min: number;
  max: number;
  className: string;
  onChange: (value: number) => void;
}

/** Commits on Enter or blur. The parent must be a wrapping flex row, so that the error gets its own line. */
export function WholeNumberField({ label, value, min, max, className, onChange }: WholeNumberFieldProps) {
  const [draft, setDraft] = useState<{ text: string; isInvalid?: boolean }>();
  const errorId = useId();
  const commitDraft = () => {
    if (!draft) return;
    const typed = parseCount(draft.text.trim());
    const isValid = Number.isInteger(typed) && typed >= min && typed <= max;
    setDraft(isValid ? undefined : { ...draft, isInvalid: true });
    if (isValid && typed !== value) onChange(typed);
  };
  return (
    <>
      <label className="flex items-center gap-1.5 text-muted">
        {label}
        <input
          inputMode="numeric"
          autoComplete="off"
          className={`field text-ink tabular-nums ${className}`}
          value={draft?.text ?? formatCount(value)}
          aria-invalid={draft?.isInvalid}
          aria-describedby={draft?.isInvalid ? errorId : undefined}
          onChange={(event) => setDraft({ text: event.target.value })}
          onBlur={commitDraft}
          onKeyDown={(event) => event.key === "Enter" && commitDraft()}
        />
      </label>
      {draft?.isInvalid && (
        <p id={errorId} role="alert" className="order-last w-full text-danger">
          {label} must be a whole number from {formatCount(min)} to {formatCount(max)}.
        </p>
      )}
    </>
  );
}
