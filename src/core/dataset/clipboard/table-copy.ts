import { type Cell, type CellUnit, cellValue, formatCell } from "../../network/cell.ts";
import { getNodeLabel, type Node } from "../../network/network.ts";
import { getTable } from "../../network/table.ts";
import { type CellBlock, getColumnNames, getNodeRow, type TableNode } from "../../network/table-edits.ts";
import { getRowConfiguration, getRowWidth } from "../../network/table-layout.ts";
import { escapeSheetLabel } from "../name-matching.ts";

/** A fraction goes as a decimal, because spreadsheets read 1/3 as a date. */
export function formatSheetNumber(cell: Cell, unit: CellUnit, decimalMark = "."): string {
  return cell === null ? "" : formatCell(cellValue(cell), unit).replace(".", decimalMark);
}

export function convertBlockToSheet(
  node: TableNode,
  { rows, left, right }: CellBlock,
  write: (cell: Cell) => string,
): string[][] {
  return rows.map((row) =>
    getNodeRow(node, row)
      .slice(left, right + 1)
      .map((cell) => write(cell)),
  );
}

/** The whole table, under the names of its parents and states, each row led by its parents' states. */
export function createLabelledSheet(
  node: TableNode,
  parents: readonly Node[],
  write: (cell: Cell) => string,
): string[][] {
  const labels = parents.map((parent) => parent.states.map((state) => escapeSheetLabel(state.name)));
  const lines = Array.from({ length: getTable(node).cells.length / getRowWidth(node) }, (_, row) => [
    ...getRowConfiguration(parents, row).map((state, p) => labels[p][state]),
    ...getNodeRow(node, row).map((cell) => write(cell)),
  ]);
  return [[...parents.map(getNodeLabel), ...getColumnNames(node)].map(escapeSheetLabel), ...lines];
}
