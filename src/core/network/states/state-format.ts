import { InputError } from "../../text/input-error.ts";
import { formatList } from "../../text/list-format.ts";
import { roundToFigures } from "../../text/number-format.ts";
import { type DecimalMark, findWrongUnit, listNumbers, parseNumber } from "../../text/number-parser.ts";
import { formatUtility } from "../../text/utility-format.ts";
import { normaliseName, stateNamed } from "../names.ts";
import type { Node, State } from "../network.ts";
import { computeMoments, findStateForNumber, getMeanBound } from "./numeric-states.ts";

export function isNumeric({ value, range }: State): boolean {
  return value !== undefined || range !== undefined;
}

/** Such as "0 to 5", "under 5" or "50 or more". */
export function formatRange([low, high]: readonly [number, number]): string {
  if (low === -Infinity) return high === Infinity ? "any number" : `under ${high}`;
  return high === Infinity ? `${low} or more` : `${low} to ${high}`;
}

/** Whether a name only spells out a range, as `formatRange` does. */
export function isRangeName(name: string): boolean {
  return /^(under N|N to N|N or more)$/.test(name.replace(/-?\d[\d.e+-]*/g, "N"));
}

/** Such as "7", "0 to 5" or, with both a range and a value, "0 to 5 at 2". */
export function formatStateNumbers({ value, range }: Pick<State, "value" | "range">): string {
  return [range && formatRange(range), value].filter((part) => part !== undefined).join(" at ");
}

/** A state, and the number by which it was chosen unless it was chosen by name. */
export interface StateChoice {
  readonly state: State;
  readonly value?: number;
}

/**
 * The state with that name or, if there is none, the state that holds that number. The editor passes the user's
 * `decimalMark`; files and commands pass none, so that they mean the same on every machine.
 */
export function parseStateChoice(node: Node, given: string | number, decimalMark?: DecimalMark): StateChoice {
  const text = String(given);
  const options = { unit: node.unit, decimalMark, prefersPoint: true };
  const isNamed = () => node.states.some(({ name }) => normaliseName(name) === normaliseName(text));
  const isNumber = () => listNumbers(text, options).length > 0 || findWrongUnit(text, node.unit) !== undefined;
  if (!node.states.some(isNumeric) || isNamed() || !isNumber()) return { state: stateNamed(node, text) };
  const value = typeof given === "number" ? given : parseNumber(text, options);
  const state = findStateForNumber(node, value);
  if (state) return { state, value };
  const available = formatList(node.states.filter(isNumeric).map(formatStateNumbers), 12);
  throw new InputError(`No state of ${node.name} holds ${value}. Its states hold ${available}.`, "unknown-state", {
    node: node.name,
    value,
  });
}

/** The state of `parseStateChoice`. */
export function resolveState(node: Node, given: string | number, decimalMark?: DecimalMark): State {
  return parseStateChoice(node, given, decimalMark).state;
}

/** Mean and standard deviation, such as "12.5 ± 8.31 mg/L". The mean is rounded to the last figure of the deviation. */
export function formatMoments(node: Node, beliefs: ArrayLike<number> | undefined): string | undefined {
  const moments = beliefs && computeMoments(node, beliefs);
  if (!moments || Number.isNaN(moments.mean)) return undefined;
  const bound = getMeanBound(node, beliefs);
  if (bound === "unknown") return "unknown";
  if (bound !== "exact")
    return `${bound === "lower" ? "≥" : "≤"} ${formatUtility(roundToFigures(moments.mean, 3), node.unit)}`;
  const deviation = roundToFigures(Math.sqrt(moments.variance), 3);
  const resolution = 10 ** (Math.floor(Math.log10(deviation)) - 2);
  const mean = deviation > 0 ? Math.round(moments.mean / resolution) * resolution : moments.mean;
  const isCurrency = /^\p{Sc}$/u.test(node.unit ?? "");
  return `${formatUtility(mean, isCurrency ? node.unit : "")} ± ${formatUtility(deviation, node.unit)}`;
}
