import { type CompiledModel, compileModel } from "../../compiler/compile-model.ts";
import type { ConditionedModel } from "../../compiler/conditioned-model.ts";
import type { Finding } from "../../network/finding.ts";
import { getAncestralNetwork } from "../../network/links.ts";
import type { Network, NodeId } from "../../network/network.ts";
import type { Unanswered } from "../../query/results/unanswered.ts";
import { underBestPolicy } from "../decisions/under-policy.ts";
import { Engine } from "../engine.ts";
import { applyEvidence } from "../evidence/prepare-evidence.ts";

/** A conditioned model in which decisions follow their best policies and every parameter is one table entry. */
export interface TabularNetwork extends Pick<CompiledModel, "findOrigin"> {
  readonly model: ConditionedModel;
  /** The network of chance nodes before compilation. */
  readonly chance: Network;
  /** The findings on it, with likelihoods that have the same effect in place of fixed probabilities. */
  readonly findings: readonly Finding[];
}

/** With `requested`, only those nodes, the nodes with findings and their ancestors are kept. */
export function createTabularNetwork(
  network: Network,
  originalFindings: readonly Finding[],
  requested?: readonly NodeId[],
): TabularNetwork | Unanswered {
  const chanceNetwork = underBestPolicy(network, originalFindings);
  if ("status" in chanceNetwork) return chanceNetwork;
  const evidenceNodes = originalFindings.map(({ node }) => node);
  const findings = originalFindings.some(({ kind }) => kind === "fixed")
    ? new Engine(getAncestralNetwork(chanceNetwork, evidenceNodes)).convertFixedToLikelihoods(originalFindings)
    : originalFindings;
  if ("status" in findings) return findings;

  const chance = requested ? getAncestralNetwork(chanceNetwork, [...requested, ...evidenceNodes]) : chanceNetwork;
  const { network: compiled, findOrigin } = compileModel(chance, { exposeParameters: true });
  const model = applyEvidence(compiled, findings);
  if ("status" in model) return model;
  return { model, chance, findings, findOrigin };
}

/** An incomplete row on which the joint posterior of `ids` depends, if there is one. */
export function findIncompleteRow(
  { model, chance, findings }: TabularNetwork,
  ids: readonly NodeId[],
): Unanswered | undefined {
  if (model.families.every(({ incompleteRows }) => incompleteRows.length === 0)) return undefined;
  const outcome = new Engine(chance).infer(findings);
  if (outcome.status !== "answered") return outcome;
  const [row] = ids.flatMap((id) => outcome.needs.get(id) ?? []);
  return row && { status: "needs", row };
}
