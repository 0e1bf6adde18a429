import { getNode, getNodeLabel, type Network, type NodeId } from "../../network/network.ts";
import { formatList } from "../../text/list-format.ts";
import type { Junction, Path } from "./paths.ts";
import type { Statement } from "./separation.ts";

export const getLabelById = (network: Network, id: NodeId) => getNodeLabel(getNode(network, id));

export function describeStatement(network: Network, { node, independentOf, given }: Statement): string {
  const formatLabels = (ids: readonly NodeId[]) =>
    formatList(
      ids.map((id) => getLabelById(network, id)),
      7,
    );
  if (given.length > 0)
    return `${formatLabels([node])} is independent of ${formatLabels(independentOf)} given ${formatLabels(given)}.`;
  if (independentOf.length === 1) return `${formatLabels([...independentOf, node])} are absolutely independent.`;
  return `${formatLabels([node])} is absolutely independent of ${formatLabels(independentOf)}.`;
}

/** Such as "A → C ← B". The middle of a very long path is left out. */
export function describePath(network: Network, { nodes, isForward }: Path): string {
  const steps = nodes.map((id, i) => `${i === 0 ? "" : isForward[i - 1] ? "→ " : "← "}${getLabelById(network, id)}`);
  if (steps.length > 24) steps.splice(10, steps.length - 20, `… ${steps.length - 20} more …`);
  return steps.join(" ");
}

/** Why a path is open or blocked at one node, without a full stop. */
export function describeJunction(network: Network, { node, shape, isOpen, evidenceNode }: Junction): string {
  const start = `${getLabelById(network, node)} is ${shape === "chain" ? "inside a chain" : `a ${shape}`}`;
  if (shape !== "collider") return `${start}, and its state is ${isOpen ? "not known" : "known"}`;
  if (evidenceNode === undefined) return `${start}, and nothing is known of it or of anything below it`;
  return `${start}, opened by ${evidenceNode === node ? "its own finding" : `the finding on its descendant ${getLabelById(network, evidenceNode)}`}`;
}
