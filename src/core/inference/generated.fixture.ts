import type { NetworkDocument } from "../document/document.ts";

/** The same numbers in [0, 1) for the same seed. */
export function createSeededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Nodes n0, n1, … with states s0, s1, …. `getRow` receives the node index and the row index. */
export function generateNetwork(
  nodeCount: number,
  stateCount: number,
  getParentIndices: (node: number) => number[],
  getRow: (node: number, row: number) => (number | null)[],
): NetworkDocument {
  const states = Array.from({ length: stateCount }, (_, state) => ({ id: `s${state}`, name: `s${state}` }));
  const nodes = Array.from({ length: nodeCount }, (_, node) => {
    const parents = [...new Set(getParentIndices(node))].map((parent) => `n${parent}`);
    const cells = Array.from({ length: stateCount ** parents.length }, (_, row) => getRow(node, row)).flat();
    const definition = { type: "table", cells } as const;
    return { id: `n${node}`, name: `n${node}`, kind: "chance", states, parents, definition } as const;
  });
  return { nodes, findings: [], notes: [] };
}

export function createRandomRow(stateCount: number, random: () => number): number[] {
  const weights = Array.from({ length: stateCount }, () => 0.01 + random() ** 2);
  const sum = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / sum);
}

/** Each node's parents are its upper and left neighbours. */
export function generateGrid(width: number, height: number, stateCount = 2): NetworkDocument {
  const random = createSeededRandom(1);
  const getParentIndices = (node: number) => [
    ...(node % width > 0 ? [node - 1] : []),
    ...(node >= width ? [node - width] : []),
  ];
  return generateNetwork(width * height, stateCount, getParentIndices, () => createRandomRow(stateCount, random));
}
