import fc from "fast-check";
import { expect, test } from "vitest";
import { meatTest } from "../../network/network.fixture.ts";
import { parseNetwork } from "../parse.ts";
import { FEVER_NATIVE, getCells, PICNIC_NATIVE } from "../samples.fixture.ts";
import { writeNative } from "./native-writer.ts";

const createFile = (nodes, rest = {}) => JSON.stringify({ format: "bayesboard", version: 1, nodes, ...rest });
const coin = { name: "Coin", states: ["heads", "tails"] };
const child = { name: "Call", states: ["right", "wrong"], parents: ["Coin"] };

test("every field is read, and written back verbatim", () => {
  const { network, warnings } = parseNetwork(PICNIC_NATIVE);
  expect(warnings).toEqual([]);
  expect(getCells(network, "Weather")).toEqual(["7/10", { remainder: "3/10" }]);
  expect(getCells(network, "Forecast")).toEqual([0.7, 0.2, { remainder: 0.1 }, null, 0.333, null]);
  expect(network.findings).toHaveLength(5);
  expect(writeNative(network)).toBe(PICNIC_NATIVE);
});

test("any names and numbers survive saving", () => {
  const name = fc.oneof(
    fc.constantFrom("__proto__", "constructor", "toString", "2", "a", "A"),
    fc.string({ unit: "binary" }).filter((text) => text.trim() !== ""),
  );
  const names = fc.uniqueArray(name, { minLength: 2, maxLength: 2 });
  const cells = fc.array(fc.double({ min: 0, max: 2, noNaN: true }), { minLength: 2, maxLength: 2 });
  fc.assert(
    fc.property(names, names, cells, ([a, b], states, row) => {
      const nodes = [
        { name: a, states, table: [row] },
        { name: b, states, parents: [a] },
      ];
      const findings = { evidence: { [a]: states[1] }, likelihood: { [b]: { [states[0]]: 1, [states[1]]: 2 } } };
      const { network } = parseNetwork(createFile(nodes, { findings }));
      expect(network.findings).toHaveLength(2);
      expect(getCells(network, a)).toEqual(row);
      expect(parseNetwork(writeNative(network)).network).toEqual(network);
    }),
    { seed: 2, numRuns: 200 },
  );
});

test("a child that did not change is written with its parent's new name", () => {
  writeNative(meatTest);
  const [meat, test] = meatTest.nodes;
  const text = writeNative({ ...meatTest, nodes: [{ ...meat, name: "Beef" }, test] });
  expect(JSON.parse(text).nodes[1].parents).toEqual(["Beef"]);
});

test("a hand-written file may leave things out and type numbers as text", () => {
  const nodes = [
    { ...coin, table: ["99.8%", "0,002"] },
    { ...child, table: [null, [" 1 / 3", ""]] },
    { name: "Die", states: [1, true] },
  ];
  const { network, warnings } = parseNetwork(JSON.stringify({ nodes }));
  expect(warnings).toEqual([]);
  expect(network.nodes.map((node) => node.definition.cells)).toEqual([
    [0.998, 0.002],
    [null, null, "1/3", null],
    [null, null],
  ]);
  expect(network.nodes[2].states.map((state) => state.name)).toEqual(["1", "true"]);
});

test("comments, trailing commas, letter case and null fields make no difference", () => {
  const typed = PICNIC_NATIVE.replace("0.1],", "0.1, /* rest */ ],")
    .replace('"remainders": [2]', '"remainders": ["2"], "title": null, // mine\n')
    .replace('"chance"', '"Nature"')
    .replace('"teal"', '" Teal"');
  expect(parseNetwork(`// A picnic\n${typed}`)).toEqual({
    network: parseNetwork(PICNIC_NATIVE).network,
    warnings: ["Comments are left out: line 1, line 15, line 18."],
  });
});

test("a remainder that no longer fits its row is not recomputed", () => {
  const { network } = parseNetwork(createFile([{ ...coin, table: [[0.3, 0.5]], remainders: [1] }]));
  expect(getCells(network, "Coin")).toEqual([0.3, { remainder: 0.5 }]);
});

test("unknown fields are reported", () => {
  const { warnings } = parseNetwork(createFile([{ ...coin, colour: "red" }], { author: "x" }));
  expect(warnings).toEqual(['Unknown fields are left out: "author" of the network, "colour" of node Coin.']);
});

