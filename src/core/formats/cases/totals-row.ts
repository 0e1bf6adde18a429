import { type DecimalMark, listNumbers } from "../../text/number-parser.ts";

/** With fewer non-zero addends, a complete case can equal the sum of the others by chance. */
const MIN_ADDENDS_IN_COMPLETE_ROW = 5;
const RELATIVE_TOLERANCE = 1e-9;

interface CodedColumn {
  readonly values: readonly string[];
  readonly codes: Uint8Array | Uint32Array;
}

/** Counts the non-zero numbers above `lastIndex` if the cell there is their sum, and returns -1 otherwise. */
function countAddends({ values, codes }: CodedColumn, lastIndex: number, decimalMark: DecimalMark): number {
  const parseCell = (index: number) => listNumbers(values[codes[index]], { decimalMark })[0] ?? Number.NaN;
  const total = parseCell(lastIndex);
  const limit = total * (1 + RELATIVE_TOLERANCE);
  let sum = 0;
  let addendCount = 0;
  // Stopping at `limit` keeps an ordinary last row from costing a pass over the column.
  for (let index = 0; index < lastIndex && sum <= limit; index++) {
    const value = parseCell(index);
    if (value < 0) return -1;
    if (!value) continue;
    sum += value;
    addendCount++;
  }
  return Math.abs(sum - total) <= total * RELATIVE_TOLERANCE ? addendCount : -1;
}

/** Whether the row at `lastIndex` has no label and holds only the sums of the columns above it. */
export function isUnlabelledTotalsRow(columns: readonly CodedColumn[], lastIndex: number): boolean {
  const filledColumns = columns.filter(({ values, codes }) => values[codes[lastIndex]] !== "");
  const hasBlankLabel = columns.some(({ values, codes }) => codes.indexOf(values.indexOf("")) === lastIndex);
  const minAddendCount = hasBlankLabel ? 2 : MIN_ADDENDS_IN_COMPLETE_ROW;
  return ([".", ","] as const).some((decimalMark) => {
    const addendCounts = filledColumns.map((column) => countAddends(column, lastIndex, decimalMark));
    return !addendCounts.includes(-1) && addendCounts.some((count) => count >= minAddendCount);
  });
}
