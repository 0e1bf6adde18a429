import type { ConditionedModel, ModelFactor } from "../../compiler/conditioned-model.ts";
import { LOG_ZERO, type LogFactor } from "../../factor/log-factor.ts";
import { getNodeLabel } from "../../network/network.ts";
import type { ExactMethod } from "../../query/query.ts";
import { type CostBudget, estimateEnumerationCost } from "./budget.ts";
import { buildFactorCliqueTree } from "./clique-tree.ts";
import { type Cluster, collectMessages, distributeMessages } from "./cluster-tree.ts";
import { buildBucketTree } from "./elimination.ts";
import { solveByEnumeration } from "./enumeration.ts";
import { MethodNotApplicableError, ZeroProbabilityEvidenceError } from "./errors.ts";
import { FactorAlgebra } from "./factor-algebra.ts";
import { buildPolytreeClusters, solveByPolytree } from "./polytree.ts";
import { getAncestralFactors, getEvidenceVariables, pruneQuery } from "./pruned-query.ts";

export interface Beliefs {
  /** For each variable that is not known. */
  readonly posteriors: ReadonlyMap<number, LogFactor>;
  readonly logTotal: number;
}

function buildClusters(model: ConditionedModel, factors: readonly ModelFactor[], method: ExactMethod): Cluster[] {
  if (method === "polytree") return buildPolytreeClusters(model, factors);
  return (method === "elimination" ? buildBucketTree : buildFactorCliqueTree)(model.cardinalities, factors, []);
}

/** Every posterior, and the logarithm of the factors' total, by one method. */
export function computeAllBeliefs(model: ConditionedModel, method: ExactMethod, budget: CostBudget): Beliefs {
  const variables = [...model.cardinalities.keys()];
  const algebra = new FactorAlgebra(model.cardinalities, [budget]);
  const evidenceFactors = getAncestralFactors(model, getEvidenceVariables(model));

  /** A collect and a distribute pass. With buckets this is bucket-tree elimination (Kask and others 2005). */
  const propagate = (factors: readonly ModelFactor[]) => {
    const clusters = buildClusters(model, factors, method);
    budget.checkClusters(clusters, method === "elimination" ? "bucket" : "supernode");
    const messages = collectMessages(clusters, algebra);
    const logTotal = getLogTotal(messages[messages.length - 1]);
    return { posteriors: distributeMessages(clusters, messages, algebra), logTotal };
  };
  let enumerationOperations = 0;
  const createSingleQuery = (variable: number) => {
    const query = pruneQuery(model, [variable]);
    const node = getNodeLabel(model.network.nodes[variable]);
    if (method === "enumeration") enumerationOperations += estimateEnumerationCost(query).operations;
    budget.addSetupCost(query);
    budget.check(
      { operations: enumerationOperations },
      `This method has to take the nodes one by one, and cannot get as far as ${node}`,
    );
    return query;
  };

  const unknown = variables.filter((variable) => !model.known.has(variable));
  if (method === "enumeration") {
    budget.checkEnumeration({ model, targets: [], events: new Map(), factors: evidenceFactors, cancelled: [] });
    const logTotal = getLogTotal(algebra.sumProduct(evidenceFactors, [], { role: "denominator", at: 0 }));
    // Every query is checked against the budget before the first is solved.
    const queries = unknown.map(createSingleQuery);
    const posteriors = new Map(queries.map((query) => [query.targets[0], solveByEnumeration(query, algebra)]));
    return { posteriors, logTotal };
  }
  try {
    return propagate(getAncestralFactors(model, variables));
  } catch (error) {
    if (!(error instanceof MethodNotApplicableError)) throw error;
  }
  // Pruning for one variable at a time may remove the loop or the large cluster.
  const { posteriors, logTotal } = propagate(evidenceFactors);
  for (const variable of unknown) {
    if (posteriors.has(variable)) continue;
    const query = createSingleQuery(variable);
    if (method === "polytree") posteriors.set(variable, solveByPolytree(query, algebra));
    else for (const entry of propagate(query.factors).posteriors) posteriors.set(...entry);
  }
  return { posteriors, logTotal };
}

function getLogTotal({ values: [logTotal] }: LogFactor): number {
  if (logTotal === LOG_ZERO) throw new ZeroProbabilityEvidenceError();
  return logTotal;
}
