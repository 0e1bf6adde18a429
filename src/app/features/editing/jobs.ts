export { computePriors } from "../../../core/analysis/priors.ts";
export { analyseStateChange } from "../../../core/analysis/state-merge.ts";
export { computeLayout } from "../../../core/layout/layout.ts";
