/** The parser for every number that a user writes: in a cell, on a card, in a paste, a file or a command option. */
import { InputError } from "./input-error.ts";
import { isCurrency, isSameUnit } from "./number-units.ts";

export type DecimalMark = "." | ",";

/** Kept as typed, such as "1/600". */
export type Fraction = `${string}/${string}`;

export interface NumberOptions {
  /** Decides a text that is valid with either mark, such as "1,500". "2.5" and "0,998" do not depend on it. */
  readonly decimalMark?: DecimalMark;
  /** May be written beside the number; any other unit is refused. With "%", "45%" is 45; with none, it is 0.45. */
  readonly unit?: string;
  /** A number that is neither a fraction nor followed by a percent sign is a percentage. */
  readonly isPercent?: boolean;
  /** If only one of two readings is at most this, it is taken: the probability "1,000" is 1. */
  readonly plausibleMaximum?: number;
  /** Without `decimalMark`, "1.500" is 1.5, as in JSON and in shell scripts. "1,500" and "1.500 €" stay ambiguous. */
  readonly prefersPoint?: boolean;
}

export interface NumberReading {
  readonly value: number;
  /** Set if the text is a fraction. */
  readonly fraction?: Fraction;
}

/** The decimal mark of the user's language, which is the best sign of what their spreadsheet uses too. */
export function getLocalDecimalMark(): DecimalMark {
  return (0.5).toLocaleString().includes(",") ? "," : ".";
}

/** Multiplies by a power of ten in decimal, so that 99.8% is 0.998 and not 0.9979999999999999. */
export function shiftDecimal(value: number, exponentShift: number): number {
  const [mantissa, exponent] = value.toExponential().split("e");
  return Number(`${mantissa}e${Number(exponent) + exponentShift}`);
}

