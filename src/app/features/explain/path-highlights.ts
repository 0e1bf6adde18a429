import type { Junction, Path } from "../../../core/analysis/independence/paths.ts";
import type { NodeId } from "../../../core/network/network.ts";
import type { Highlights, LinkHighlight, NodeHighlight } from "../../../core/query/derivation/highlights.ts";

function createJunctionHighlights(
  { node, shape, isOpen, evidenceNode: opener }: Junction,
  isLabelled: boolean,
): NodeHighlight[] {
  if (!isOpen) return [{ node, role: "blocked", label: `blocked: ${shape === "collider" ? "" : "known "}${shape}` }];
  const label = opener === undefined ? (isLabelled ? shape : undefined) : "open collider";
  const own: NodeHighlight = { node, role: "shaded", strength: 0.1, label };
  if (opener === undefined || opener === node) return [own];
  return [own, { node: opener, role: "shaded", strength: 0.1, label: "opens the collider" }];
}

/** Highlights for `paths`, overridden by those in `ends`. An open path takes precedence over a blocked one. */
export function createPathHighlights(
  paths: readonly Path[],
  ends: readonly NodeHighlight[],
  openRole: "focus" | "message",
): Highlights {
  const nodes = new Map<NodeId, NodeHighlight>();
  const links = new Map<string, LinkHighlight>();
  for (const path of paths.toSorted((a, b) => Number(a.isOpen) - Number(b.isOpen))) {
    for (const junction of path.junctions) {
      const isLabelled = openRole === "focus" && paths.length === 1;
      for (const highlight of createJunctionHighlights(junction, isLabelled))
        if (highlight.label || !nodes.has(highlight.node)) nodes.set(highlight.node, highlight);
    }
    for (const [i, to] of path.nodes.slice(1).entries()) {
      const from = path.nodes[i];
      links.set([from, to].sort().join(" "), { from, to, role: path.isOpen ? openRole : "blocked" });
    }
  }
  for (const highlight of ends) nodes.set(highlight.node, highlight);
  return { nodes: [...nodes.values()], links: [...links.values()] };
}
