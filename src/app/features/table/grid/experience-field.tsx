import { useLayoutEffect, useRef } from "react";
import { describeReading } from "../../../../core/network/number-echo.ts";
import { getTable } from "../../../../core/network/table.ts";
import { getRowLabel } from "../../../../core/network/table-layout.ts";
import { formatEditable } from "../../../../core/text/number-parser.ts";
import { LiveField } from "../../../kit/live-field.tsx";
import { finishTyping } from "../editing/actions.ts";
import { focusExperience, typeExperience } from "../editing/experience.ts";
import type { Grid } from "../editing/grid-store.ts";

const LINE_STEPS: Record<string, number | undefined> = { Enter: 1, ArrowDown: 1, ArrowUp: -1 };

/** The experience of the cursor's row, while it is being edited. */
export function ExperienceField({ grid }: { grid: Grid }) {
  const { node, parents, rows, cursor, experienceFocus } = grid;
  const field = useRef<HTMLInputElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new `experienceFocus` is a request for the focus
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, [experienceFocus]);
  const row = rows[cursor.line];
  const caseCount = getTable(node).experience?.[row] ?? null;
  return (
    <LiveField
      ref={field}
      aria-label={parents.length > 0 ? `Experience for ${getRowLabel(parents, row)}` : "Experience"}
      inputMode="decimal"
      className="table-field"
      value={caseCount === null ? "" : formatEditable(caseCount)}
      echo={describeReading}
      escapeCancels
      onChange={typeExperience}
      // The dialog would otherwise copy and paste probabilities.
      onCopy={(event) => event.stopPropagation()}
      onCut={(event) => event.stopPropagation()}
      onPaste={(event) => event.stopPropagation()}
      onKeyDown={(event) => {
        const step = LINE_STEPS[event.key];
        if (step === undefined && event.key !== "Escape") return;
        event.preventDefault();
        if (step !== undefined && rows[cursor.line + step] !== undefined) focusExperience(cursor.line + step);
        else finishTyping();
      }}
    />
  );
}
