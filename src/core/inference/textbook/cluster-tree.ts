import type { Scope } from "../../factor/factor.ts";
import { computeSumProduct, getVariables, LOG_ZERO, type LogFactor } from "../../factor/log-factor.ts";
import type { FactorAlgebra } from "./factor-algebra.ts";
import type { PrunedQuery } from "./pruned-query.ts";

/** A bucket, a clique or a vertex of a factor graph. In a list, each precedes its parent and the root is last. */
export interface Cluster {
  readonly variables: Scope;
  readonly factors: readonly LogFactor[];
  /** Index in the list; -1 for the root. */
  readonly parent: number;
  /** The variables shared with the parent; for the root, the targets. */
  readonly separator: Scope;
}

export interface Plan {
  /** The query that the clusters cover. Clustering does not prune a small network. */
  readonly prunedQuery: PrunedQuery;
  readonly clusters: readonly Cluster[];
  /** The buckets of the heuristic order, if the user specified another. */
  readonly best?: readonly Cluster[];
}

/** Reverses a list in which parents precede their children, and updates the parent indices. */
export function orderRootLast(clusters: readonly Cluster[]): Cluster[] {
  const last = clusters.length - 1;
  return clusters.map((cluster) => ({ ...cluster, parent: cluster.parent < 0 ? -1 : last - cluster.parent })).reverse();
}

/** Each cluster's message to its parent (Shafer and Shenoy 1990). The root's is the joint over its separator. */
export function collectMessages(clusters: readonly Cluster[], algebra: FactorAlgebra): LogFactor[] {
  const inputs = clusters.map(({ factors }) => [...factors]);
  return clusters.map(({ separator, parent }, at) => {
    const message = algebra.sumProduct(inputs[at], separator, { role: "message", at, to: parent });
    inputs[parent]?.push(message);
    return message;
  });
}

/**
 * Every variable's posterior, by sending messages back out from a root with no targets. A cluster's own message is
 * divided out of its parent's belief (Jensen and others 1990), so a parent with many children costs no more for each.
 */
export function distributeMessages(
  clusters: readonly Cluster[],
  messages: readonly LogFactor[],
  algebra: FactorAlgebra,
): Map<number, LogFactor> {
  const marginalise = (factor: LogFactor, scope: Scope) =>
    computeSumProduct(
      algebra.cardinalities,
      [factor],
      scope,
      factor.scope.filter((variable) => !scope.includes(variable)),
    );
  const children = clusters.map((): number[] => []);
  for (const [index, { parent }] of clusters.entries()) children[parent]?.push(index);
  const downwardMessages = new Map<number, LogFactor>();
  const posteriors = new Map<number, LogFactor>();
  for (let at = clusters.length - 1; at >= 0; at--) {
    const inputs = [...clusters[at].factors, ...children[at].map((child) => messages[child])];
    inputs.push(downwardMessages.get(at) ?? { scope: [], values: messages[at].values.map((log) => -log) });
    downwardMessages.delete(at);
    const belief = computeSumProduct(algebra.cardinalities, inputs, getVariables(inputs), []);
    for (const variable of belief.scope) {
      if (!posteriors.has(variable)) posteriors.set(variable, algebra.normalise(marginalise(belief, [variable])));
    }
    for (const child of children[at]) {
      const { scope, values: upward } = messages[child];
      const logs = marginalise(belief, scope).values.map((log, row) => (log === LOG_ZERO ? log : log - upward[row]));
      downwardMessages.set(child, { scope, values: logs });
    }
  }
  return posteriors;
}
