import { getNodeRow } from "../../../../core/network/table-edits.ts";
import { getRowWidth } from "../../../../core/network/table-layout.ts";
import { commitDraft } from "./draft.ts";
import { type CellPosition, changeGrid, clampCellPosition, getCurrentGrid } from "./grid-store.ts";

/** Does nothing while the draft is invalid. */
export function selectRange(from: CellPosition, to: CellPosition, homeColumn?: number): void {
  if (!commitDraft()) {
    changeGrid({ focus: {} });
    return;
  }
  const grid = getCurrentGrid();
  const [cursor, corner] = [clampCellPosition(grid, from), clampCellPosition(grid, to)];
  changeGrid({
    cursor,
    corner,
    homeColumn: homeColumn ?? cursor.column,
    error: undefined,
    statusMessage: undefined,
    focus: {},
  });
}

export function moveCursor(position: CellPosition, homeColumn?: number): void {
  selectRange(position, position, homeColumn);
}

export function extendSelection(position: CellPosition): void {
  selectRange(getCurrentGrid().cursor, position);
}

export function selectAll(): void {
  selectRange({ line: 0, column: 0 }, { line: Infinity, column: Infinity });
}

/** To the next or previous cell in reading order. False at either end of the table, where Tab leaves the grid. */
export function moveInReadingOrder(step: 1 | -1): boolean {
  if (!commitDraft()) return true;
  const { node, rows, cursor, homeColumn } = getCurrentGrid();
  const width = getRowWidth(node);
  const flatIndex = cursor.line * width + cursor.column + step;
  if (flatIndex < 0 || flatIndex >= rows.length * width) return false;
  const column = flatIndex % width;
  moveCursor({ line: Math.floor(flatIndex / width), column }, Math.min(homeColumn, column));
  return true;
}

/** Enter: after a number, to the next blank of its row; else down, to the column in which this row was begun. */
export function moveAfterEnter(): void {
  const wasTyping = getCurrentGrid().draft !== undefined;
  if (!commitDraft()) return;
  const { node, rows, cursor, homeColumn } = getCurrentGrid();
  const { line, column } = cursor;
  const cells = getNodeRow(node, rows[line]);
  const nextBlank = cells.indexOf(null, column + 1);
  const blank = nextBlank >= 0 ? nextBlank : cells.indexOf(null);
  // One number completes a row of two in either column, but a longer row is filled from its first blank.
  const blankBelow = wasTyping && cells.length > 2 ? getNodeRow(node, rows[line + 1] ?? rows[line]).indexOf(null) : -1;
  if (wasTyping && blank >= 0 && cells[column] !== null) moveCursor({ line, column: blank }, homeColumn);
  else if (line + 1 < rows.length) moveCursor({ line: line + 1, column: blankBelow >= 0 ? blankBelow : homeColumn });
  // In the last row, moves to the next column so that the next number does not overwrite this one.
  else if (column + 1 < cells.length) moveCursor({ line: 0, column: column + 1 });
}
