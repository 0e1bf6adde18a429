import { InputError } from "../text/input-error.ts";
import {
  type DecimalMark,
  detectDecimalMark,
  type Fraction,
  getLocalDecimalMark,
  type NumberOptions,
  parseReading,
  shiftDecimal,
} from "../text/number-parser.ts";

export type { Fraction };

/** 1 minus the rest of its row. It is recomputed when the row changes, until it is overwritten. */
export interface Remainder {
  readonly remainder: number | Fraction;
}

/** `null` is blank, which is neither zero nor uniform. */
export type Cell = number | Fraction | Remainder | null;

/** What a number without a percent sign means. */
export type CellUnit = "probability" | "percent";

export function isRemainder(cell: Cell): cell is Remainder {
  return typeof cell === "object" && cell !== null;
}

/** The value of a remainder cell as an ordinary cell. */
export function unwrapRemainder(cell: Cell): number | Fraction | null {
  return isRemainder(cell) ? cell.remainder : cell;
}

/**
 * Evaluates a cell.
 * @param cell A cell of a table.
 * @returns Its number, or NaN for a blank.
 */
export function cellValue(cell: Cell): number {
  if (typeof cell === "number") return cell;
  if (cell === null) return Number.NaN;
  if (isRemainder(cell)) return cellValue(cell.remainder);
  const [numerator, denominator] = cell.split("/");
  return Number(numerator) / Number(denominator);
}

/** A number, or a fraction as it was written; empty text is a blank. */
export function parseCell(text: string, options?: NumberOptions): number | Fraction | null {
  if (text.trim() === "") return null;
  const { value, fraction } = parseReading(text, options);
  return fraction ?? value;
}

/** "1.000" and "1,000" are the probability 1 in every language. The margin above 1 allows for rounding. */
export function getProbabilityOptions(unit: CellUnit = "probability", decimalMark?: DecimalMark): NumberOptions {
  return { decimalMark, prefersPoint: true, isPercent: unit === "percent", plausibleMaximum: 1.05 };
}

/** For the numbers of a soft finding. A likelihood may exceed 1, so only the other `texts` or the language decide "1,000". */
export function getWeightOptions(
  kind: "likelihood" | "fixed",
  texts: readonly string[],
  localMark?: DecimalMark,
): NumberOptions {
  const decimalMark = detectDecimalMark(texts) ?? localMark;
  return kind === "fixed" ? getProbabilityOptions("probability", decimalMark) : { decimalMark, prefersPoint: true };
}

/** Reads 0.998, .998, 0,998, 99.8%, 499/500 or 2e-3. `unit` does not apply to fractions. */
export function parseProbability(
  text: string,
  unit: CellUnit = "probability",
  decimalMark = getLocalDecimalMark(),
): number | Fraction | null {
  return parseWeight(text, getProbabilityOptions(unit, decimalMark));
}

/** A cell that cannot be negative: a probability or a likelihood. */
export function parseWeight(text: string, options: NumberOptions): number | Fraction | null {
  const cell = parseCell(text, options);
  if (cellValue(cell) < 0)
    throw new InputError(`"${text.trim()}" is negative, which a probability cannot be.`, "invalid-probability", {
      text,
    });
  return cell;
}

/** All the digits of a cell, with a decimal point. */
export function formatCell(cell: Cell, unit: CellUnit = "probability"): string {
  const plain = unwrapRemainder(cell);
  if (typeof plain !== "number") return plain ?? "";
  return String(unit === "percent" ? shiftDecimal(plain, 2) : plain);
}

/** Text for a field, which is read back as the same cell in the user's language. */
export function formatEditableCell(cell: Cell, unit: CellUnit = "probability"): string {
  return formatCell(cell, unit).replaceAll(".", getLocalDecimalMark());
}
