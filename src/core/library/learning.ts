import type { Cases } from "../dataset/cases/cases.ts";
import * as results from "../dataset/learning-result.ts";
import type { NetworkDocument } from "../document/document.ts";
import * as evaluation from "../learning/evaluation/test-predictions.ts";
import * as learning from "../learning/parameters/learn.ts";
import type { ProgressCallback } from "../query/results/results.ts";
import { checkCases, type Dataset } from "./cases.ts";
import { type Network, toValidDocument } from "./public-network.ts";
import { type NodeReference, resolveNode, resolveNodeIds } from "./references.ts";

interface KeepOption {
  /** Nodes whose tables stay as they are. */
  readonly keep?: readonly NodeReference[];
}

/** The options of `learnNetwork` and `learnTables`. */
export interface LearnOptions extends Omit<learning.LearnOptions, "keep">, KeepOption {}

/** The options of `testPredictions`. */
export interface TestOptions extends Omit<evaluation.TestOptions, "keep">, KeepOption {}

/** The options of `crossValidate`. */
export interface ValidationOptions extends Omit<evaluation.ValidationOptions, "keep" | "withheld">, KeepOption {
  /** Nodes whose values are used in learning, but not in predicting. */
  readonly withheld?: readonly NodeReference[];
}

function resolveOptions<T extends LearnOptions>(network: Network, cases: Partial<Dataset>, options: T) {
  const { keep, sheet = cases.sheet, ...rest } = options;
  return { ...rest, sheet, keep: resolveNodeIds(network, keep) };
}

/**
 * Learns the tables from cases, by counting or by EM, without applying them. Findings are ignored.
 * @param network Its tables and their experience are the prior.
 * @param cases The cases.
 * @param options Such as `priorWeight` and `keep`.
 * @param onProgress Receives the completed fraction, from 0 to 1.
 * @returns The `changes` for `withLearnedTables`, the log-likelihood `curve`, and `remarks`.
 */
export function learnTables(
  network: Network,
  cases: Cases,
  options: LearnOptions = {},
  onProgress?: ProgressCallback,
): results.Learned {
  const document = checkCases(network, cases);
  return learning.learnTables(document, cases, resolveOptions(document, cases, options), onProgress);
}

/**
 * Applies a result of `learnTables`.
 * @param network The network that was learned from, which is not modified.
 * @param learned The result.
 * @returns The network with the learned tables.
 */
export function withLearnedTables(network: Network, learned: Pick<results.Learned, "changes">): NetworkDocument {
  return toValidDocument(results.withLearnedTables(toValidDocument(network), learned));
}

/**
 * Learns the tables from cases and applies them: `learnTables` and `withLearnedTables` in one call.
 * @param network Its tables and their experience are the prior. It is not modified.
 * @param cases The cases.
 * @param options Such as `priorWeight` and `keep`.
 * @param onProgress Receives the completed fraction, from 0 to 1.
 * @returns The learned `network` and the fields of `learnTables`. Its `remarks` include those of `cases`.
 */
export function learnNetwork(
  network: Network,
  cases: Cases | Dataset,
  options?: LearnOptions,
  onProgress?: ProgressCallback,
): results.Learned & { readonly network: NetworkDocument } {
  const learned = learnTables(network, cases, options, onProgress);
  const remarks = [...("remarks" in cases ? cases.remarks : []), ...learned.remarks];
  return { ...learned, remarks, network: withLearnedTables(network, learned) };
}

/**
 * Runs stratified k-fold cross-validation: each fold is predicted by tables learned from the others.
 * @param network A table that was learned from these cases starts from its state before that.
 * @param cases The cases.
 * @param target The node to predict.
 * @param options Such as `foldCount`, `withheld` and those of learning.
 * @param onProgress Receives the completed fraction, from 0 to 1.
 * @returns The scores, such as `errorRate` and `logLoss`, and `remarks`.
 */
export function crossValidate(
  network: Network,
  cases: Cases,
  target: NodeReference,
  options: ValidationOptions = {},
  onProgress?: ProgressCallback,
): evaluation.TestResult {
  const document = checkCases(network, cases);
  const resolved = {
    ...resolveOptions(document, cases, options),
    withheld: resolveNodeIds(document, options.withheld),
  };
  return evaluation.crossValidate(document, cases, resolveNode(document, target).id, resolved, onProgress);
}

/**
 * Predicts a node in each case from the other values. Tables that were learned from these cases are cross-validated.
 * @param network The network. Its findings are ignored.
 * @param cases The cases.
 * @param target The node to predict.
 * @param withheld Nodes whose values are not used in predicting.
 * @param onProgress Receives the completed fraction, from 0 to 1.
 * @param options `method: "direct"` scores the tables as they are. The others are those of `crossValidate`.
 * @returns The scores, such as `errorRate` and `logLoss`, the `method` used, and `remarks`.
 */
export function testPredictions(
  network: Network,
  cases: Cases,
  target: NodeReference,
  withheld?: readonly NodeReference[],
  onProgress?: ProgressCallback,
  options: TestOptions = {},
): evaluation.TestResult {
  const document = checkCases(network, cases);
  const [targetId, withheldIds] = [resolveNode(document, target).id, resolveNodeIds(document, withheld)];
  return evaluation.testPredictions(
    document,
    cases,
    targetId,
    withheldIds,
    onProgress,
    resolveOptions(document, cases, options),
  );
}
