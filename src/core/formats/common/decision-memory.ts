import type { NetworkDocument } from "../../document/document.ts";
import { sortTopologically } from "../../network/links.ts";
import { getNode, type Network, type Node, type NodeId, replaceNodes } from "../../network/network.ts";
import { checkLimit } from "../../text/limits.ts";
import type { Warnings } from "./messages.ts";

const getOrderedDecisions = (network: Network) => sortTopologically(network).filter((node) => node.kind === "decision");

/** Whether each decision has links from all that it could remember, so that limited memory changes nothing. */
export function isMemoryRedundant(network: Network): boolean {
  const decisions = getOrderedDecisions(network);
  return decisions.slice(1).every((node, index) => {
    const known = new Set(node.parents);
    return [decisions[index].id, ...decisions[index].parents].every((id) => known.has(id));
  });
}

/** For programs in which a decision knows only its parents: links to each from earlier ones and what those knew. */
export function addMemoryLinks(network: NetworkDocument, warnings: Warnings): NetworkDocument {
  if (network.decisionMemory === "limited" || isMemoryRedundant(network)) return network;
  const known = new Set<NodeId>();
  let linkCount = 0;
  const decisions = getOrderedDecisions(network).map((node): Node => {
    const parents = [...new Set([...node.parents, ...known])];
    linkCount += parents.length;
    checkLimit("networkCells", linkCount, "links into decisions");
    for (const id of [...parents, node.id]) known.add(id);
    warnings.add("What decisions remember is written as links, taking them in this order", node.name);
    return { ...node, parents };
  });
  return replaceNodes(network, decisions);
}

/**
 * Whether limited memory could lower the expected utility. It cannot if each decision observes all the nature nodes
 * that the one before it does, since a forgotten choice can be recomputed from those.
 */
export function forgetsObservations(network: Network): boolean {
  const decisions = getOrderedDecisions(network);
  const getObservedParents = (node: Node) => node.parents.filter((id) => getNode(network, id).kind === "chance");
  return decisions.slice(1).some((node, index) => {
    const previous = decisions[index];
    const [earlier, own] = [getObservedParents(previous), new Set(getObservedParents(node))];
    // Without a link, the two might be taken in the other order.
    return earlier.some((id) => !own.has(id)) || (own.size > earlier.length && !node.parents.includes(previous.id));
  });
}
