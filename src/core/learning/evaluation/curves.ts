import { computeLowerLimit } from "../../inference/sampling/confidence-interval.ts";

export interface Predictions {
  /** Case after case, the belief in each of `stateCount` states. */
  readonly beliefs: Float64Array;
  readonly stateCount: number;
  readonly outcomes: readonly number[];
  readonly weights: readonly number[];
}

/** Calibration and ROC curves of one state against the rest. */
export interface StateCurves {
  /** For each non-empty bin of width 0.1: mean belief, observed frequency with its 95% interval, and total weight. */
  readonly calibration: readonly {
    readonly belief: number;
    readonly frequency: number;
    readonly interval: readonly [number, number];
    readonly weight: number;
  }[];
  /** False and true positive rates as the threshold falls. Empty unless both kinds of case occur. */
  readonly roc: readonly { readonly x: number; readonly y: number }[];
  /** The chance that a case in the state gets a higher belief than one not in it, ties counting half. */
  readonly area?: number;
}

const BIN_COUNT = 10;
/** The curve keeps a point for each step of this length, which is finer than it is drawn. */
const ROC_STEP = 0.002;

/** Odds that agree to about ten figures differ only by rounding, and must tie. */
function getLogOddsKey(belief: number, rest: number): number {
  return Math.round(1e10 * (Math.log(belief) - Math.log(rest)));
}

export function computeStateCurves(
  { beliefs, stateCount, outcomes, weights }: Predictions,
  state: number,
): StateCurves {
  const bins = Array.from({ length: BIN_COUNT }, () => ({ belief: 0, frequency: 0, weight: 0 }));
  const ranks = new Map<number, { hits: number; misses: number }>();
  let [positives, negatives] = [0, 0];
  for (const [index, weight] of weights.entries()) {
    const belief = beliefs[index * stateCount + state];
    const hit = outcomes[index] === state ? weight : 0;
    const bin = bins[Math.min(Math.floor(belief * BIN_COUNT + 1e-9), BIN_COUNT - 1)];
    bin.belief += weight * belief;
    bin.frequency += hit;
    bin.weight += weight;
    let rest = 0;
    for (let other = 0; other < stateCount; other++) if (other !== state) rest += beliefs[index * stateCount + other];
    const key = getLogOddsKey(belief, rest);
    const group = ranks.get(key) ?? { hits: 0, misses: 0 };
    ranks.set(key, group);
    group.hits += hit;
    group.misses += weight - hit;
    positives += hit;
    negatives += weight - hit;
  }
  const calibration = bins
    .filter(({ weight }) => weight > 0)
    .map(({ belief, frequency, weight }) => {
      const [hits, misses] = [frequency, weight - frequency].map((sum) => ({ sum, squares: sum }));
      const interval = [computeLowerLimit(hits, misses, 1), 1 - computeLowerLimit(misses, hits, 1)] as const;
      return { belief: belief / weight, frequency: frequency / weight, interval, weight };
    });
  if (positives === 0 || negatives === 0) return { calibration, roc: [] };

  const roc = [{ x: 0, y: 0 }];
  let [x, y, area, lastPointSum] = [0, 0, 0, 0];
  for (const [, { hits, misses }] of [...ranks].sort(([a], [b]) => b - a)) {
    area += (misses / negatives) * (y + hits / positives / 2);
    x += misses / negatives;
    y += hits / positives;
    if (x + y < lastPointSum + ROC_STEP) continue;
    lastPointSum = x + y;
    roc.push({ x, y });
  }
  return { calibration, roc: [...roc, { x: 1, y: 1 }], area };
}
