import { formatSheetNumber } from "../../../core/dataset/clipboard/table-copy.ts";
import { escapeSheetLabel } from "../../../core/dataset/name-matching.ts";
import { roundToPrecision } from "../../../core/text/number-format.ts";
import type { DecimalMark } from "../../../core/text/number-parser.ts";

/** A string is a label and a number is unrounded. Null, undefined and NaN are empty cells. */
export type ResultCell = string | number | null | undefined;
export type ResultRows = readonly (readonly ResultCell[])[];

/** Removes floating-point noise, as in 28.000000000000004. */
const SIGNIFICANT_DIGITS = 14;

/** The text of `rows` for a spreadsheet, followed by an empty row and a row for each of `notes`. */
export function formatResultSheet(rows: ResultRows, notes: readonly string[], decimalMark: DecimalMark): string[][] {
  const formatResultCell = (cell: ResultCell) => {
    if (typeof cell === "string") return escapeSheetLabel(cell);
    if (typeof cell !== "number" || Number.isNaN(cell)) return "";
    return Number.isFinite(cell)
      ? formatSheetNumber(roundToPrecision(cell, SIGNIFICANT_DIGITS), "probability", decimalMark)
      : escapeSheetLabel(String(cell));
  };
  const noteRows = notes.length > 0 ? [[""], ...notes.map((note) => [note])] : [];
  return [...rows, ...noteRows].map((row) => row.map(formatResultCell));
}
