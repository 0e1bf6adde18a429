import { formatPercent } from "../../text/number-format.ts";

/** One state's belief, which is 1 only if no other state is possible. */
export function getStateProbability(beliefs: readonly number[], state: number): number {
  const isAlone = beliefs.every((p, other) => other === state || p === 0);
  return isAlone ? 1 : Math.min(beliefs[state], 1 - Number.EPSILON);
}

/** Smaller relative differences are attributed to rounding and to iterative proportional fitting. */
const RELATIVE_TOLERANCE = 1e-8;

/** 1 for a rise, −1 for a fall, 0 for neither. Relative, so that a change in a rare event counts. */
export function getChangeDirection(from: number, to: number): number {
  const scale = Math.min(Math.max(from, to), 1 - Math.min(from, to) + 1e-5);
  return Math.abs(to - from) > RELATIVE_TOLERANCE * scale ? Math.sign(to - from) : 0;
}

const MAX_DIGITS = 6;

/** The minimum number of decimals, from `digits` up, at which `from` and `to` differ, preferably without "<" or ">". */
export function getDistinguishingPrecision(from: number, to: number, digits: number): number {
  if (getChangeDirection(from, to) === 0) return digits;
  const precisions = Array.from({ length: MAX_DIGITS + 1 - digits }, (_, more) => digits + more);
  const distinguishing = precisions.filter((each) => formatPercent(from, each) !== formatPercent(to, each));
  return (
    distinguishing.find((each) => !/[<>]/.test(formatPercent(from, each) + formatPercent(to, each))) ??
    distinguishing[0] ??
    digits
  );
}
