import type { Refusal, RowAddress } from "./results.ts";

/** Why an analysis has no numbers. */
export type Unanswered = Refusal | { readonly status: "needs"; readonly row: RowAddress };