test.each([
  ['{\n  "nodes": []\n"title": ""}', "a.json: line 3, column 1: Expected a comma"],
  ['{\r\n"nodes": [1/3] }', "line 2, column 12"],
  ['{ "nodes": [', "The file ends before the JSON does"],
  [`{ "nodes": ${"[".repeat(100_000)}`, "nested more than 100 deep"],
  ['{ "name": "a package" }', "not a network"],
  [createFile([], { version: 3 }), "version 3, from a newer Bayesboard"],
  [createFile([{ states: ["a"] }]), '"name" of node 1 is missing'],
  [
    createFile([{ ...coin, kind: "magic" }]),
    '"kind" of node Coin must be one of "chance", "nature", "decision", "utility", not "magic"',
  ],
  [createFile([{ ...coin, position: { x: "left", y: 0 } }]), '"position.x" of node Coin must be a number'],
  [createFile([child]), 'the parents of Call: No node is named "Coin"'],
  [createFile([coin, { ...child, table: [[1, 0]] }]), "Call has 1 row, but needs 2"],
  [
    createFile([coin, { ...child, table: [[1, 0, 0], [1]] }]),
    "row 1 of Call (Coin = heads): It has 3 cells, but needs 2",
  ],
  [createFile([coin, { ...child, table: [1, 0, "half", 0] }]), 'row 2 of Call (Coin = tails): "half" is not a number'],
  [createFile([{ ...coin, table: [[-1, 2]] }]), "cannot be negative"],
  [createFile([{ ...coin, parents: ["Call"] }, child]), "cycle"],
  [createFile([coin], { findings: { evidence: { Coin: "edge" } } }), 'the findings: Coin has no state "edge"'],
])("a bad file is refused with cause and location (%#)", (text, message) => {
  expect(() => parseNetwork(text, "a.json")).toThrow(message);
});

test("blank tables that would be enormous are refused", () => {
  const roots = Array.from({ length: 40 }, (_, index) => ({ ...coin, name: `c${index}` }));
  const below = (count, index) => ({ ...child, name: `k${index}`, parents: roots.slice(0, count).map((r) => r.name) });
  expect(() => parseNetwork(createFile([...roots, below(40, 0)]))).toThrow("Too many cells in the table of k0");
  const many = roots.map((_, index) => below(20, index));
  expect(() => parseNetwork(createFile([...roots, ...many]))).toThrow("Too many table cells in the network");
});

test("noisy-MAX, sums and numeric states are read, and written back verbatim", () => {
  const { network, warnings } = parseNetwork(FEVER_NATIVE);
  expect(warnings).toEqual([]);
  expect(network.nodes[1].states[0].range).toEqual([39, Infinity]);
  expect(network.nodes[1].definition).toMatchObject({
    ranking: ["s2", "s1", "s0"],
    leak: [0, 0.2, { remainder: 0.8 }],
  });
  expect(writeNative(network)).toBe(FEVER_NATIVE);
});

test.each([
  ['"none", "mild", "high"]', '"none", "mild", "mild"]', "must name each of its states once"],
  ["[[0, 0, 1], [0.5", "[[0.5", "The effect of Flu on Fever lists 1 item, but needs 2"],
  ['"1/4", ', "", "the row for Flu = yes in the effects of Fever: It has 2 cells, but needs 3"],
  ["[3]", "[3, 4]", '"weights" of Total lists 2 items, but needs 1'],
  ["[0, null]", "[0]", '"values" of Flu lists 1 item'],
  ["[37.5, 39]", "[39, 37.5]", "lower bound first"],
  ['"unit": "°C"', '"table": [1]', 'both "table" and "noisyMax"'],
  ['"unit": "°C"', '"weights": [1]', "only a utility node"],
])("%s changed to %s is refused", (from, to, message) => {
  expect(() => parseNetwork(FEVER_NATIVE.replace(from, to))).toThrow(message);
});

const depth = {
  name: "Depth",
  states: ["15", "deep"],
  ranges: [
    [0, 5],
    [5, 20],
  ],
};

test.each([
  ["experience", createFile([coin, { ...child, table: [1, 0, 0.5, 0.5], experience: [12.5, null] }])],
  ["stateTitles", createFile([{ ...coin, stateTitles: ["Heads up", null] }])],
  ["values", createFile([depth], { findings: { evidence: { Depth: "deep" }, values: { Depth: 15 } } })],
  [
    "scenarios",
    createFile([depth], { scenarios: [{ name: "A", findings: { do: { Depth: "deep" }, values: { Depth: 7 } } }] }),
  ],
  ["choices", createFile([coin], { choices: { compared: ["Coin"], target: "Coin", targetState: "tails" } })],
])("a file that uses new fields in %s is written as version 2, with all of them", (_field, text) => {
  const { network, warnings } = parseNetwork(text);
  expect(warnings).toEqual([]);
  const { nodes, ...expected } = JSON.parse(text);
  const written = JSON.parse(writeNative(network));
  expect(written).toMatchObject({ ...expected, version: 2 });
  for (const field of ["experience", "stateTitles"])
    expect(written.nodes.map((node) => node[field])).toEqual(nodes.map((node) => node[field]));
});

test("experience needs one non-negative entry for each row", () => {
  expect(() => parseNetwork(createFile([coin, { ...child, experience: [1] }]))).toThrow(
    "of Call lists 1 item, but needs 2",
  );
  expect(() => parseNetwork(createFile([{ ...coin, experience: [-1] }]))).toThrow(
    '"experience.0" of node Coin must be 0',
  );
});

test("a value outside the observed state is dropped with a warning", () => {
  const findings = { evidence: { Depth: "deep" }, values: { Depth: 2 } };
  const { network, warnings } = parseNetwork(createFile([depth], { findings }));
  expect(network.findings).toEqual([{ node: "n0", kind: "observed", state: "s1" }]);
  expect(warnings).toEqual([expect.stringContaining("Depth in the findings")]);
});
