import type { NetworkDocument } from "../../document/document.ts";
import { mapBends } from "../../document/edits/bend-edits.ts";
import { setGroups } from "../../document/edits/group-edits.ts";
import { getHandler, getUtilityWeights, isTabular, scaleUtility } from "../../network/definitions/handlers.ts";
import { getChildren, sortTopologically } from "../../network/links.ts";
import { getParents, type Node, type NodeId } from "../../network/network.ts";
import { roundToSignificantDigits } from "../../network/row.ts";
import { getExperience, isDeterministic } from "../../network/table.ts";
import { countRows, getRowWidth } from "../../network/table-layout.ts";
import { InputError } from "../../text/input-error.ts";
import { checkLimit } from "../../text/limits.ts";
import type { Warnings } from "./messages.ts";

const createNodeTest = (predicate: (node: Node) => unknown) => (network: NetworkDocument) =>
  network.nodes.some(predicate);

/** Features that a format may not support, keyed by their text in the warning, each with a test for its presence. */
const FEATURES = {
  findings: (network) => network.findings.length,
  notes: (network) => network.notes.length,
  groups: (network) => network.groups,
  "which groups are collapsed": (network) => network.groups?.some((group) => group.isCollapsed),
  scenarios: (network) => network.scenarios,
  "the choices for scenarios and the report": (network) => network.choices,
  "the numbers entered as findings": (network) => network.findings.some((finding) => "value" in finding),
  "the experience of rows": createNodeTest(getExperience),
  "the lesson": (network) => network.lesson,
  "the network's title": (network) => network.title,
  titles: createNodeTest((node) => node.title),
  descriptions: (network) => network.description || network.nodes.some((node) => node.description),
  sources: createNodeTest((node) => node.source),
  units: createNodeTest((node) => node.unit),
  positions: createNodeTest((node) => node.position),
  "the bends of links": createNodeTest((node) => mapBends(node).bends),
  colours: createNodeTest((node) => node.color),
  "the second spellings of states": createNodeTest((node) => node.states.some((state) => state.title)),
  "state values": createNodeTest((node) => node.states.some((state) => state.value !== undefined)),
  "state ranges": createNodeTest((node) => node.states.some((state) => state.range)),
  "which nodes are deterministic": createNodeTest(isDeterministic),
  "which nodes are collapsed or expanded": createNodeTest((node) => node.display),
} satisfies Record<string, (network: NetworkDocument) => unknown>;

export type Feature = keyof typeof FEATURES;

/**
 * Warns of each feature that the network has and the format lacks, and of each node that is written as its full table
 * although it is defined another way. `hasOwnForm` is true of nodes whose definition the format can hold.
 */
export function reportLosses(
  network: NetworkDocument,
  format: string,
  supportedFeatures: readonly Feature[],
  warnings: Warnings,
  hasOwnForm?: (node: Node) => boolean,
): void {
  for (const feature of Object.keys(FEATURES) as Feature[]) {
    if (!supportedFeatures.includes(feature) && FEATURES[feature](network))
      warnings.add(`${format} leaves out`, feature);
  }
  let cellCount = 0;
  for (const node of network.nodes) {
    if (node.kind === "decision" || hasOwnForm?.(node)) continue;
    const size = countRows(getParents(network, node)) * getRowWidth(node);
    cellCount += size;
    checkLimit("tableCells", size, `cells in the full table of ${node.name}, which ${format} would need`);
    checkLimit("networkCells", cellCount, `cells in the full tables that ${format} would need`);
    if (!isTabular(node)) warnings.add(`${getHandler(node).pluralName} are written as full tables`, node.name);
  }
}

export function assertNoDecisions(network: NetworkDocument, format: string): void {
  const node = network.nodes.find((each) => each.kind !== "chance");
  if (!node) return;
  const message = `${format} cannot hold a ${node.kind} node such as ${node.name}. Save the network as .bayes.json.`;
  throw new InputError(message, "unsupported-feature", { format, node: node.name });
}

/** The same total utility without sums: each table is multiplied by the weight with which it reaches the total. */
export function flattenUtilitySums(network: NetworkDocument, warnings: Warnings): NetworkDocument {
  const sums = network.nodes.filter(getUtilityWeights);
  if (sums.length === 0) return network;
  const warning = "Sums of utilities are left out, and their weights multiplied into their parents' tables";
  for (const { name } of sums) warnings.add(warning, name);
  const weights = new Map<NodeId, number>();
  for (const node of sortTopologically(network).reverse()) {
    if (getChildren(network, node.id).length === 0) weights.set(node.id, 1);
    for (const [index, weight] of getUtilityWeights(node)?.entries() ?? []) {
      const parent = node.parents[index];
      weights.set(parent, (weights.get(parent) ?? 0) + weight * (weights.get(node.id) ?? 0));
    }
  }
  const nodes = network.nodes.flatMap((node) => {
    if (getUtilityWeights(node)) return [];
    const weight = weights.get(node.id) ?? 1;
    return weight === 1 ? node : scaleUtility(node, (value) => roundToSignificantDigits(value * weight));
  });
  return setGroups({ ...network, nodes }, network.groups);
}
