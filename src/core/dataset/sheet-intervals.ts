import type { Node, State } from "../network/network.ts";
import { type DecimalMark, listNumbers } from "../text/number-parser.ts";
import { isSameUnit } from "../text/number-units.ts";
import { splitQuantity } from "./sheet-units.ts";

/** An inclusion flag is undefined where the text does not state it, as in "0-5". */
export interface Interval {
  readonly low: number;
  readonly high: number;
  readonly includesLow?: boolean;
  readonly includesHigh?: boolean;
  /** The unit written after a bound. */
  readonly unit?: string;
}

const MAX_INTERVAL_LENGTH = 80;

const ONE_SIDED: readonly (readonly [pattern: RegExp, bound: "low" | "high", isIncluded: boolean])[] = [
  [/^(?:<=|≤|up to|at most) ?(.+)$|^(.+) (?:or|and) (?:less|fewer|under|below|younger)$/i, "high", true],
  [/^(?:<|under|below|less than|fewer than) ?(.+)$/i, "high", false],
  [/^(?:>=|≥|at least) ?(.+)$|^(.+?) ?(?:\+|(?:or|and) (?:more|over|above|older))$/i, "low", true],
  [/^(?:>|over|above|more than|greater than) ?(.+)$/i, "low", false],
];

/** The unit may be anything if `expectedUnit` is null. Returns undefined unless `source` is one non-empty interval. */
export function parseInterval(source: string, expectedUnit?: string | null, mark?: DecimalMark): Interval | undefined {
  if (source.length > MAX_INTERVAL_LENGTH || !/\d/.test(source)) return undefined;
  const text = source.replace(/^'/, "").replace(/[\s_]+/g, " ");
  let unit: string | undefined;
  const acceptUnit = (written = "") => {
    if (written === "") return true;
    const isExpected = isSameUnit(written, unit ?? (expectedUnit === null ? written : (expectedUnit ?? "")));
    unit = written;
    return isExpected;
  };
  const parseBound = (bound: string) => {
    const infinite = /^([+\-−]?)(inf|infinity|∞)$/i.exec(bound.trim());
    if (infinite) return /[-−]/.test(infinite[1]) ? -Infinity : Infinity;
    const quantity = splitQuantity(bound.trim());
    const readings = listNumbers(quantity.numberText, { decimalMark: mark });
    return readings.length === 1 && acceptUnit(quantity.unit) ? readings[0] : Number.NaN;
  };
  const createInterval = (low: number, high: number, includesLow?: boolean, includesHigh?: boolean) =>
    low < high ? { low, high, includesLow, includesHigh, unit } : undefined;

  const bracketed = /^([([\]])(.+)([)[\]]) ?(.*)$/.exec(text);
  if (bracketed) {
    const [, opening, inner, closing, suffix] = bracketed;
    const bounds = [";", ", ", ","].map((separator) => inner.split(separator)).find(({ length }) => length === 2);
    if (!bounds || !acceptUnit(suffix)) return undefined;
    return createInterval(parseBound(bounds[0]), parseBound(bounds[1]), opening === "[", closing === "]");
  }
  const between = /^(>?)(.*?[^e ]) ?(?:to|bis|\.{2,}|…|[–—-]) ?(<|under )?(.+)$/i.exec(text);
  if (between) {
    const [, above, low, below, high] = between;
    const interval = createInterval(
      parseBound(low),
      parseBound(high),
      above ? false : undefined,
      below ? false : undefined,
    );
    if (interval) return interval;
  }
  // "65+ years" has its unit after the sign.
  const reordered = text.replace(/^([\d.,]+)\+ ?(\p{L}.*)$/u, "$1 $2+");
  for (const [pattern, side, isIncluded] of ONE_SIDED) {
    const parts = pattern.exec(reordered);
    if (!parts) continue;
    unit = undefined;
    const bound = parseBound(parts[1] ?? parts[2]);
    return side === "low"
      ? createInterval(bound, Infinity, isIncluded)
      : createInterval(-Infinity, bound, undefined, isIncluded);
  }
  return undefined;
}

const intervalCache = new WeakMap<State, Interval | undefined>();

/** Returns the state's declared range or else the range that its name or title spells, unless that has another unit. */
export function getStateInterval(state: State, nodeUnit?: string): Interval | undefined {
  if (state.range) return { low: state.range[0], high: state.range[1] };
  if (!intervalCache.has(state))
    intervalCache.set(state, parseInterval(state.name, null, ".") ?? parseInterval(state.title ?? "", null, "."));
  const interval = intervalCache.get(state);
  return interval?.unit && nodeUnit && !isSameUnit(interval.unit, nodeUnit) ? undefined : interval;
}

export function hasNumericStates({ states }: Node): boolean {
  return states.some((state) => state.value !== undefined || getStateInterval(state));
}

/** 0 outside the interval. A stated inclusion outranks an unstated lower bound, which outranks an unstated upper one. */
function rankMembership({ low, high, includesLow, includesHigh }: Interval, value: number): number {
  if (value === low) return includesLow === undefined ? 2 : 3 * Number(includesLow);
  if (value === high) return includesHigh === undefined ? 1 : 3 * Number(includesHigh);
  return low < value && value < high ? 3 : 0;
}

/** Returns the index of the one interval that contains `value`, or -1. */
export function findIntervalOfNumber(intervals: readonly (Interval | undefined)[], value: number): number {
  let [bestIndex, bestRank] = [-1, 0];
  for (let index = 0; index < intervals.length; index++) {
    const interval = intervals[index];
    const rank = interval ? rankMembership(interval, value) : 0;
    if (rank >= bestRank) [bestIndex, bestRank] = [rank > bestRank ? index : -1, rank];
  }
  return bestIndex;
}

/** Returns the index of the one interval that overlaps `inner` and contains its finite bounds, or -1. */
export function findEnclosingInterval(intervals: readonly (Interval | undefined)[], inner: Interval): number {
  const overlapping = intervals.filter((outer) => outer && outer.low < inner.high && inner.low < outer.high);
  const outer = overlapping.length === 1 ? overlapping[0] : undefined;
  const bounds = [inner.low, inner.high].filter(Number.isFinite);
  return outer && bounds.every((bound) => outer.low <= bound && bound <= outer.high) ? intervals.indexOf(outer) : -1;
}
