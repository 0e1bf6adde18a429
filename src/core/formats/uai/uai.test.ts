import { expect, test } from "vitest";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { parseNetwork } from "../parse.ts";
import { GARDEN_BIF, GARDEN_UAI, GRASS_CELLS, getCells, PICNIC_NATIVE } from "../samples.fixture.ts";
import { writeNetwork } from "../write.ts";

const parseUai = (text) => parseNetwork(text, "a.uai");

test("tables are read and written with the last variable fastest", () => {
  expect(getCells(parseUai(GARDEN_UAI).network, "X2")).toEqual(GRASS_CELLS);
  expect(writeNetwork(parseNetwork(GARDEN_BIF).network, "a.uai")).toEqual({
    text: GARDEN_UAI,
    warnings: ["UAI leaves out: the names of nodes and states, the network's title, positions."],
  });
});

test("functions come in any order, among comments and before stray tokens", () => {
  const { network, warnings } = parseUai("# two\nBAYES 2 2 1 2  2 1 0 # child\n 1 1  2 .3 .7  1 1  0 12");
  expect(network.nodes.map((node) => [node.parents.length, node.definition.cells])).toEqual([
    [1, [0.3, 0.7]],
    [0, [1]],
  ]);
  expect(warnings).toEqual([expect.stringContaining("line 3, column 21")]);
});

test("a Markov network opens only if it is a Bayesian network", () => {
  const markov = GARDEN_UAI.replace("BAYES", "MARKOV");
  expect(parseUai(markov)).toEqual(parseUai(GARDEN_UAI));
  expect(() => parseUai(markov.replace("0.6 0.4", "6 4"))).toThrow("Markov network");
  expect(() => parseUai("MARKOV 2 1 1 2 2 0 1 2 1 0 1 1 1 1")).toThrow("Markov network");
});

test.each([
  ["0.1 0.9", "0 0", "line 12, column 1: The table of X1 has rows that are not distributions: row 2 adds up to 0"],
  ["2 0 1\n", "2 0 3\n", 'line 6, column 5: Expected a variable from 0 to 2, but found "3"'],
  ["2 0 1\n", "2 1 0\n", "X0 is the last variable of two tables"],
  ["\n6\n", "\n5\n", "declares 5 numbers, but needs 6"],
  ["0.4 0.6\n", "0.4", "the file ends"],
  ["0.2 0.5 0.3", "0,2 0,5 0,3", "not 0,5"],
  ["3 2 2", "9999 9999 9999", "too short"],
  ["BAYES\n3", "BAYES\n99999999999", "Too many nodes"],
])("%j changed to %j is refused", (from, to, message) => {
  expect(() => parseUai(GARDEN_UAI.replace(from, to))).toThrow(message);
});

test("what UAI cannot hold is refused", () => {
  expect(() => writeNetwork(createTestNetwork({ A: ["a b"] }), "a.uai")).toThrow("unfilled rows, and A has some");
  expect(() => writeNetwork(parseNetwork(PICNIC_NATIVE).network, "a.uai")).toThrow("decision node");
});
