import type { TestResult } from "../learning/evaluation/test-predictions.ts";
import { formatFixed, formatGrouped, formatPercent } from "../text/number-format.ts";

export const formatWeight = (weight: number) => formatGrouped(weight, 2);
const formatScore = (value: number) => (Number.isFinite(value) ? formatFixed(value, 4) : "∞");

export function describeMethod({ method, foldCount, isTrainingData }: TestResult): string {
  if (method === "direct") return "Tested with the tables as they are.";
  const reason = isTrainingData ? ", because the tables were learned from these cases" : "";
  return `Cross-validated in ${foldCount} folds${reason}: each case is predicted by tables learned without it.`;
}

export function describeUnscored({ unscored, ruledOut }: TestResult): string[] {
  const notes = [
    [unscored.noOutcome, "Not scored, having no outcome"],
    [unscored.impossible, "Not scored, being impossible in this network"],
    [unscored.unanswered, "Not scored, as the network cannot answer them yet"],
    [ruledOut, "Outcomes given probability 0, which make the log loss infinite"],
  ] as const;
  return notes.flatMap(([weight, text]) => (weight > 0 ? [`${text}: ${formatWeight(weight)}.`] : []));
}

/** Each row holds a measure's name, the network's score and the base rate's. */
export function formatScoreRows({ errorRate, logLoss, brier, baseline }: TestResult): string[][] {
  return [
    ["Error rate", formatPercent(errorRate), formatPercent(baseline.errorRate)],
    ["Log loss", formatScore(logLoss), formatScore(baseline.logLoss)],
    ["Brier score (0 to 2)", formatScore(brier), formatScore(baseline.brier)],
  ];
}
