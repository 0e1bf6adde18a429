import { formatEditableCell } from "../../../../core/network/cell.ts";
import { getCellLabel } from "../../../../core/network/cell-format.ts";
import { pickState, resolveTypedState } from "../../../../core/network/definitions/convert-definition.ts";
import { isDeterministic } from "../../../../core/network/table.ts";
import { changeRows, fillBlock, getNodeRow, type RowChanges, readCell } from "../../../../core/network/table-edits.ts";
import { InputError } from "../../../../core/text/input-error.ts";
import { applyEdit } from "../../../document/document.ts";
import { showNotice } from "../../../document/notices.ts";
import { changeGrid, type Grid, getCellUnit, getCurrentGrid, getSelectedBlock, useGrid } from "./grid-store.ts";

/** Applies row changes as one undo step, or shows the error. Returns whether they were applied. */
export function editTable(makeChanges: (grid: Grid) => RowChanges): boolean {
  const grid = getCurrentGrid();
  try {
    const changes = makeChanges(grid);
    changeGrid({ draft: undefined, error: undefined, statusMessage: undefined });
    applyEdit((network) => changeRows(network, grid.node, changes));
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    changeGrid({ error: error.message, statusMessage: undefined });
    return false;
  }
}

export function typeDraft(text: string): void {
  changeGrid({ draft: { ...getCurrentGrid().draft, text }, error: undefined, statusMessage: undefined });
}

/** Opens the cell at the cursor with all its digits, for correction. */
export function openDraft(): void {
  const { node, rows, cursor, draft } = getCurrentGrid();
  if (draft || isDeterministic(node)) return;
  const text = formatEditableCell(getNodeRow(node, rows[cursor.line])[cursor.column], getCellUnit(node));
  changeGrid({ draft: { text, original: text }, error: undefined, focus: {} });
}

export function discardDraft(): void {
  changeGrid({ draft: undefined, error: undefined, focus: {} });
}

function getDraftChanges(grid: Grid, text: string): RowChanges {
  const { node } = grid;
  const block = getSelectedBlock(grid);
  if (!isDeterministic(node)) return fillBlock(grid.node, block, readCell(grid.node, text, getCellUnit(grid.node)));
  return text.trim() === "" ? new Map() : pickState(node, block.rows, resolveTypedState(node, text));
}

/** Writes the draft to every selected cell. Returns false, and keeps the draft, if it is invalid. */
export function commitDraft(): boolean {
  const draft = useGrid.getState().grid?.draft;
  if (!draft) return true;
  return editTable((grid) => (draft.text === draft.original ? new Map() : getDraftChanges(grid, draft.text)));
}

/** Reports a draft whose cell was closed or removed before it could be committed. */
export function reportLostDraft({ node, parents, rows, cursor, draft, error }: Grid): void {
  if (!draft || draft.text === draft.original) return;
  const cell = getCellLabel(node, parents, rows[cursor.line], cursor.column);
  showNotice({ tone: "error", text: `${cell} was left as it was. ${error ?? `"${draft.text}" was not entered.`}` });
}
