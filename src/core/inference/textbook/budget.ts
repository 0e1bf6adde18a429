import { type Cardinalities, countConfigurations, type Scope } from "../../factor/factor.ts";
import { getVariables } from "../../factor/log-factor.ts";
import type { Cost } from "../../query/derivation/derivation.ts";
import { formatCount, formatCountWithNoun } from "../../text/list-format.ts";
import { getChainRuleOrder } from "./chain-rule.ts";
import type { Cluster } from "./cluster-tree.ts";
import { getDenominatorFactors } from "./enumeration.ts";
import { MethodNotApplicableError } from "./errors.ts";
import type { Calculation, Division, OperationObserver } from "./factor-algebra.ts";
import { countQueriedStates, hasEvidence, type PrunedQuery } from "./pruned-query.ts";

/** A few seconds, and 160 MB for one factor. */
const MAX_OPERATIONS = 4e8;
const MAX_CELLS = 2e7;
/** Pruning a query takes about as long as this many operations per factor, plus one per cell. */
const SETUP_OPERATIONS_PER_FACTOR = 200;

/** Multiplications and additions in `rowCount` sums of products with `termCount` terms in total. */
function countOperations(factorCount: number, termCount: number, rowCount: number): number {
  return termCount * Math.max(factorCount, 1) - rowCount;
}

export function estimateEnumerationCost(query: PrunedQuery): Cost & { readonly termCount: number } {
  const { model, targets, events, factors } = query;
  const countFree = (scope: Scope) => scope.reduce((count, variable) => count * countQueriedStates(query, variable), 1);
  const [rowCount, termCount] = [targets, getVariables(factors)].map(countFree);
  const denominator = events.size > 0 && hasEvidence(query) ? getDenominatorFactors(query) : undefined;
  const denominatorTerms = denominator ? countConfigurations(model.cardinalities, getVariables(denominator)) : 0;
  const total = denominator ? countOperations(denominator.length, denominatorTerms, 1) : rowCount - 1;
  const operations = countOperations(factors.length, termCount, rowCount) + (hasEvidence(query) ? total + rowCount : 0);
  return { operations, largestTable: rowCount, termCount: termCount + denominatorTerms };
}

/** The cost of passing one message from each cluster towards the root. */
export function estimateCollectCost(cardinalities: Cardinalities, clusters: readonly Cluster[]): Required<Cost> {
  const factorCounts = clusters.map(({ factors }) => factors.length);
  let [operations, largestTable] = [0, 1];
  for (const [index, { variables, separator, parent }] of clusters.entries()) {
    const cells = countConfigurations(cardinalities, variables);
    operations += countOperations(factorCounts[index], cells, countConfigurations(cardinalities, separator));
    largestTable = Math.max(largestTable, cells);
    if (parent >= 0) factorCounts[parent]++;
  }
  return { operations, largestTable };
}

/** Counts a method's operations. Call a `check` method before the work: it throws if a limit would be exceeded. */
export class CostBudget implements OperationObserver {
  operations = 0;
  largestTable = 1;
  /** Set-up work, in operations. It counts towards the limit but not the reported cost. */
  private overhead = 0;

  constructor(private readonly cardinalities: Cardinalities) {}

  onCalculation({ inputs, summed, output }: Calculation): void {
    const rowCount = output.values.length;
    this.operations += countOperations(
      inputs.length,
      rowCount * countConfigurations(this.cardinalities, summed),
      rowCount,
    );
    this.largestTable = Math.max(this.largestTable, rowCount);
  }

  onDivision({ input: { values }, isNormalisation }: Division): void {
    this.operations += isNormalisation ? 2 * values.length - 1 : values.length;
  }

  addSetupCost({ factors, cancelled, model }: PrunedQuery, queryCount = 1): void {
    for (const { variable } of [...factors, ...cancelled])
      this.overhead += queryCount * (SETUP_OPERATIONS_PER_FACTOR + model.families[variable].values.length);
  }

  /** `description` begins the error message, and has no full stop. */
  check(cost: Cost, description: string): void {
    const operations = this.operations + cost.operations;
    if (operations + this.overhead > MAX_OPERATIONS) {
      const required = formatCount(operations + this.overhead);
      const reason = `${description}. That takes ${required} operations, and the limit is ${formatCount(MAX_OPERATIONS)}.`;
      throw new MethodNotApplicableError(reason, Number.isFinite(operations) ? { cost: { ...cost, operations } } : {});
    }
    if ((cost.largestTable ?? 0) > MAX_CELLS)
      throw new MethodNotApplicableError(`${description}, and the limit is ${formatCount(MAX_CELLS)} cells.`, { cost });
  }

  checkEnumeration(query: PrunedQuery): void {
    const { termCount, ...cost } = estimateEnumerationCost(query);
    const nodes = formatCountWithNoun(getVariables(query.factors).length, "node", "nodes");
    const terms = formatCountWithNoun(termCount, "term", "terms");
    this.check(cost, `Listing every combination of states of the ${nodes} in the sum gives ${terms}`);
  }

  checkClusters(clusters: readonly Cluster[], clusterNoun: "bucket" | "supernode"): void {
    const cost = estimateCollectCost(this.cardinalities, clusters);
    const cells = formatCountWithNoun(cost.largestTable, "cell", "cells");
    this.check(cost, `The largest ${clusterNoun} would have a table of ${cells}`);
    this.largestTable = Math.max(this.largestTable, cost.largestTable);
  }

  checkChainRule(query: PrunedQuery): void {
    let [queryCount, rowCount] = [0, 1];
    for (const target of getChainRuleOrder(query)) {
      queryCount += rowCount;
      rowCount *= countQueriedStates(query, target);
    }
    this.addSetupCost(query, queryCount);
    const questions = formatCountWithNoun(queryCount, "question", "questions");
    this.check({ operations: 0 }, `The chain rule would split this into ${questions}`);
    this.largestTable = Math.max(this.largestTable, rowCount);
  }
}
