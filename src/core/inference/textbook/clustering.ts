import { countConfigurations } from "../../factor/factor.ts";
import type { LogFactor } from "../../factor/log-factor.ts";
import { buildCliqueTree, buildFactorCliqueTree, MAX_CLIQUE_CELLS } from "./clique-tree.ts";
import { collectMessages, type Plan } from "./cluster-tree.ts";
import type { FactorAlgebra } from "./factor-algebra.ts";
import { getAncestralFactors, hasEvidence, type PrunedQuery } from "./pruned-query.ts";

/** A network within these limits is clustered without pruning, observed nodes included, as in a textbook. */
const MAX_UNPRUNED_NODES = 16;
const MAX_UNPRUNED_CELLS = 1024;

/** P(targets | findings) by passing messages to the clique that contains the targets. */
export function solveByClustering({ prunedQuery, clusters }: Plan, algebra: FactorAlgebra): LogFactor {
  const cliques = clusters.map((clique, at) => {
    if (clique.factors.length === 0) return clique;
    return { ...clique, factors: [algebra.sumProduct(clique.factors, clique.variables, { role: "potential", at })] };
  });
  const joint = collectMessages(cliques, algebra)[cliques.length - 1];
  return hasEvidence(prunedQuery) ? algebra.normalise(joint) : joint;
}

export function planClustering(prunedQuery: PrunedQuery): Plan {
  const { model, factors, targets } = prunedQuery;
  return (
    planUnpruned(prunedQuery) ?? { prunedQuery, clusters: buildFactorCliqueTree(model.cardinalities, factors, targets) }
  );
}

/** The clique tree of the whole network; undefined if it exceeds the limits or a CPT is incomplete. */
function planUnpruned(query: PrunedQuery): Plan | undefined {
  const { cardinalities, families } = query.model;
  if (
    cardinalities.length > MAX_UNPRUNED_NODES ||
    families.some(({ incompleteRows, values }) => incompleteRows.length > 0 || values.length > MAX_UNPRUNED_CELLS) ||
    countConfigurations(cardinalities, [...cardinalities.keys()]) >= MAX_CLIQUE_CELLS
  )
    return undefined;
  const factors = getAncestralFactors(query.model, cardinalities.keys());
  const members = factors.map((factor) => ({
    scope: factor.kind === "node" ? [...families[factor.variable].parents, factor.variable] : factor.scope,
    factor,
  }));
  const clusters = buildCliqueTree(cardinalities, members, query.targets);
  const isSmall = clusters.every(
    ({ variables }) => countConfigurations(cardinalities, variables) <= MAX_UNPRUNED_CELLS,
  );
  return isSmall ? { prunedQuery: { ...query, factors, cancelled: [] }, clusters } : undefined;
}
