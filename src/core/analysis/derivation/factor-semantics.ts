import { type ConditionedModel, isModelFactor, type ModelFactor } from "../../compiler/conditioned-model.ts";
import type { Scope } from "../../factor/factor.ts";
import type { LogFactor } from "../../factor/log-factor.ts";
import { getAncestralSet, isEvidence } from "../../inference/textbook/pruned-query.ts";
import type { Run } from "./trace.ts";

/** A factor interpreted as P(`variables`, `findings` | `conditions`, `given`). Findings are variable indices. */
export interface FactorSemantics {
  readonly variables: Scope;
  readonly findings: Scope;
  readonly conditions: Scope;
  readonly given: Scope;
  /** False if a conditioning variable descends from the others: the product then lacks a required CPT. */
  readonly isProbability: boolean;
}

/** Interprets a product of factors marginalised to `scope`. The factors in `normalised` were scaled to sum to 1. */
export function interpretProduct(
  model: ConditionedModel,
  scope: Scope,
  unnormalised: readonly ModelFactor[],
  normalised: readonly ModelFactor[] = [],
): FactorSemantics {
  const getNodeVariables = (factors: readonly ModelFactor[]) =>
    new Set(factors.flatMap(({ kind, variable }) => (kind === "node" ? [variable] : [])));
  const getFindingVariables = (factors: readonly ModelFactor[]) =>
    factors.filter((factor) => isEvidence(model, factor)).map(({ variable }) => variable);
  const sortAscending = (variables: Scope) => variables.toSorted((a, b) => a - b);
  const nodes = getNodeVariables([...unnormalised, ...normalised]);
  const parents = new Set([...nodes].flatMap((variable) => model.families[variable].parents));
  const outside = [...parents].filter((parent) => model.known.has(parent) && !nodes.has(parent));
  const conditions = scope.filter((variable) => !nodes.has(variable));
  const hasAncestorIn = (variables: Scope, causes: ReadonlySet<number>) =>
    getAncestralSet(model, variables).some((each) => causes.has(each));
  return {
    variables: scope.filter((variable) => nodes.has(variable)),
    findings: sortAscending(getFindingVariables(unnormalised)),
    conditions,
    given: sortAscending(
      [...outside, ...getFindingVariables(normalised)].filter((variable) => model.cardinalities[variable] > 1),
    ),
    isProbability:
      !hasAncestorIn([...outside, ...conditions], nodes) &&
      !hasAncestorIn(getFindingVariables(normalised), getNodeVariables(unnormalised)),
  };
}

/** Returns a function that interprets any factor of a run by tracing it back to the model's factors. */
export function createFactorInterpreter({
  prunedQuery,
  calculations,
  divisions,
}: Run): (factor: LogFactor) => FactorSemantics {
  const inputs = new Map(calculations.map((calculation) => [calculation.output, calculation.inputs]));
  const undivided = new Map([...divisions.values()].map(({ input, output }) => [output, input]));
  return (factor) => {
    const [unnormalised, normalised]: ModelFactor[][] = [[], []];
    const queue = [{ factor, into: unnormalised }];
    for (const { factor: each, into } of queue) {
      const before = undivided.get(each);
      if (before) queue.push({ factor: before, into: normalised });
      else if (isModelFactor(each)) into.push(each);
      else for (const input of inputs.get(each) ?? []) queue.push({ factor: input, into });
    }
    return interpretProduct(prunedQuery.model, factor.scope, unnormalised, normalised);
  };
}
