import type { MatchedSheet } from "../../../core/dataset/cases/column-matching.ts";
import { casesOf } from "../../../core/dataset/cases/sheet-conversion.ts";
import { type TestOptions, testPredictions } from "../../../core/learning/evaluation/test-predictions.ts";
import { type LearnOptions, learnTables } from "../../../core/learning/parameters/learn.ts";
import type { Network, NodeId } from "../../../core/network/network.ts";
import { postProgressMessage } from "../../workers/progress-message.ts";

export function learnFromSheet(network: Network, matched: MatchedSheet, options: LearnOptions) {
  return learnTables(network, casesOf(network, matched), { ...options, sheet: matched.sheet }, postProgressMessage);
}

export function testOnSheet(
  network: Network,
  matched: MatchedSheet,
  target: NodeId,
  withheld: readonly NodeId[],
  options: TestOptions,
) {
  const cases = casesOf(network, matched);
  return testPredictions(network, cases, target, withheld, postProgressMessage, { ...options, sheet: matched.sheet });
}
