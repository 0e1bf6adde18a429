import type { Size } from "../../network/network.ts";
import type { Vertex } from "./item-graph.ts";

/** A connected component, with its nodes indexed in topological order. */
export interface Component {
  readonly nodes: readonly Vertex[];
  readonly sizes: readonly Size[];
  readonly parents: readonly (readonly number[])[];
  readonly children: readonly (readonly number[])[];
  readonly neighbours: readonly (readonly number[])[];
}

function createComponent(nodes: readonly Vertex[]): Component {
  const numbers = new Map(nodes.map((node, index) => [node.id, index]));
  const parents = nodes.map((node) => node.parents.flatMap((id) => numbers.get(id) ?? []));
  const children = nodes.map((): number[] => []);
  parents.forEach((list, child) => {
    for (const parent of list) children[parent].push(child);
  });
  const neighbours = parents.map((list, node) => list.concat(children[node]));
  return { nodes, sizes: nodes.map(({ width, height }) => ({ width, height })), parents, children, neighbours };
}

/** The connected components of `vertices`, which are in topological order. */
export function findConnectedComponents(vertices: readonly Vertex[]): Component[] {
  const { neighbours } = createComponent(vertices);
  const componentByVertex: Vertex[][] = [];
  const components: Vertex[][] = [];
  for (const [first, vertex] of vertices.entries()) {
    if (!componentByVertex[first]) {
      const component: Vertex[] = [];
      components.push(component);
      const reached = new Set([first]);
      for (const index of reached) {
        componentByVertex[index] = component;
        for (const neighbour of neighbours[index]) reached.add(neighbour);
      }
    }
    componentByVertex[first].push(vertex);
  }
  return components.map(createComponent);
}

/** For each node, the length of the longest path to a sink, with `getRowOffset` as the edge length. */
export function computeLongestPathDepths(
  { children }: Component,
  getRowOffset: (parent: number, child: number) => number,
): Int32Array {
  const depths = new Int32Array(children.length);
  for (let node = children.length - 1; node >= 0; node--) {
    for (const child of children[node])
      depths[node] = Math.max(depths[node], depths[child] + getRowOffset(node, child));
  }
  return depths;
}

/** For each node, the other nodes of the same depth that share a neighbour with it. */
export function findSameRankNodes({ parents, neighbours }: Component): number[][] {
  const depths: number[] = [];
  for (const list of parents) depths.push(Math.max(0, ...list.map((parent) => depths[parent] + 1)));
  return neighbours.map((list, node) =>
    [...new Set(list.flatMap((between) => neighbours[between]))].filter(
      (other) => other !== node && depths[other] === depths[node],
    ),
  );
}
