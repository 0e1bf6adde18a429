import type { Node, State } from "../network.ts";

export interface Moments {
  readonly mean: number;
  readonly variance: number;
}

/**
 * The mean and variance within one state. Its value wins; without one it is spread evenly over its range,
 * and a range that is open at one end counts as its finite bound.
 */
export function getStateMoments({ value, range }: State): Moments | undefined {
  if (value !== undefined) return { mean: value, variance: 0 };
  const [low, high = low] = range?.filter(Number.isFinite) ?? [];
  return low === undefined ? undefined : { mean: low / 2 + high / 2, variance: (high - low) ** 2 / 12 };
}

function listStateMoments({ states }: Node): Moments[] | undefined {
  const all = states.map(getStateMoments);
  return all.length > 0 && all.every((each) => each !== undefined) ? all : undefined;
}

/** The number that each state stands for, if they all have one. */
export function getStateValues(node: Node): number[] | undefined {
  return listStateMoments(node)?.map(({ mean }) => mean);
}

/** Of the node's number under the beliefs, by the law of total variance; none unless every state is numeric. Check `getMeanBound` before showing them. */
export function computeMoments(node: Node, beliefs: ArrayLike<number>): Moments | undefined {
  const states = listStateMoments(node);
  if (!states) return undefined;
  const mean = states.reduce((sum, state, s) => sum + beliefs[s] * state.mean, 0);
  const variance = states.reduce((sum, state, s) => sum + beliefs[s] * (state.variance + (state.mean - mean) ** 2), 0);
  return { mean, variance };
}

/** What the mean from `computeMoments` is. Unless it is "exact", the variance is unknown. */
export type MeanBound = "exact" | "lower" | "upper" | "unknown";

/** A state with an open range and no value puts no limit on the mean at that end, while its belief is above 0. */
export function getMeanBound({ states }: Node, beliefs: ArrayLike<number>): MeanBound {
  const [isOpenBelow, isOpenAbove] = [0, 1].map((end) =>
    states.some(
      ({ range, value }, state) => value === undefined && range && !Number.isFinite(range[end]) && beliefs[state] > 0,
    ),
  );
  if (isOpenBelow) return isOpenAbove ? "unknown" : "upper";
  return isOpenAbove ? "lower" : "exact";
}

/**
 * The state that a number falls in. A range holds its lower bound, and its upper one unless another state starts there.
 * A state without a range holds its value alone.
 */
export function findStateForNumber({ states }: Node, x: number): State | undefined {
  return (
    states.find(({ value, range }) => (range ? range[0] === x && range[1] === x : value === x)) ??
    states.find(({ range }) => range && range[0] <= x && x < range[1]) ??
    states.find(({ range }) => range?.[1] === x)
  );
}
