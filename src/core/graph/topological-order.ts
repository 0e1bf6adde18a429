import type { Adjacency } from "./search.ts";

/** `nodes` with parents before children (Kahn 1962). Nodes on a cycle, and their descendants, are omitted. */
export function getTopologicalOrder<Key>(
  nodes: readonly Key[],
  getParentCount: (node: Key) => number,
  getChildren: Adjacency<Key>,
): Key[] {
  const orderedParentCounts = new Map<Key, number>();
  const order = nodes.filter((node) => getParentCount(node) === 0);
  for (const node of order) {
    for (const child of getChildren(node)) {
      const count = (orderedParentCounts.get(child) ?? 0) + 1;
      orderedParentCounts.set(child, count);
      if (count === getParentCount(child)) order.push(child);
    }
  }
  return order;
}

/** One directed cycle in edge order, among the nodes that `getTopologicalOrder` omitted. Undefined if there are none. */
export function traceCycle<Key>(omitted: ReadonlySet<Key>, getParents: Adjacency<Key>): Key[] | undefined {
  // Every omitted node has an omitted parent, so following parents must repeat a node.
  const visited = new Set<Key>();
  let node = omitted.values().next().value;
  while (node !== undefined && !visited.has(node)) {
    visited.add(node);
    node = [...getParents(node)].find((parent) => omitted.has(parent));
  }
  return node === undefined ? undefined : [...visited].slice([...visited].indexOf(node)).reverse();
}
