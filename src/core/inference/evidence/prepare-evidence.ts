import { MAX_DISPLAYED_CELLS } from "../../compiler/compile-model.ts";
import { type ConditionedModel, createConditionedModel } from "../../compiler/conditioned-model.ts";
import { convertNodeKind } from "../../document/edits/kind-edits.ts";
import { LOG_ZERO } from "../../factor/log-factor.ts";
import { isTabular } from "../../network/definitions/handlers.ts";
import type { Finding } from "../../network/finding.ts";
import { getAncestralNetwork, sortTopologically } from "../../network/links.ts";
import {
  findNode,
  getNodeLabel,
  getParents,
  type Network,
  type Node,
  type NodeId,
  replaceNodes,
} from "../../network/network.ts";
import { getIncompleteRows } from "../../network/table.ts";
import { countRows } from "../../network/table-layout.ts";
import type { Query } from "../../query/query.ts";
import type { Refusal, RowAddress } from "../../query/results/results.ts";
import { formatCount } from "../../text/list-format.ts";
import { Engine } from "../engine.ts";

// What other methods delegate to the engine: minimal conflicts, fitting fixed probabilities and tracing incomplete rows.

function getAncestralSubnetwork(network: Network, named: readonly { readonly node: NodeId }[]): Network {
  return getAncestralNetwork(
    network,
    named.map(({ node }) => node),
  );
}

/**
 * Replaces each node whose full table would exceed `MAX_DISPLAYED_CELLS` with a blank root. If the query depends on
 * such a node, returns the reason for refusing it.
 */
export function replaceOversizedTables(network: Network, { targets, findings }: Query): Network | string {
  const countCells = (node: Node) => countRows(getParents(network, node)) * node.states.length;
  const oversized = network.nodes.filter(
    (node) => node.kind === "chance" && !isTabular(node) && countCells(node) > MAX_DISPLAYED_CELLS,
  );
  if (oversized.length === 0) return network;
  const needed = getAncestralSubnetwork(network, [...targets, ...findings]);
  const required = oversized.find(({ id }) => findNode(needed, id));
  if (required) {
    const [size, limit] = [countCells(required), MAX_DISPLAYED_CELLS].map(formatCount);
    return `A working would need the full table of ${getNodeLabel(required)}, which has ${size} cells, and the limit is ${limit}. Its beliefs are computed exactly without that table.`;
  }
  return replaceNodes(
    network,
    oversized.map((node) => convertNodeKind({ ...node, parents: [] }, "chance", [])),
  );
}

/** The reason why `findings` have no answer, or undefined if they have one. */
export function findRefusal(network: Network, findings: readonly Finding[]): Refusal | undefined {
  const outcome = new Engine(getAncestralSubnetwork(network, findings)).infer(findings);
  return outcome.status === "answered" ? undefined : outcome;
}

/** The refusal for findings known to be impossible. Lists them all if the engine cannot find a minimal conflict. */
export function createImpossibleEvidenceFailure(network: Network, findings: readonly Finding[]): Refusal {
  const refusal = findRefusal(network, findings);
  return refusal?.status === "impossible" ? refusal : { status: "impossible", findings: [...findings.keys()] };
}

/** The findings entered in the network, with fixed probabilities as likelihoods. */
export function applyEvidence(network: Network, findings: readonly Finding[]): ConditionedModel | Refusal {
  if (network.nodes.some(({ kind, states }) => kind !== "chance" || states.length === 0)) {
    const outcome = new Engine(network).infer([]);
    return outcome.status === "answered"
      ? {
          status: "unsupported",
          reason: "This method takes only Nature nodes, such as those of a decision network under its best policy",
        }
      : outcome;
  }
  const model = createConditionedModel(network, findings);
  const isContradicted = [...model.likelihoods.values()].some((logs) => logs.every((log) => log === LOG_ZERO));
  if (isContradicted) return createImpossibleEvidenceFailure(network, findings);
  if (!findings.some(({ kind }) => kind === "fixed")) return model;
  const fitted = new Engine(getAncestralSubnetwork(network, findings)).fitLikelihoods(findings);
  return "status" in fitted ? fitted : createConditionedModel(network, findings, fitted);
}

/** An incomplete row on which the answer depends, if there is one. */
export function findRequiredIncompleteRow(
  whole: Network,
  { targets, findings }: Query,
): RowAddress | Refusal | undefined {
  const network = getAncestralSubnetwork(whole, [...targets, ...findings]);
  const engine = new Engine(network);
  const events = targets.flatMap(({ node, state }) => (state === undefined ? [] : [{ node, state }]));
  const probability = engine.probability(findings, events);
  if (probability === 0) return undefined;
  if (typeof probability === "object" && probability !== null) return probability;

  const fixed = new Set(findings.flatMap(({ node, kind }) => (kind === "fixed" ? [node] : [])));
  // Chain rule in topological order: conditioning on an event makes rows for its other states irrelevant to later targets.
  const given = [...findings];
  const targetsByNode = new Map(targets.map((target) => [target.node, target]));
  for (const { id } of sortTopologically(network).filter((node) => targetsByNode.has(node.id))) {
    const outcome = engine.infer(given);
    if (outcome.status !== "answered") return outcome;
    const state = targetsByNode.get(id)?.state;
    if (outcome.needs.has(id)) return outcome.needs.get(id);
    if (state !== undefined && fixed.size === 0) given.push({ node: id, kind: "observed", state });
  }
  // Fixing determines each marginal, but the joint of two fixed nodes can depend on any ancestor of the findings.
  if (targets.filter(({ node }) => fixed.has(node)).length < 2) return undefined;
  const incomplete = getAncestralSubnetwork(whole, findings).nodes.find(
    (node) => node.states.length > 1 && getIncompleteRows(node).length > 0,
  );
  return incomplete && { node: incomplete.id, row: getIncompleteRows(incomplete)[0] };
}
