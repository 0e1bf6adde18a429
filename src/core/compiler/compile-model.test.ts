import { expect, test } from "vitest";
import { createTestNetwork, meatTest } from "../network/network.fixture.ts";
import { replaceNodes } from "../network/network.ts";
import { compileModel } from "./compile-model.ts";

const tabular = createTestNetwork({ E: ["y n", "B A"], A: ["y n", "", [0.1, 0.9]], B: ["y n", "", [0.2, 0.8]] });
const createEffects = (row) => [row, [0, 1]];
// Parameter rows: 0 and 1 for B, 2 (blank) and 3 for A, 4 for the leak.
const effects = [createEffects([0.7, 0.3]), createEffects([null, null])];
const definition = { type: "noisy-max", ranking: ["n", "y"], effects, leak: [0.01, 0.99] };
const noisy = replaceNodes(tabular, [{ ...tabular.nodes[0], definition }]);

test("a network of tables compiles to itself", () => {
  expect(compileModel(meatTest).network).toBe(meatTest);
});

test.each([
  [{}, 3],
  [{ maxTableCells: 0 }, 5],
  [{ exposeParameters: true }, 7],
])("with %j, all %i nodes are tables whose incomplete rows map to the blank parameter row", (options, nodeCount) => {
  const { network, origin, getFamilies } = compileModel(noisy, options);
  expect(network.nodes.map((node) => node.definition.type)).toEqual(Array(nodeCount).fill("table"));
  expect(network.nodes.slice(0, 3).map(({ id }) => id)).toEqual(["E", "A", "B"]);
  const origins = getFamilies().flatMap(({ incompleteRows }, variable) =>
    incompleteRows.map((row) => origin({ node: network.nodes[variable].id, row })),
  );
  expect(origins.length).toBeGreaterThan(0);
  expect(origins).toEqual(origins.map(() => ({ node: "E", row: 2 })));
});

test.each([{}, { maxTableCells: 0 }])("with %j, renaming a node keeps the families", (options) => {
  const families = compileModel(noisy, options).getFamilies();
  const renamed = replaceNodes(noisy, [{ ...noisy.nodes[0], name: "Effect" }]);
  expect(compileModel(renamed, options).getFamilies(families)).toBe(families);
});
