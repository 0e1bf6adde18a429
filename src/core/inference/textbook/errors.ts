import type { MethodNotApplicable } from "../../query/derivation/derivation.ts";

/** The method cannot answer the query: the network has a loop, or the cost exceeds the budget. */
export class MethodNotApplicableError extends Error {
  constructor(
    reason: string,
    readonly details: Pick<MethodNotApplicable, "cost" | "marks" | "byEveryExactMethod"> = {},
  ) {
    super(reason);
  }
}

export class ZeroProbabilityEvidenceError extends Error {}
