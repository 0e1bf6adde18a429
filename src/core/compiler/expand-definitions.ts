import { getHandler } from "../network/definitions/handlers.ts";
import type { CompileOptions, TabularPart } from "../network/definitions/tabular-part.ts";
import type { Network, Node, NodeId } from "../network/network.ts";
import type { PassResult } from "./compiler-pass.ts";

/** Replaces each chance definition with the tables that its handler compiles it to. */
export function expandDefinitions(network: Network, options: CompileOptions): PassResult | undefined {
  const auxiliary: Node[] = [];
  const sources = new Map<NodeId, TabularPart & { owner: NodeId }>();
  const nodes = network.nodes.map((node) => {
    const parts = node.kind === "chance" ? getHandler(node).compile?.(network, node, options) : undefined;
    if (!parts) return node;
    for (const part of parts) {
      sources.set(part.node.id, { ...part, owner: node.id });
      if (part.node.id !== node.id) auxiliary.push(part.node);
    }
    return parts[parts.length - 1].node;
  });
  if (sources.size === 0) return undefined;
  return {
    network: { ...network, nodes: [...nodes, ...auxiliary] },
    findOrigin(address) {
      const source = sources.get(address.node);
      if (!source) return address;
      return source.getParameterRow && { node: source.owner, row: source.getParameterRow(address.row) };
    },
  };
}
