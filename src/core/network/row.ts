import { roundToDecimals, roundToPrecision } from "../text/number-format.ts";
import { type Cell, cellValue, type Fraction, isRemainder } from "./cell.ts";

export function sumRow(row: readonly Cell[]): number {
  return row.reduce<number>((sum, cell) => sum + cellValue(cell), 0);
}

/** Whether a row is off by no more than rounding: 0.005 a cell and 0.05 in all. False for the NaN of a blank. */
export function isSumWithinTolerance(sum: number, width: number): boolean {
  return Math.abs(sum - 1) <= Math.min(0.005 * width, 0.05) + 1e-12;
}

/** Whether inference accepts a row but changes it visibly: its sum is further from 1 than that of 0.333 three times. */
export function isRescaled(sum: number, width: number): boolean {
  return Math.abs(sum - 1) > 0.001 + 1e-12 && isSumWithinTolerance(sum, width);
}

export function isRowComplete(row: readonly Cell[]): boolean {
  return isSumWithinTolerance(sumRow(row), row.length);
}

/** Removes the floating-point error of arithmetic on decimals, as in 0.1 + 0.2. */
export function roundToSignificantDigits(value: number): number {
  return roundToPrecision(value, 15);
}

export function normaliseRow(row: readonly Cell[]): Cell[] {
  const sum = sumRow(row);
  return row.map((cell) => (sum > 0 ? roundToSignificantDigits(cellValue(cell) / sum) : null));
}

function computeGcd(a: number, b: number): number {
  return b === 0 ? a : computeGcd(b, a % b);
}

/** One minus the cells, exactly, if they are fractions of whole numbers. */
function computeRemainderFraction(cells: readonly Cell[]): Fraction | undefined {
  let [remainderNumerator, commonDenominator] = [1, 1];
  for (const cell of cells.filter((each) => each !== 0)) {
    if (typeof cell !== "string") return undefined;
    const [numerator, denominator] = cell.split("/").map(Number);
    if (!Number.isSafeInteger(numerator) || !Number.isSafeInteger(denominator)) return undefined;
    const common = (commonDenominator / computeGcd(commonDenominator, denominator)) * denominator;
    if (!Number.isSafeInteger(common)) return undefined;
    [remainderNumerator, commonDenominator] = [
      remainderNumerator * (common / commonDenominator) - numerator * (common / denominator),
      common,
    ];
  }
  if (remainderNumerator <= 0 || commonDenominator === 1) return undefined;
  return `${remainderNumerator / computeGcd(remainderNumerator, commonDenominator)}/${commonDenominator / computeGcd(remainderNumerator, commonDenominator)}`;
}

/** Sets the only unspecified cell of a row to 1 minus the others. If several are unspecified, all become blank. */
export function fillRemainderCell(row: readonly Cell[]): Cell[] {
  const isTyped = (cell: Cell) => cell !== null && !isRemainder(cell);
  const typed = row.filter(isTyped);
  const remainderCell: Cell =
    typed.length === row.length - 1
      ? { remainder: computeRemainderFraction(typed) ?? Math.max(0, roundToDecimals(1 - sumRow(typed), 15)) }
      : null;
  return row.map((cell) => (isTyped(cell) ? cell : remainderCell));
}
