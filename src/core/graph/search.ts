/** The neighbours of a node in one direction, such as its parents. A node is any key: an id, an index or an object. */
export type Adjacency<Key> = (node: Key) => Iterable<Key>;

/** `starts` and all nodes reachable from them, in breadth-first order: their ancestors, descendants or component. */
export function findReachable<Key>(starts: Iterable<Key>, getNeighbours: Adjacency<Key>): Set<Key> {
  const reached = new Set(starts);
  for (const node of reached) for (const neighbour of getNeighbours(node)) reached.add(neighbour);
  return reached;
}

/** `starts` and their ancestors in depth-first postorder, so that parents precede children. */
export function listAncestorsInOrder<Key>(starts: Iterable<Key>, getParents: Adjacency<Key>): Key[] {
  const order: Key[] = [];
  const visited = new Set<Key>();
  const path: Key[] = [];
  const iterators = [starts[Symbol.iterator]()];
  while (iterators.length > 0) {
    const next = iterators[iterators.length - 1].next();
    if (next.done) {
      iterators.pop();
      order.push(...path.splice(-1));
    } else if (!visited.has(next.value)) {
      visited.add(next.value);
      path.push(next.value);
      iterators.push(getParents(next.value)[Symbol.iterator]());
    }
  }
  return order;
}

/** A shortest directed path that includes `from` and `to`, or undefined if there is none. */
export function findShortestPath<Key>(from: Key, to: Key, getParents: Adjacency<Key>): Key[] | undefined {
  const successors = new Map<Key, Key | undefined>([[to, undefined]]);
  for (const child of successors.keys()) {
    if (child === from) break;
    for (const parent of getParents(child)) if (!successors.has(parent)) successors.set(parent, child);
  }
  if (!successors.has(from)) return undefined;
  const path: Key[] = [];
  for (let node: Key | undefined = from; node !== undefined; node = successors.get(node)) path.push(node);
  return path;
}
