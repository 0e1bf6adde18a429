import { expect, test } from "vitest";
import { createTestNetwork } from "../network/network.fixture.ts";
import { getNode, replaceNodes } from "../network/network.ts";
import { getTable } from "../network/table.ts";
import { computeLinkInfluences } from "./link-influence.ts";

const getInfluences = (network, child) => [...computeLinkInfluences(network).get(child).values()];
const expectClose = (actual, expected) => expect(actual).toEqual(expected.map((value) => expect.closeTo(value, 9)));
const updateNode = (network, id, change) => replaceNodes(network, [{ ...getNode(network, id), ...change }]);

const network = createTestNetwork({ A: ["y n"], B: ["p q r"], C: ["y n", "A B"] });
const createTable = (cells) => ({ type: "table", cells });

test("influence is the mean total variation distance between rows that differ only in the parent", () => {
  const definition = createTable([1, 0.5, 0.2, 0.9, 0.5, 0.4].flatMap((p) => [p, 1 - p]));
  expectClose(getInfluences(updateNode(network, "C", { definition }), "C"), [0.1, (1.6 + 1) / 6]);
});

test("a link into a table with a blank, or into a decision, has no influence", () => {
  expect(getInfluences(network, "C")).toEqual([]);
  expect(getInfluences(updateNode(network, "C", { kind: "decision" }), "C")).toEqual([]);
});

test("the influence on a utility is relative to the range of its table", () => {
  const getUtilityInfluences = (cells) =>
    getInfluences(updateNode(network, "C", { kind: "utility", states: [], definition: createTable(cells) }), "C");
  expectClose(getUtilityInfluences([-50, -50, -50, 150, 150, 150]), [1, 0]);
  expectClose(getUtilityInfluences([7, 7, 7, 7, 7, 7]), [0, 0]);
});

function createNoisyOr(parentCount) {
  const names = Array.from({ length: parentCount }, (_, index) => `P${index}`);
  const unlinked = createTestNetwork(Object.fromEntries([...names, "C"].map((name) => [name, ["y n"]])));
  const effects = names.map((_, index) => [
    [1 / (index + 2), 1 - 1 / (index + 2)],
    [0, 1],
  ]);
  return updateNode(unlinked, "C", {
    parents: names,
    definition: { type: "noisy-max", ranking: ["n", "y"], effects, leak: [0.1, 0.9] },
  });
}

test("a noisy-OR that is not expanded has the influences of its table", () => {
  const noisy = createNoisyOr(14);
  const expanded = updateNode(noisy, "C", { definition: getTable(getNode(noisy, "C")) });
  expectClose(getInfluences(noisy, "C"), getInfluences(expanded, "C"));
});

test("a noisy-OR whose table would not fit in memory has an influence for each parent", () => {
  const influences = getInfluences(createNoisyOr(60), "C");
  expect(influences).toHaveLength(60);
  expect(influences).toEqual(influences.toSorted((a, b) => b - a));
  expect(influences.at(-1)).toBeGreaterThan(0);
});
