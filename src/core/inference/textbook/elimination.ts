import { type Cardinalities, countConfigurations, type Scope } from "../../factor/factor.ts";
import { getVariables, type LogFactor } from "../../factor/log-factor.ts";
import { buildCliqueTree, type CliqueMember, createSizeLimitError, MAX_CLIQUE_CELLS } from "./clique-tree.ts";
import type { Cluster, Plan } from "./cluster-tree.ts";
import type { FactorAlgebra } from "./factor-algebra.ts";
import { hasEvidence, type PrunedQuery } from "./pruned-query.ts";

/** P(targets | findings) by bucket elimination (Dechter 1999). */
export function solveByElimination(plan: Plan, algebra: FactorAlgebra): LogFactor {
  const { prunedQuery, clusters } = plan;
  const buckets = clusters.map(({ factors }) => [...factors]);
  for (const [at, variable] of getEliminationOrder(plan).entries()) {
    const to = clusters[at].parent;
    buckets[to].push(algebra.sumOut(variable, buckets[at], { role: "message", at, to }));
  }
  const root = buckets.length - 1;
  const joint = algebra.sumProduct(buckets[root], prunedQuery.targets, { role: "message", at: root, to: -1 });
  return hasEvidence(prunedQuery) ? algebra.normalise(joint) : joint;
}

/** Eliminates the hidden variables of `requestedOrder` first. */
export function planElimination(prunedQuery: PrunedQuery, requestedOrder: Scope): Plan {
  const { model, factors, targets } = prunedQuery;
  const hidden = new Set(getVariables(factors).filter((variable) => !targets.includes(variable)));
  const first = [...new Set(requestedOrder)].filter((variable) => hidden.has(variable));
  const clusters = buildBucketTree(model.cardinalities, factors, targets, first);
  const best = first.length > 0 ? buildBucketTree(model.cardinalities, factors, targets) : undefined;
  return { prunedQuery, clusters, best };
}

export function getEliminationOrder({ clusters }: Plan): number[] {
  return clusters.slice(0, -1).map(({ variables }) => variables[0]);
}

/** The order in which a collect pass over a clique tree sums out the variables other than `targets`. */
function findEliminationOrder(
  cardinalities: Cardinalities,
  members: readonly CliqueMember[],
  targets: Scope,
): number[] {
  return buildCliqueTree(cardinalities, members, targets).flatMap(({ variables, separator }) =>
    variables.filter((variable) => !separator.includes(variable)),
  );
}

/** One bucket per variable of `order`, which is first in its `variables`, and a root for the remaining factors. */
function fillBuckets(
  cardinalities: Cardinalities,
  factors: readonly LogFactor[],
  order: Scope,
  targets: Scope,
): Cluster[] {
  const ranks = new Map(order.map((variable, rank) => [variable, rank]));
  const findBucket = (scope: Scope) =>
    scope.reduce((first, variable) => Math.min(first, ranks.get(variable) ?? first), order.length);
  const buckets = [...order, undefined].map(() => ({ assigned: [] as LogFactor[], received: [] as CliqueMember[] }));
  for (const factor of factors) buckets[findBucket(factor.scope)].assigned.push(factor);
  return buckets.map(({ assigned, received }, rank) => {
    if (rank === order.length) return { variables: targets, factors: assigned, parent: -1, separator: targets };
    const separator = getVariables([...assigned, ...received])
      .filter((variable) => variable !== order[rank])
      .sort((a, b) => a - b);
    if (countConfigurations(cardinalities, separator) >= MAX_CLIQUE_CELLS) throw createSizeLimitError();
    const parent = findBucket(separator);
    buckets[parent].received.push({ scope: separator });
    return { variables: [order[rank], ...separator], factors: assigned, parent, separator };
  });
}

/** The buckets that sum out all but the targets: first those of `first`, then the rest in a heuristic order. */
export function buildBucketTree(
  cardinalities: Cardinalities,
  factors: readonly LogFactor[],
  targets: Scope,
  first: Scope = [],
): Cluster[] {
  const prefixBuckets = fillBuckets(cardinalities, factors, first, targets);
  const messages = prefixBuckets
    .filter(({ parent }) => parent === first.length)
    .map(({ separator }) => ({ scope: separator }));
  const rest = findEliminationOrder(cardinalities, [...prefixBuckets[first.length].factors, ...messages], targets);
  return fillBuckets(cardinalities, factors, [...first, ...rest], targets);
}
