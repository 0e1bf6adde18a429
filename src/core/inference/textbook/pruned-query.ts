import { type ConditionedModel, getModelFactors, type ModelFactor } from "../../compiler/conditioned-model.ts";
import type { Scope } from "../../factor/factor.ts";
import { type Assignment, getVariables } from "../../factor/log-factor.ts";
import { findReachable, listAncestorsInOrder } from "../../graph/search.ts";

/** A query with only its requisite factors. */
export interface PrunedQuery {
  readonly model: ConditionedModel;
  /** None of them is known. */
  readonly targets: Scope;
  /** The queried states, for the targets that have one. */
  readonly events: Assignment;
  /** Children before parents, as a product is usually written. */
  readonly factors: readonly ModelFactor[];
  /** The factors of findings and their ancestors that cancel in normalisation. */
  readonly cancelled: readonly ModelFactor[];
}

/** `variables` and their ancestors, in topological order. */
export function getAncestralSet({ families }: ConditionedModel, variables: Iterable<number>): number[] {
  return listAncestorsInOrder(variables, (variable) => families[variable].parents);
}

export function getEvidenceVariables({ known, likelihoods }: ConditionedModel): number[] {
  return [...known.keys(), ...likelihoods.keys()];
}

/** The factors of `variables` and their ancestors, children first. All others sum to 1. */
export function getAncestralFactors(model: ConditionedModel, variables: Iterable<number>): ModelFactor[] {
  const depths = new Map<number, number>();
  for (const variable of getAncestralSet(model, variables)) {
    const above = model.families[variable].parents.map((parent) => depths.get(parent) ?? 0);
    depths.set(variable, 1 + Math.max(0, ...above));
  }
  return [...depths]
    .sort((a, b) => b[1] - a[1] || a[0] - b[0])
    .flatMap(([variable]) => getModelFactors(model, variable).reverse());
}

export function indexFactorsByVariable(factors: readonly ModelFactor[]): Map<number, ModelFactor[]> {
  const factorsByVariable = new Map<number, ModelFactor[]>();
  for (const factor of factors) {
    for (const variable of factor.scope) {
      if (!factorsByVariable.get(variable)?.push(factor)) factorsByVariable.set(variable, [factor]);
    }
  }
  return factorsByVariable;
}

/**
 * Keeps the requisite factors (Shachter 1998): among those of the ancestors of targets and findings, the ones joined
 * to a target through variables that are not known (Lauritzen and others 1990).
 */
export function pruneQuery(model: ConditionedModel, targets: Scope, events: Assignment = new Map()): PrunedQuery {
  const ancestral = getAncestralFactors(model, [...targets, ...getEvidenceVariables(model)]);
  const factorsByVariable = indexFactorsByVariable(ancestral);
  const connected = findReachable(targets, (variable) => getVariables(factorsByVariable.get(variable) ?? []));
  const isConnected = ({ scope }: ModelFactor) => connected.has(scope[0]);
  return {
    model,
    targets,
    events,
    factors: ancestral.filter(isConnected),
    cancelled: ancestral.filter((factor) => !isConnected(factor)),
  };
}

/** Whether a factor is the probability of a finding. A product without any such factor is already normalised. */
export function isEvidence({ known }: ConditionedModel, { kind, variable }: ModelFactor): boolean {
  return kind === "likelihood" || known.has(variable);
}

export function hasEvidence({ model, factors }: PrunedQuery): boolean {
  return factors.some((factor) => isEvidence(model, factor));
}

/** The number of states of `variable` in the answer: 1 if the query names one. */
export function countQueriedStates({ model, events }: PrunedQuery, variable: number): number {
  return events.has(variable) ? 1 : model.cardinalities[variable];
}
