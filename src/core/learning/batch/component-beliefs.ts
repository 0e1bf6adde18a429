import { compileModel } from "../../compiler/compile-model.ts";
import { type Cases, MISSING } from "../../dataset/cases/cases.ts";
import { getNodeIndices, type Network, type Node } from "../../network/network.ts";
import { computeTableOffsets, MissingVariableComponents } from "./missing-components.ts";

/**
 * Creates a solver for the targets' beliefs that is faster than propagation when a case's missing components are small.
 * It returns undefined for other cases and impossible ones. Requires chance nodes with complete tables only.
 */
export function createComponentBeliefSolver(original: Network, cases: Cases, targets: readonly Node[]) {
  const { network, getFamilies } = compileModel(original);
  if (network.nodes.some((node) => node.kind !== "chance")) return undefined;
  const families = getFamilies();
  if (families.some(({ incompleteRows }) => incompleteRows.length > 0)) return undefined;
  const cardinalities = families.map(({ cardinality: size }) => size);
  const scopes = families.map(({ parents }, variable) => [...parents, variable]);
  const [components, starts] = [
    new MissingVariableComponents(cardinalities, scopes),
    computeTableOffsets(cardinalities, scopes),
  ];
  const logTables = new Float64Array(starts[cardinalities.length]);
  /** For each cell, the index of its variable's state in the concatenated states. */
  const stateOfCell = new Int32Array(logTables.length);
  const firstState = [0];
  for (const [variable, { values, cardinality: size }] of families.entries()) {
    logTables.set(values.map(Math.log), starts[variable]);
    for (let cell = 0; cell < values.length; cell++)
      stateOfCell[starts[variable] + cell] = firstState[variable] + (cell % size);
    firstState.push(firstState[variable] + size);
  }
  const getVariable = (id: string) => getNodeIndices(network).get(id) ?? -1;
  const [columns, targetVariables] = [cases.nodes.map(getVariable), targets.map(({ id }) => getVariable(id))];
  const width = targetVariables.reduce((sum, variable) => sum + cardinalities[variable], 0);
  const states = new Int16Array(cardinalities.length).fill(MISSING);
  const sums = new Float64Array(firstState[cardinalities.length]);

  return (index: number): Float64Array | undefined => {
    for (let column = 0; column < columns.length; column++)
      states[columns[column]] = cases.states[index * columns.length + column];
    const work = components.loadCase(states, 0, true);
    if (work > components.maxWork || components.computeLogLikelihood(logTables) === Number.NEGATIVE_INFINITY)
      return undefined;
    components.addCounts(sums.fill(0), 1, stateOfCell);
    const beliefs = new Float64Array(width);
    for (let target = 0, offset = 0; target < targetVariables.length; target++) {
      const from = firstState[targetVariables[target]];
      const to = firstState[targetVariables[target] + 1];
      // Normalising again makes a certain state exactly 1.
      let total = 0;
      for (let state = from; state < to; state++) total += sums[state];
      for (let state = from; state < to; state++) beliefs[offset++] = sums[state] / total;
    }
    return beliefs;
  };
}
