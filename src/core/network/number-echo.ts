import { roundToPrecision } from "../text/number-format.ts";
import {
  formatUnambiguous,
  getLocalDecimalMark,
  listReadings,
  type NumberOptions,
  shiftDecimal,
} from "../text/number-parser.ts";
import { type CellUnit, getProbabilityOptions } from "./cell.ts";

/**
 * Such as "Read as 1500 €", for text that is being typed. Undefined if `text` is not a number, or is already written
 * as the echo would write it. `options.decimalMark` defaults to the user's.
 */
export function describeReading(text: string, options: NumberOptions = {}): string | undefined {
  const [reading] = listReadings(text, { ...options, decimalMark: options.decimalMark ?? getLocalDecimalMark() });
  if (!reading) return undefined;
  const value = options.isPercent ? shiftDecimal(reading.value, 2) : reading.value;
  const isAmbiguous =
    listReadings(text, { plausibleMaximum: options.plausibleMaximum, isPercent: options.isPercent }).length > 1;
  if (Number(text) === value && !isAmbiguous) return undefined;
  const rounded = reading.fraction ? roundToPrecision(value, 6) : value;
  const unit = options.isPercent ? "%" : options.unit ? ` ${options.unit}` : "";
  return `Read as ${rounded === value ? "" : "about "}${formatUnambiguous(rounded)}${unit}`;
}

export function describeProbability(text: string, unit?: CellUnit): string | undefined {
  return describeReading(text, getProbabilityOptions(unit));
}
