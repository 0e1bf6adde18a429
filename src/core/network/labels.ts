import { InputError } from "../text/input-error.ts";
import { findNode, getNodeLabel, type Network, type Node } from "./network.ts";

/** Labels with equal keys are rendered identically. */
const getLabelKey = (node: Node) => getNodeLabel(node).normalize("NFC").trim().replace(/\s+/g, " ");

/** The groups of two or more nodes that show the same label. */
export function findDuplicateLabels({ nodes }: Network): Node[][] {
  const groups = new Map<string, Node[]>();
  for (const node of nodes) {
    const key = getLabelKey(node);
    (groups.get(key) ?? groups.set(key, []).get(key))?.push(node);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

/** Throws if an edit gave a node another node's label. Duplicates that `before` already had are accepted. */
export function assertNoNewDuplicateLabel(before: Network, after: Network): void {
  const isRelabelled = (node: Node) => {
    const previous = findNode(before, node.id);
    return !previous || getNodeLabel(previous) !== getNodeLabel(node);
  };
  if (before.nodes === after.nodes || !after.nodes.some(isRelabelled)) return;
  const group = findDuplicateLabels(after).find((nodes) => nodes.some(isRelabelled));
  if (group)
    throw new InputError(`Two nodes cannot both be labelled "${getNodeLabel(group[0])}".`, "duplicate-name", {
      nodes: group.map(({ name }) => name),
    });
}
