import {
  getNode,
  type Link,
  type Network,
  type Node,
  type NodeId,
  type Point,
  replaceNodes,
} from "../../network/network.ts";

type Bends = readonly Point[];

export function getBends(network: Network, link: Link): Bends {
  return getNode(network, link.child).bends?.[link.parent] ?? [];
}

/** Rewrites each entry of `node.bends`, and drops those that are empty or not keyed by one of `node.parents`. */
export function mapBends(
  node: Node,
  mapEntry: (parent: NodeId, bends: Bends) => [NodeId, Bends] = (parent, bends) => [parent, bends],
): Node {
  const { bends, ...rest } = node;
  if (!bends) return node;
  const entries = Object.entries(bends)
    .map(([parent, points]) => mapEntry(parent, points))
    .filter(([parent, points]) => points.length > 0 && node.parents.includes(parent));
  return entries.length > 0 ? { ...rest, bends: Object.fromEntries(entries) } : rest;
}

export function translateBends(bends: Bends, offset: Point): Bends {
  return bends.map(({ x, y }) => ({ x: Math.round(x + offset.x), y: Math.round(y + offset.y) }));
}

/** Replaces the bends of `link`, rounded to whole pixels like positions. */
export function setBends<T extends Network>(network: T, link: Link, bends: Bends): T {
  if (bends.length === 0 && getBends(network, link).length === 0) return network;
  const child = getNode(network, link.child);
  const rounded = translateBends(bends, { x: 0, y: 0 });
  return replaceNodes(network, [mapBends({ ...child, bends: { ...child.bends, [link.parent]: rounded } })]);
}

export function addBend<T extends Network>(network: T, link: Link, index: number, point: Point): T {
  return setBends(network, link, getBends(network, link).toSpliced(index, 0, point));
}

export function moveBend<T extends Network>(network: T, link: Link, index: number, point: Point): T {
  return setBends(network, link, getBends(network, link).toSpliced(index, 1, point));
}

export function removeBend<T extends Network>(network: T, link: Link, index: number): T {
  return setBends(network, link, getBends(network, link).toSpliced(index, 1));
}

export function clearBends<T extends Network>(network: T, link: Link): T {
  return setBends(network, link, []);
}
