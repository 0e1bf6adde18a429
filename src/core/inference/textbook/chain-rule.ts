import { conditionOn } from "../../compiler/conditioned-model.ts";
import { getAssignmentAt, LOG_ZERO, type LogFactor } from "../../factor/log-factor.ts";
import { countQueriedStates, getAncestralSet, type PrunedQuery, pruneQuery } from "./pruned-query.ts";

/** The targets in topological order, which minimises the variables that each conditional sums over. */
export function getChainRuleOrder({ model, targets }: PrunedQuery): number[] {
  const targetSet = new Set(targets);
  return getAncestralSet(model, targets).filter((variable) => targetSet.has(variable));
}

/** P(A, B, … | e) = P(A | e) P(B | A, e) …. `solveConditional` is given the target's index in that order. */
export function solveByChainRule(
  query: PrunedQuery,
  solveConditional: (conditional: PrunedQuery, index: number) => LogFactor,
): LogFactor {
  const { model, events } = query;
  let joint: LogFactor = { scope: [], values: Float64Array.of(0) };
  const earlierEvents = new Map<number, number>();
  for (const [index, target] of getChainRuleOrder(query).entries()) {
    const state = events.get(target);
    const event = new Map(state === undefined ? [] : [[target, state]]);
    const stateCount = countQueriedStates(query, target);
    const values = new Float64Array(joint.values.length * stateCount).fill(LOG_ZERO);
    for (const [row, log] of joint.values.entries()) {
      if (log === LOG_ZERO) continue;
      const given = new Map([...earlierEvents, ...getAssignmentAt(model.cardinalities, joint.scope, row)]);
      const posterior = solveConditional(pruneQuery(conditionOn(model, given), [target], event), index);
      for (let i = 0; i < stateCount; i++) values[row * stateCount + i] = log + posterior.values[state ?? i];
    }
    if (state !== undefined) earlierEvents.set(target, state);
    joint = { scope: state === undefined ? [...joint.scope, target] : joint.scope, values };
  }
  return joint;
}
