import fc from "fast-check";
import { expect, test } from "vitest";
import { removeState } from "../../document/edits/state-edits.ts";
import { cellValue } from "../cell.ts";
import { createTestNetwork } from "../network.fixture.ts";
import { getNode, getParents, replaceNodes } from "../network.ts";
import { getIncompleteRows, getTable } from "../table.ts";
import { changeRows } from "../table-edits.ts";
import { convertDefinition, resolveTypedState } from "./convert-definition.ts";
import { getInactiveState, setInactiveState, setRowStrength, swapRanks } from "./noisy-max/edits.ts";

const createTableNetwork = (states, cells) =>
  createTestNetwork({ A: ["no yes"], B: ["x y z"], C: [states, "A B", cells] });
const convertTo = (network, form) =>
  convertDefinition(getNode(network, "C"), getParents(network, getNode(network, "C")), form);
const getNumbers = (node) => getTable(node).cells.map(cellValue);

test("any noisy-MAX with inactive states is recovered from its table", () => {
  const row = fc
    .array(fc.integer({ min: 1, max: 20 }), { minLength: 3, maxLength: 3 })
    .map((weights) => weights.map((each) => each / (weights[0] + weights[1] + weights[2])));
  const rankings = fc.shuffledSubarray(["p", "q", "r"], { minLength: 3 });
  fc.assert(
    fc.property(rankings, fc.tuple(row, row, row, row), fc.nat(1), fc.nat(2), (ranking, [a, b, c, leak], i, j) => {
      const idle = ["p", "q", "r"].map((id) => Number(id === ranking[0]));
      const effects = [[a].toSpliced(i, 0, idle), [b, c].toSpliced(j, 0, idle)];
      const source = {
        ...getNode(createTableNetwork("p q r"), "C"),
        definition: { type: "noisy-max", ranking, effects, leak },
      };
      const { node, loss } = convertTo(createTableNetwork("p q r", getTable(source).cells), "noisy");
      expect([node.definition.type, loss]).toEqual(["noisy-max", undefined]);
      expect(getNumbers(node)).toEqual(getNumbers(source).map((p) => expect.closeTo(p, 11)));
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a blank table becomes blank strengths, with the absent states guessed from their names", () => {
  const network = createTableNetwork("False True");
  const { node, loss } = convertTo(network, "noisy");
  expect([loss, node.definition.ranking]).toEqual([undefined, ["False", "True"]]);
  expect(getIncompleteRows(node)).toEqual([1, 3, 4, 5]);
});

const mixed = createTableNetwork("t f", [1, 0, 0.7, 0.3, 0.5, 0.5, 0, 1, null, null, 0.2, 0.8]);

test("each switch says what it loses", () => {
  const { node, loss } = convertTo(mixed, "deterministic");
  expect(node.definition.cells).toEqual([1, 0, 1, 0, null, null, 0, 1, null, null, 0, 1]);
  expect(loss).toMatch(/^3 rows of C lost/);
  expect(convertTo(replaceNodes(mixed, [node]), "table")).toEqual({
    node: { ...node, definition: { type: "table", cells: node.definition.cells } },
  });
  expect(convertTo(mixed, "noisy").loss).toMatch(/was not a noisy-OR/);
});

test("editing cells never changes how a node is defined", () => {
  const changes = new Map([[0, [0.4, 0.6]]]);
  expect(() => changeRows(mixed, convertTo(mixed, "noisy").node, changes)).toThrow(/Make it a table/);
  expect(() => changeRows(mixed, convertTo(mixed, "deterministic").node, changes)).toThrow(/is deterministic/);
});

test("a state is typed by its name or an unambiguous start", () => {
  const node = getNode(createTableNetwork("low lower high"), "C");
  expect(["LOW", "lowe", "h"].map((text) => resolveTypedState(node, text))).toEqual([0, 1, 2]);
  expect(() => resolveTypedState(node, "lo")).toThrow(/could be low or lower/);
});

test("inactive states survive a strength of 0, another absent state and the removal of that state", () => {
  const network = createTableNetwork("none mild bad");
  const parent = getNode(network, "A");
  let node = setInactiveState(convertTo(network, "noisy").node, parent, 1);
  const zero = setRowStrength(node, [null, 0, null], 2, 0);
  node = { ...node, definition: { ...node.definition, effects: node.definition.effects.with(0, [zero, [1, 0, 0]]) } };
  expect(getInactiveState(node, parent)).toBe(1);
  expect(getInactiveState(swapRanks(node, "none", "bad"), parent)).toBe(1);
  const removed = getNode(removeState(replaceNodes(network, [node]), "C", "none"), "C");
  expect(removed.definition.effects[0][1]).toEqual([1, 0]);
});
