import type { ModelFactor } from "../../compiler/conditioned-model.ts";
import { type LogFactor, restrictFactor } from "../../factor/log-factor.ts";
import type { FactorAlgebra } from "./factor-algebra.ts";
import { getAncestralSet, getEvidenceVariables, hasEvidence, type PrunedQuery } from "./pruned-query.ts";

/** The factors of P(findings): those of the findings and their ancestors. */
export function getDenominatorFactors({ model, factors }: PrunedQuery): ModelFactor[] {
  const ancestors = new Set(getAncestralSet(model, getEvidenceVariables(model)));
  return factors.filter(({ variable }) => ancestors.has(variable));
}

/** P(targets | findings) = P(targets, findings) / P(findings), each a sum of products (Russell and Norvig). */
export function solveByEnumeration(query: PrunedQuery, algebra: FactorAlgebra): LogFactor {
  const { model, targets, events } = query;
  const factors = query.factors.map((each) => ({ ...each, ...restrictFactor(model.cardinalities, each, events) }));
  const joint = algebra.sumProduct(factors, targets, { role: "numerator", at: 0 });
  if (!hasEvidence(query)) return joint;
  if (events.size === 0) return algebra.normalise(joint);
  return algebra.divide(joint, algebra.sumProduct(getDenominatorFactors(query), [], { role: "denominator", at: 0 }));
}
