import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Reference files that belong to other people are beside the checkout. Tests that need them skip without them. */
export const SHARED_DIRECTORY = fileURLToPath(new URL("../../../../shared/", import.meta.url));
export const hasShared = existsSync(SHARED_DIRECTORY);

/**
 * A network from one line a node: `createTestNetwork({ A: ["a b", "", [0.3, 0.7]], B: ["y n", "A", [1, 0, 0.5, 0.5]] })` gives
 * states, parents and cells (blank if left out). Ids equal names.
 */
export function createTestNetwork(lines) {
  const splitWords = (text = "") => text.split(" ").filter(Boolean);
  const nodes = Object.entries(lines).map(([name, [states, parents, cells]]) => {
    const size = splitWords(parents).reduce(
      (n, parent) => n * splitWords(lines[parent][0]).length,
      splitWords(states).length,
    );
    return {
      id: name,
      name,
      kind: "chance",
      states: splitWords(states).map((state) => ({ id: state, name: state })),
      parents: splitWords(parents),
      definition: { type: "table", cells: cells ?? Array(size).fill(null) },
    };
  });
  return { nodes, findings: [], notes: [] };
}

export const meatTest = createTestNetwork({
  Meat: ["Infected Clean", "", [0.0017, 0.9983]],
  Test: ["Positive Negative", "Meat", [0.998, 0.002, 0.002, 0.998]],
});
