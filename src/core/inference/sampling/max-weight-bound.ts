import type { NodeSampler } from "./node-sampler.ts";
import type { SampleGenerator } from "./sample-generator.ts";
import { visitSupportedRows } from "./support.ts";

/** Only the moves with the largest gain are evaluated, to avoid quadratic time with many findings on one parent. */
const MAX_MOVES = 50;

/**
 * Estimates the log ratio between the largest possible weight and the largest sampled one. A rare cause can hold most
 * of the posterior mass and still be absent from thousands of samples, whose weights then appear uniform. For each
 * finding, its parents in `maxWeightStates` are set to the states that maximise its likelihood, and the weight is
 * recomputed.
 */
export function estimateLogWeightBound(
  { samplers, model }: SampleGenerator,
  maxWeightStates: readonly number[],
): number {
  const { support, families } = model;
  const weighted = samplers.filter((sampler) => sampler.logWeights);
  const weightedChildren = new Map<number, NodeSampler[]>();
  for (const sampler of weighted) {
    for (const parent of sampler.parents)
      if (!weightedChildren.get(parent)?.push(sampler)) weightedChildren.set(parent, [sampler]);
  }
  const getLogWeight = ({ parents, logWeights }: NodeSampler, changes?: ReadonlyMap<number, number>) =>
    logWeights?.[
      parents.reduce((row, each) => row * families[each].cardinality + (changes?.get(each) ?? maxWeightStates[each]), 0)
    ] ?? 0;

  const moves = weighted.map((sampler) => {
    const currentLogWeight = getLogWeight(sampler);
    let move = { gain: 0, changes: new Map<number, number>() };
    visitSupportedRows(support, sampler.parents, (row, states) => {
      const gain = (sampler.logWeights?.[row] ?? 0) - currentLogWeight;
      if (gain > move.gain) move = { gain, changes: new Map(sampler.parents.map((parent, p) => [parent, states[p]])) };
    });
    return move;
  });
  const gains = moves
    .sort((a, b) => b.gain - a.gain)
    .slice(0, MAX_MOVES)
    .map(({ changes }) => {
      const affected = new Set([...changes.keys()].flatMap((parent) => weightedChildren.get(parent) ?? []));
      return [...affected].reduce((gain, each) => gain + getLogWeight(each, changes) - getLogWeight(each), 0);
    });
  return Math.max(0, ...gains);
}
