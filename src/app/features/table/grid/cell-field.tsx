import { useLayoutEffect, useRef } from "react";
import { formatCell } from "../../../../core/network/cell.ts";
import { getCellLabel } from "../../../../core/network/cell-format.ts";
import { getDefinitionForm } from "../../../../core/network/definitions/convert-definition.ts";
import { getNodeRow } from "../../../../core/network/table-edits.ts";
import { commitDraft, typeDraft } from "../editing/draft.ts";
import { type Grid, getCellUnit } from "../editing/grid-store.ts";

/** The last focus request that was handled. A cell that is remounted by an undo must not take the focus. */
let lastFocusRequest: object | undefined;

/**
 * The text field in the cell at the cursor. It keeps the focus while empty and invisible, so that the first
 * character arrives like any other, whether from a key, an input method or dictation.
 */
export function CellField({ grid }: { grid: Grid }) {
  const { node, parents, rows, cursor, draft, error, focus } = grid;
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (focus !== lastFocusRequest || document.activeElement === document.body)
      field.current?.focus({ preventScroll: true });
    lastFocusRequest = focus;
  }, [focus]);

  const row = rows[cursor.line];
  return (
    <input
      ref={field}
      aria-label={getCellLabel(node, parents, row, cursor.column)}
      aria-description={formatCell(getNodeRow(node, row)[cursor.column], getCellUnit(node)) || "Blank"}
      aria-invalid={draft !== undefined && error !== undefined}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      enterKeyHint="next"
      inputMode={getDefinitionForm(node) === "table" && node.kind === "chance" ? "decimal" : "text"}
      className="table-field"
      data-typing={draft !== undefined}
      value={draft?.text ?? ""}
      onChange={(event) => typeDraft(event.target.value)}
      onBlur={commitDraft}
    />
  );
}
