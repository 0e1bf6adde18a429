import { create } from "zustand";
import type { CellUnit } from "../../../../core/network/cell.ts";
import type { Node, NodeId, StateId } from "../../../../core/network/network.ts";
import { getIncompleteRows } from "../../../../core/network/table.ts";
import type { CellBlock, TableNode } from "../../../../core/network/table-edits.ts";
import { countRows, getRowWidth } from "../../../../core/network/table-layout.ts";
import { useSettings } from "../../../document/settings.ts";

/** Browsers limit the scroll height. The rest of a longer table is reached by filtering. */
export const MAX_VISIBLE_ROWS = 500_000;

/** A line is an index into the filtered rows; a row is an index into the table. */
export interface CellPosition {
  readonly line: number;
  readonly column: number;
}

export interface Filter {
  readonly states: ReadonlyMap<NodeId, StateId>;
  readonly onlyIncomplete: boolean;
}

export const NO_FILTER: Filter = { states: new Map(), onlyIncomplete: false };

export interface Draft {
  readonly text: string;
  /** The cell's text when it was opened for editing. Undefined if it is being overwritten. */
  readonly original?: string;
}

export interface Grid {
  readonly node: TableNode;
  readonly parents: readonly Node[];
  readonly filter: Filter;
  /** The row on each line. Fixed when the filter is set, so that a row does not vanish as it is finished. */
  readonly rows: readonly number[];
  /** The focused cell, and one corner of the selection. */
  readonly cursor: CellPosition;
  readonly corner: CellPosition;
  /** The column in which Enter starts the next row. */
  readonly homeColumn: number;
  readonly draft?: Draft;
  readonly error?: string;
  /** Describes the result of the last action. */
  readonly statusMessage?: string;
  /** Replaced by a new object to request focus for the cursor's cell. */
  readonly focus: object;
  /** The last `focus` that was meant for the experience of the cursor's row. Once set, that column is shown. */
  readonly experienceFocus?: object;
}

/** The open table, with its selection and the text being typed. */
export const useGrid = create<{ grid?: Grid }>(() => ({}));

/** For actions of the dialog, which exists only while a table is open. */
export function getCurrentGrid(): Grid {
  const { grid } = useGrid.getState();
  if (!grid) throw new Error("getCurrentGrid() requires an open table; useGrid has no grid.");
  return grid;
}

export function changeGrid(change: Partial<Grid>): void {
  useGrid.setState(({ grid }) => ({ grid: grid && { ...grid, ...change } }));
}

export function getCellUnit(node: TableNode, unit = useSettings.getState().unit): CellUnit {
  return node.kind === "chance" ? unit : "probability";
}

export function filterRows(node: TableNode, parents: readonly Node[], filter: Filter): number[] {
  let rows = filter.onlyIncomplete
    ? getIncompleteRows(node)
    : Array.from({ length: countRows(parents) }, (_, row) => row);
  parents.forEach(({ id, states }, parentIndex) => {
    const stateIndex = states.findIndex((state) => state.id === filter.states.get(id));
    const stride = countRows(parents.slice(parentIndex + 1));
    if (stateIndex >= 0) rows = rows.filter((row) => Math.floor(row / stride) % states.length === stateIndex);
  });
  return rows.slice(0, MAX_VISIBLE_ROWS);
}

export function clampCellPosition(
  { node, rows }: Pick<Grid, "node" | "rows">,
  { line, column }: CellPosition,
): CellPosition {
  const clamp = (value: number, count: number) => Math.max(0, Math.min(value, count - 1));
  return { line: clamp(line, rows.length), column: clamp(column, getRowWidth(node)) };
}

export function getSelectionBounds({ cursor, corner }: Grid) {
  return {
    top: Math.min(cursor.line, corner.line),
    bottom: Math.max(cursor.line, corner.line),
    left: Math.min(cursor.column, corner.column),
    right: Math.max(cursor.column, corner.column),
  };
}

export function getSelectedBlock(grid: Grid): CellBlock {
  const { top, bottom, left, right } = getSelectionBounds(grid);
  return { rows: grid.rows.slice(top, bottom + 1), left, right };
}

export function hasRange({ cursor, corner }: Grid): boolean {
  return cursor.line !== corner.line || cursor.column !== corner.column;
}
