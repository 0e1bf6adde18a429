import type { Cardinalities, Scope } from "../../factor/factor.ts";
import { type Assignment, getVariables, LOG_ZERO, type LogFactor } from "../../factor/log-factor.ts";
import { runBranchAndBound } from "./branch-and-bound.ts";
import { LogJunctionTree, planTree } from "./log-junction-tree.ts";
import type { MaxAssignment } from "./max-assignment.ts";

interface RelaxedSearchOptions {
  /** The maximum number of cells to visit, over all bounds. */
  readonly cellBudget: number;
  readonly memoryLimit: number;
}

/**
 * MAP by branch and bound (Park and Darwiche 2003). Eliminating in an unconstrained order moves maximisations inside
 * sums, which gives an upper bound. It stays tight where the explanation itself is improbable, as with the many causes
 * of a noisy-MAX. Undefined if the budget runs out.
 */
export function searchWithRelaxedBound(
  cardinalities: Cardinalities,
  tables: readonly LogFactor[],
  requested: Scope,
  { cellBudget, memoryLimit }: RelaxedSearchOptions,
): MaxAssignment | undefined {
  const used = new Set(getVariables(tables));
  const variables = requested.filter((variable) => used.has(variable));
  const indicators = variables.map((variable) => ({
    scope: [variable],
    values: new Float64Array(cardinalities[variable]),
  }));
  const maximised = new Set(variables);
  const plan = planTree(cardinalities, [...indicators, ...tables], { maximised, isRelaxed: true, limit: memoryLimit });
  if ("status" in plan) return undefined;
  const stateCount = variables.reduce((sum, variable) => sum + cardinalities[variable], 0);
  if (plan.cells * stateCount > cellBudget) return undefined;

  const tree = new LogJunctionTree(plan);
  const cellsPerBound = tree.cliqueTables.reduce((sum, table) => sum + table.cells, 0);
  let visitedCells = 0;
  const computeBound = (states: Assignment) => {
    for (const [leaf, variable] of variables.entries()) {
      const assigned = states.get(variable);
      tree.setLeaf(
        leaf,
        indicators[leaf].values.map((_, state) => (assigned === undefined || assigned === state ? 0 : LOG_ZERO)),
      );
    }
    visitedCells += cellsPerBound;
    return { states, log: tree.collect() };
  };

  // Variables far from the root are maximised inside the most sums, so assigning them first tightens the bound most.
  const order = plan.cliques
    .flatMap(({ summed }) => summed.map((local) => plan.variables[local]))
    .filter((variable) => maximised.has(variable));
  return runBranchAndBound(order.length, computeBound(new Map()), ({ states }) => {
    if (visitedCells > cellBudget) return undefined;
    const variable = order[states.size];
    return Array.from({ length: cardinalities[variable] }, (_, state) =>
      computeBound(new Map(states).set(variable, state)),
    )
      .filter(({ log }) => log > LOG_ZERO)
      .reverse()
      .sort((a, b) => a.log - b.log);
  });
}