const MARKS = [".", ","] as const;
const NUMERAL = String.raw`[.,]?\d(?:[\d.,'’]|\s(?=\d{3}(?!\d)))*(?:e[+-]?\d+)?`;
const PARTS = new RegExp(String.raw`^(\D*?)(${NUMERAL})(?:\s*/\s*([+-]?${NUMERAL}))?(.*)$`, "is");
const UNGROUPED = /^[+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;
/** Groups of three digits, or the Indian groups of two before the last three, and then perhaps decimals. */
const GROUPED = /^([+-]?[1-9](?:\d{0,2}([.,'’\s])(?:\d{3}\2)*|\d?,(?:\d\d,)+)\d{3})(?:([.,])(\d*))?$/;

/** NaN unless `numeral` is valid with `mark` as its decimal mark. */
function parseNumeral(numeral: string, mark: DecimalMark): number {
  if (UNGROUPED.test(numeral) && !numeral.includes(mark === "." ? "," : ".")) return Number(numeral.replace(",", "."));
  const [, whole, , writtenMark = mark, decimals = ""] = GROUPED.exec(numeral) ?? [];
  if (!whole || whole.includes(mark) || writtenMark !== mark) return Number.NaN;
  return Number(`${whole.replace(/[^\d-]/g, "")}.${decimals}`);
}

/** Unicode encodes the decimal digits of every script in contiguous runs from 0 to 9. */
function getDigitValue(digit: string): number {
  const codePoint = digit.codePointAt(0) ?? 0;
  let runStart = codePoint;
  while (/\p{Nd}/u.test(String.fromCodePoint(runStart - 1))) runStart--;
  return (codePoint - runStart) % 10;
}

/** Converts other scripts' digits and typographic signs to ASCII, and drops a spreadsheet's leading apostrophe. */
function normaliseText(text: string): string {
  const trimmed = text.trim().replace(/^'/, "");
  if (/^[ -~]*$/.test(trimmed)) return trimmed;
  return trimmed
    .replace(/\p{Cf}/gu, "")
    .replace(/[−–－]/g, "-")
    .replace(/[٫．]/g, ".")
    .replace(/٬/g, "'")
    .replace(/[٪％]/g, "%")
    .replace(/^[¼-¾⅐-⅞]/, (fraction) => fraction.normalize("NFKC").replace("⁄", "/"))
    .replace(/(?![0-9])\p{Nd}/gu, (digit) => String(getDigitValue(digit)));
}

interface NumberParts {
  readonly sign: 1 | -1;
  readonly numerator: string;
  readonly denominator?: string;
  /** The unit, currency or percent sign; empty if there is none. */
  readonly affix: string;
}

function splitNumber(text: string): NumberParts | undefined {
  const match = PARTS.exec(normaliseText(text));
  if (!match) return undefined;
  const [, before, numerator, denominator, after] = match;
  if (before === "" && after === "") return { sign: 1, numerator, denominator, affix: "" };
  const isBracketed = before.includes("(") && after.includes(")");
  const prefix = before.replace(isBracketed ? "(" : /[+-]/, "").trim();
  // The dash of the price "2.500,-" stands for zero decimals.
  const rest = /[.,]$/.test(numerator) ? after.replace(/^-+/, "") : after;
  const suffix = (isBracketed ? rest.replace(")", "") : rest).trim();
  if (prefix !== "" && suffix !== "" && !(isCurrency(prefix) && isSameUnit(prefix, suffix))) return undefined;
  return { sign: isBracketed || before.includes("-") ? -1 : 1, numerator, denominator, affix: suffix || prefix };
}

function isAffixAllowed({ affix, denominator }: NumberParts, unit = ""): boolean {
  if (affix === "") return true;
  if (unit.trim() !== "") return isSameUnit(affix, normaliseText(unit)) || (affix === "%" && unit.startsWith("%"));
  return affix === "%" ? denominator === undefined : isCurrency(affix);
}

function evaluateParts(parts: NumberParts, mark: DecimalMark, options: NumberOptions): NumberReading | undefined {
  // Adding 0 turns -0 into 0.
  const numerator = parts.sign * parseNumeral(parts.numerator, mark) + 0;
  if (!Number.isFinite(numerator)) return undefined;
  if (parts.denominator === undefined) {
    const isPercent = parts.affix === "%" ? !options.unit?.trim() : options.isPercent;
    return { value: isPercent ? shiftDecimal(numerator, -2) : numerator };
  }
  const denominator = parseNumeral(parts.denominator, mark);
  const value = numerator / denominator;
  return Number.isFinite(value + denominator) ? { value, fraction: `${numerator}/${denominator}` } : undefined;
}

/** The readings with a decimal point and with a decimal comma. */
function evaluateWithBothMarks(parts: NumberParts | undefined, options: NumberOptions): (NumberReading | undefined)[] {
  return parts && isAffixAllowed(parts, options.unit) ? MARKS.map((mark) => evaluateParts(parts, mark, options)) : [];
}

/** No reading if `text` is not a number, two if it is ambiguous under `options`, otherwise one. Never throws. */
export function listReadings(text: string, options: NumberOptions = {}): NumberReading[] {
  const parts = splitNumber(text);
  const [point, comma] = evaluateWithBothMarks(parts, options);
  if (!point || !comma) return point ? [point] : comma ? [comma] : [];
  if (point.value === comma.value) return [point];
  const plausible = [point, comma].filter(({ value }) => value <= (options.plausibleMaximum ?? Infinity));
  if (plausible.length === 1) return plausible;
  if (options.decimalMark) return [options.decimalMark === "." ? point : comma];
  return options.prefersPoint && !text.includes(",") && !isCurrency(parts?.affix ?? "") ? [point] : [point, comma];
}

/** The values of `listReadings`. */
export function listNumbers(text: string, options?: NumberOptions): number[] {
  return listReadings(text, options).map(({ value }) => value);
}

/** The decimal marks that some of `texts` can only be read with. */
export function detectDecimalMarks(texts: Iterable<string>, options: NumberOptions = {}): Set<DecimalMark> {
  const marks = new Set<DecimalMark>();
  for (const text of texts) {
    if (!text.includes(".") && !text.includes(",")) continue;
    const [point, comma] = evaluateWithBothMarks(splitNumber(text), options);
    if (!point !== !comma) marks.add(point ? "." : ",");
    if (marks.size === MARKS.length) break;
  }
  return marks;
}

/** The decimal mark that `texts` show; undefined if they show neither or both. */
export function detectDecimalMark(texts: Iterable<string>, options?: NumberOptions): DecimalMark | undefined {
  const marks = [...detectDecimalMarks(texts, options)];
  return marks.length === 1 ? marks[0] : undefined;
}

/** Text without thousands separators that is read back as `value` when `decimalMark` is the parser's. */
export function formatEditable(value: number | Fraction, decimalMark = getLocalDecimalMark()): string {
  return String(value).replaceAll(".", decimalMark);
}

/** Text that has one reading whatever the decimal mark: 1.234 is written "1.2340". */
export function formatUnambiguous(value: number): string {
  return listReadings(String(value)).length > 1 ? `${value}0` : String(value);
}

/** The unit or currency beside the number in `text`, if that is the only reason why it does not fit `unit`. */
export function findWrongUnit(text: string, unit = ""): string | undefined {
  const parts = splitNumber(text);
  if (!parts || unit === "" || isAffixAllowed(parts, unit) || !/^[\p{L}\p{Sc}%°]/u.test(parts.affix)) return undefined;
  return MARKS.some((mark) => evaluateParts(parts, mark, {})) ? parts.affix : undefined;
}

/** Throws an InputError that quotes `text` unless it has exactly one reading. */
export function parseReading(text: string, options: NumberOptions = {}): NumberReading {
  const readings = listReadings(text, options);
  if (readings.length === 1) return readings[0];
  const quoted = `"${text.trim()}"`;
  if (readings.length === 2) {
    const [first, second] = readings.map(({ value, fraction }) => fraction ?? formatUnambiguous(value));
    throw new InputError(
      `${quoted} is ambiguous: it can be ${first} or ${second}. Write one of those.`,
      "ambiguous-number",
      { text, readings: [first, second] },
    );
  }
  const wrongUnit = findWrongUnit(text, options.unit);
  if (wrongUnit)
    throw new InputError(`${quoted} is in ${wrongUnit}, but the unit is ${options.unit}.`, "unit-mismatch", {
      text,
      unit: wrongUnit,
      expectedUnit: options.unit,
    });
  if (/^0+$/.test(splitNumber(text)?.denominator ?? ""))
    throw new InputError(`${quoted} divides by zero.`, "invalid-number", { text });
  throw new InputError(`${quoted} is not a number. Write it like 0.25, 25% or 1/4.`, "invalid-number", { text });
}

/** The value of `parseReading`. */
export function parseNumber(text: string, options?: NumberOptions): number {
  return parseReading(text, options).value;
}

/** A count or a seed, in which "1,000", "1.000" and "1_000" are all a thousand. NaN unless it is a safe integer, 0 or more. */
export function parseCount(text: string): number {
  const count = Math.max(...listNumbers(text.replaceAll("_", " ")));
  return Number.isSafeInteger(count) && count >= 0 ? count : Number.NaN;
}
