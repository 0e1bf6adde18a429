import type { Adjacency } from "./search.ts";

/** The end of a trail. `isFromParent` is true if the last edge was followed in its own direction. */
export interface Visit<Key> {
  readonly node: Key;
  readonly isFromParent: boolean;
  readonly previous?: Visit<Key>;
}

export interface TrailRules<Key> {
  readonly getParents: Adjacency<Key>;
  readonly getChildren: Adjacency<Key>;
  /**
   * Whether a trail continues through `node`: a collider needs evidence, and any other node must be unobserved.
   * If undefined, every trail is followed and each node is visited once.
   */
  readonly isActive?: (node: Key, isCollider: boolean) => boolean;
  /** Whether a trail that ends at `previous` must not enter `node`. */
  readonly isExcluded?: (node: Key, previous: Visit<Key>) => boolean;
}

/**
 * Visits the nodes that are d-connected to `starts`, and the observed nodes that end those trails. The search is
 * breadth-first over pairs of node and direction, in linear time (Geiger, Verma and Pearl 1990). If `isActive` opens
 * only the colliders with their own evidence, this is Bayes-ball (Shachter 1998).
 */
export function* traverseActiveTrails<Key>(
  starts: readonly Visit<Key>[],
  { getParents, getChildren, isActive, isExcluded }: TrailRules<Key>,
): Generator<Visit<Key>> {
  const fromParent = new Set<Key>();
  const fromChild = isActive ? new Set<Key>() : fromParent;
  for (const { node, isFromParent } of starts) (isFromParent ? fromParent : fromChild).add(node);
  const queue = [...starts];
  for (const previous of queue) {
    yield previous;
    for (const isFromParent of [false, true]) {
      if (isActive && !isActive(previous.node, previous.isFromParent && !isFromParent)) continue;
      const visited = isFromParent ? fromParent : fromChild;
      for (const node of (isFromParent ? getChildren : getParents)(previous.node)) {
        if (visited.has(node) || isExcluded?.(node, previous)) continue;
        visited.add(node);
        queue.push({ node, isFromParent, previous });
      }
    }
  }
}
