import { formatCountWithNoun } from "../text/list-format.ts";
import { roundToPrecision } from "../text/number-format.ts";
import { type Cell, type CellUnit, cellValue, formatCell, unwrapRemainder } from "./cell.ts";
import { getNodeLabel, type Node } from "./network.ts";
import { sumRow } from "./row.ts";
import { getStoredRow } from "./table.ts";
import { getColumnNames, type TableNode } from "./table-edits.ts";
import { getRowLabel } from "./table-layout.ts";

const SHORT_LENGTH = 9;

/** A cell in about nine characters. "…" marks dropped digits, which are cut, so that 0.99999999 never reads 1. */
export function formatCellShort(cell: Cell, unit: CellUnit): string {
  const plain = unwrapRemainder(cell);
  const sign = unit === "percent" && typeof plain === "number" ? "%" : "";
  const text = formatCell(cell, unit);
  if (text.length <= SHORT_LENGTH || typeof plain !== "number") return text + sign;
  const value = Number(text);
  if (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e6) return `${text.slice(0, SHORT_LENGTH - 2)}…${sign}`;
  if (Number.isInteger(value) && text.length <= SHORT_LENGTH + 2) return text + sign;
  const [mantissa, exponent] = value.toExponential().split("e");
  return `${mantissa.length > 5 ? `${mantissa.slice(0, 4)}…` : mantissa}e${exponent}${sign}`;
}

/** Four digits, or seven where four would read as exactly 1. */
export function formatRowSum(sum: number, unit: CellUnit): string {
  const finite = Math.min(sum, 1e308);
  return formatCellShort(roundToPrecision(finite, Math.abs(sum - 1) < 1e-3 ? 7 : 4), unit);
}

/** Such as "P(Test = Positive | Meat = Infected)". */
export function getCellLabel(node: TableNode, parents: readonly Node[], row: number, column: number): string {
  const given = parents.length > 0 ? ` | ${getRowLabel(parents, row)}` : "";
  if (node.kind === "utility") return `U(${getNodeLabel(node)}${given})`;
  return `P(${getNodeLabel(node)} = ${getColumnNames(node)[column]}${given})`;
}

/** Why a row is incomplete, in a few words. */
export function describeIncompleteRow(node: TableNode, row: number, unit: CellUnit): string {
  const cells = getStoredRow(node, row);
  const blanks = cells.filter((cell) => Number.isNaN(cellValue(cell))).length;
  if (blanks === 0) return `Adds up to ${formatRowSum(sumRow(cells), unit)}`;
  return blanks === cells.length ? "Blank" : formatCountWithNoun(blanks, "blank cell", "blank cells");
}
