import { InputError } from "../text/input-error.ts";
import { type DecimalMark, getLocalDecimalMark, type NumberOptions } from "../text/number-parser.ts";
import {
  type Cell,
  type CellUnit,
  cellValue,
  getProbabilityOptions,
  parseCell,
  parseProbability,
  unwrapRemainder,
} from "./cell.ts";
import { isTabular } from "./definitions/handlers.ts";
import { writeRows } from "./definitions/table/write-rows.ts";
import { type ChanceNode, getNodeLabel, type Network, type Node, replaceNodes, type UtilityNode } from "./network.ts";
import { normaliseRow, sumRow } from "./row.ts";
import { getTable } from "./table.ts";
import { getRowWidth, getTableRow } from "./table-layout.ts";

export type TableNode = ChanceNode | UtilityNode;

/** New contents for some rows of a table, by row index. */
export type RowChanges = ReadonlyMap<number, readonly Cell[]>;

/** The columns `left` to `right` of some rows, which need not be neighbours in the table. */
export interface CellBlock {
  readonly rows: readonly number[];
  readonly left: number;
  readonly right: number;
}

/** Such as "P(Test | Meat)". */
export function getTableTitle(node: TableNode, parents: readonly Node[]): string {
  const given = parents.length > 0 ? ` | ${parents.map(getNodeLabel).join(", ")}` : "";
  return `${node.kind === "chance" ? "P" : "U"}(${getNodeLabel(node)}${given})`;
}

export function getColumnNames(node: TableNode): string[] {
  return node.kind === "chance"
    ? node.states.map((state) => state.name)
    : [node.unit ? `Utility (${node.unit})` : "Utility"];
}

export function getNodeRow(node: TableNode, row: number): Cell[] {
  return getTableRow(getTable(node), getRowWidth(node), row);
}

/** How the text of the node's cells is read. `unit` applies to probabilities only. */
export function getCellOptions(node: Node, unit: CellUnit, decimalMark?: DecimalMark): NumberOptions {
  return node.kind === "utility"
    ? { decimalMark, prefersPoint: true, unit: node.unit }
    : getProbabilityOptions(unit, decimalMark);
}

/** A probability, or for a utility node any finite number. */
export function readCell(node: TableNode, text: string, unit: CellUnit, decimalMark = getLocalDecimalMark()): Cell {
  return node.kind === "chance"
    ? parseProbability(text, unit, decimalMark)
    : parseCell(text, getCellOptions(node, unit, decimalMark));
}

/** Returns `network` itself if no cell differs, so that there is nothing to undo. */
export function changeRows<T extends Network>(network: T, node: TableNode, changes: RowChanges): T {
  if (!isTabular(node)) {
    const message = `${getNodeLabel(node)} is defined by the strengths of its causes. Make it a table to edit cells.`;
    throw new InputError(message, "invalid-argument", { node: node.name });
  }
  const definition = writeRows(node, getTable(node), changes);
  return definition === node.definition ? network : replaceNodes(network, [{ ...node, definition }]);
}

function mapBlock(node: TableNode, block: CellBlock, createCell: (row: Cell[], column: number) => Cell): RowChanges {
  const convertRow = (row: Cell[]) =>
    row.map((cell, i) => (i >= block.left && i <= block.right ? createCell(row, i) : cell));
  return new Map(block.rows.map((row) => [row, convertRow(getNodeRow(node, row))]));
}

export function fillBlock(node: TableNode, block: CellBlock, cell: Cell): RowChanges {
  return mapBlock(node, block, () => cell);
}

export function fillDown(node: TableNode, block: CellBlock): RowChanges {
  const top = getNodeRow(node, block.rows[0]);
  // A remainder cell stays one only if its whole row is copied.
  const source = block.right - block.left + 1 === top.length ? top : top.map(unwrapRemainder);
  return mapBlock(node, { ...block, rows: block.rows.slice(1) }, (_, column) => source[column]);
}

export function fillRight(node: TableNode, block: CellBlock): RowChanges {
  return mapBlock(node, block, (row) => unwrapRemainder(row[block.left]));
}

export function createUniformRows(node: TableNode, rows: readonly number[]): RowChanges {
  const width = getRowWidth(node);
  return fillBlock(node, { rows, left: 0, right: width - 1 }, width === 1 ? 1 : `1/${width}`);
}

/** Whether a row has no blank and its sum differs from 1 by more than the rounding error of seven-digit numbers. */
export function isUnnormalised(sum: number): boolean {
  return Math.abs(sum - 1) > 1e-6;
}

/** Skips the rows that already sum to 1, have a blank or hold only zeros. */
export function normaliseRows(node: TableNode, rows: readonly number[]): RowChanges {
  const needsNormalising = (sum: number) => sum > 0 && Math.abs(sum - 1) > 1e-12;
  return new Map(
    rows
      .filter((row) => needsNormalising(sumRow(getNodeRow(node, row))))
      .map((row) => [row, normaliseRow(getNodeRow(node, row))]),
  );
}

/** Whether `isUnnormalised` holds for the sum of any row. */
export function hasUnnormalisedRow(node: TableNode): boolean {
  if (node.kind !== "chance") return false;
  const { cells } = getTable(node);
  const width = node.states.length;
  for (let start = 0; start < cells.length; start += width) {
    let sum = 0;
    for (let i = start; i < start + width; i++) sum += cellValue(cells[i]);
    if (isUnnormalised(sum)) return true;
  }
  return false;
}
