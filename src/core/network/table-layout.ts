import { checkLimit } from "../text/limits.ts";
import { type Cell, cellValue } from "./cell.ts";
import { getNodeLabel, type Node, type Table } from "./network.ts";
import { isRowComplete, roundToSignificantDigits, sumRow } from "./row.ts";

export const EMPTY_TABLE: Table = { type: "table", cells: [] };

/** Cells in a row: one for each state, or a utility node's single value. */
export function getRowWidth(node: Node): number {
  return node.kind === "utility" ? 1 : node.states.length;
}

export function countRows(parents: readonly Node[]): number {
  return parents.reduce((count, parent) => count * parent.states.length, 1);
}

/** The state index of each parent in a row. */
export function getRowConfiguration(parents: readonly Node[], row: number): number[] {
  const configuration = new Array<number>(parents.length);
  let rest = row;
  for (let p = parents.length - 1; p >= 0; p--) {
    configuration[p] = rest % parents[p].states.length;
    rest = Math.floor(rest / parents[p].states.length);
  }
  return configuration;
}

export function getRowIndex(parents: readonly Node[], configuration: readonly number[]): number {
  return parents.reduce((row, parent, p) => row * parent.states.length + configuration[p], 0);
}

/** Such as "Meat = Infected, Lab = Local"; empty without parents. */
export function getRowLabel(parents: readonly Node[], row: number): string {
  return getRowConfiguration(parents, row)
    .map((state, p) => `${getNodeLabel(parents[p])} = ${parents[p].states[state].name}`)
    .join(", ");
}

export function getTableRow({ cells }: Table, width: number, row: number): Cell[] {
  return cells.slice(row * width, (row + 1) * width);
}

/** A table of the cells, marked as deterministic if that is requested and it has only 0, 1 and blanks. */
export function markDeterministic(cells: readonly Cell[], isRequested?: boolean): Table {
  const isDeterministic =
    isRequested && cells.every((cell) => cell === null || cellValue(cell) === 0 || cellValue(cell) === 1);
  return { type: "table", cells, ...(isDeterministic && { isDeterministic: true }) };
}

/** A table for `node` under `parents`, built row by row. The size limit is checked first. */
export function buildTable(
  node: Node,
  parents: readonly Node[],
  createRow: (configuration: number[], row: number) => readonly Cell[],
): Table {
  const rows = countRows(parents);
  checkLimit("tableCells", rows * getRowWidth(node), `cells in the table of ${getNodeLabel(node)}`);
  const cells: Cell[] = [];
  for (let row = 0; row < rows; row++) cells.push(...createRow(getRowConfiguration(parents, row), row));
  return markDeterministic(
    cells,
    "definition" in node && "isDeterministic" in node.definition && node.definition.isDeterministic,
  );
}

export function createBlankRow(width: number): Cell[] {
  return new Array<Cell>(width).fill(null);
}

/** Maps a configuration of `to` to the row under `from` that agrees with it. `to` includes all of `from`. */
export function createRowProjection(
  from: readonly Node[],
  to: readonly Node[],
): (configuration: readonly number[]) => number {
  const indices = from.map((parent) => to.findIndex((other) => other.id === parent.id));
  return (configuration) =>
    getRowIndex(
      from,
      indices.map((index) => configuration[index]),
    );
}

/** The mean of `rows`, by `weights` that sum to 1. Blank if a row with positive weight is incomplete. */
export function averageRows(
  node: Node,
  rows: readonly (readonly Cell[])[],
  weights: ArrayLike<number>,
): readonly Cell[] {
  const used = rows.map((row, index) => ({ row, weight: weights[index] })).filter(({ weight }) => weight > 0);
  const [{ row: first }] = used;
  // Equal rows are kept as typed, so that adding a parent and removing it again changes nothing.
  if (used.every(({ row }) => row.every((cell, i) => Object.is(cellValue(cell), cellValue(first[i]))))) return first;
  const isChance = node.kind === "chance";
  if (!used.every(({ row }) => (isChance ? isRowComplete(row) : row[0] !== null))) return createBlankRow(first.length);
  const scales = used.map(({ row, weight }) => (isChance ? weight / sumRow(row) : weight));
  return first.map((_, i) =>
    roundToSignificantDigits(used.reduce((sum, { row }, r) => sum + scales[r] * cellValue(row[i]), 0)),
  );
}
