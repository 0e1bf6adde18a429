import { describe, expect, test } from "vitest";
import * as library from "../../index.ts";
import { maxAbsoluteDifference } from "../inference/brute-force.fixture.ts";

const { addLink, addNode, compile, createCases, createNetwork, nodeNamed, removeLink, removeNode, setTable } = library;

const input = {
  nodes: [
    { name: "Meat", states: ["Infected", "Clean"], table: [[0.0017, 0.9983]] },
    {
      name: "Test",
      states: ["Positive", "Negative"],
      parents: ["Meat"],
      table: [
        [0.998, 0.002],
        [0.002, 0.998],
      ],
    },
  ],
};
const meat = createNetwork(input);
const positive = { evidence: { Test: "Positive" } };
const getBelief = (network, node, findings) => Object.values(compile(network).infer(findings).belief(node));

function getError(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
}

describe("edits", () => {
  test("return a new network that an engine takes, and leave the old one unchanged", () => {
    const engine = compile(meat);
    engine.update(setTable(meat, "Meat", [["1/2", "50%"]]));
    expect(engine.infer(positive).belief("Meat").Infected).toBeCloseTo(0.998, 12);
    expect(meat).toEqual(createNetwork(input));
  });

  test("adding, removing and reversing links preserve the marginals", () => {
    const withFarm = addNode(meat, { name: "Farm", states: ["a", "b"], table: [0.3, 0.7] });
    const edited = [
      addLink(withFarm, "Farm", "Test"),
      removeLink(meat, "Meat", "Test"),
      removeNode(createNetwork({ ...input, findings: { evidence: { Meat: "Clean" } } }), "Meat"),
      library.reverseLink(meat, "Meat", "Test"),
    ];
    for (const network of edited) {
      expect(getBelief(network, "Test")[0]).toBeCloseTo(0.0036932, 12);
      expect(network.findings).toEqual([]);
    }
  });

  test("noisy-MAX, decision, utility and sum nodes can be added", () => {
    const noisyMax = {
      ranking: ["no", "yes"],
      effects: [
        [
          [0.5, 0.5],
          [0, 1],
        ],
      ],
    };
    const network = [
      { name: "Ill", states: ["yes", "no"], parents: ["Meat"], noisyMax },
      { name: "Eat", kind: "decision", states: ["yes", "no"] },
      { name: "Joy", kind: "utility", parents: ["Eat"], table: [3, 1] },
      { name: "Total", kind: "utility", parents: ["Joy"], weights: [2] },
    ].reduce(addNode, meat);
    expect(getBelief(network, "Ill")[0]).toBeCloseTo(0.00085, 12);
    expect(compile(network).infer().expectedUtility).toBeCloseTo(6, 12);
  });

  test.each([
    ["invalid-probability", () => setTable(meat, "Meat", [[0.5, 0.9]])],
    ["invalid-probability", () => setTable(meat, "Meat", [[Number.NaN, 1]])],
    ["invalid-probability", () => createNetwork({ nodes: [{ ...input.nodes[0], table: [[-1, 2]] }] })],
    ["count-mismatch", () => setTable(meat, "Test", [[0.5, 0.5]])],
    ["invalid-field", () => createNetwork({ nodes: [{ name: "A", states: ["a"], parent: [] }] })],
    ["duplicate-name", () => addNode(meat, input.nodes[0])],
    ["unknown-node", () => addNode(meat, { name: "A", states: ["a"], parents: ["B"] })],
    ["cycle", () => addLink(meat, "Test", "Meat")],
    ["invalid-parent", () => removeLink(meat, "Test", "Meat")],
    ["invalid-argument", () => removeNode({ network: meat }, "Meat")],
  ])("invalid input throws %s (%#)", (code, action) => {
    expect(getError(action)).toMatchObject({ name: "InputError", code });
  });
});

describe("references", () => {
  // Each name is the id that the reader gives to another node or state.
  const chain = {
    nodes: [
      { name: "n1", states: ["s1", "s0"], table: [0.2, 0.8] },
      { name: "n2", states: ["s1", "s0"], parents: ["n1"], table: [0.9, 0.1, 0.3, 0.7] },
      { name: "n0", states: ["s1", "s0"], parents: ["n2"], table: [0.6, 0.4, 0.5, 0.5] },
    ],
    findings: { evidence: { n0: "s1" } },
  };

  test.each([
    ["created", createNetwork(chain)],
    ["parsed", library.parseNetwork(JSON.stringify(chain), "a.json").network],
  ])("names and ids are not confused in a %s network", (_, network) => {
    const [first, second] = network.nodes;
    expect(library.namedCase(network, network.findings)).toEqual(chain.findings);
    expect(library.markovBlanket(network, {}, "n1").children).toEqual(["n2"]);
    expect(library.markovBlanket(network, [], first.id).children).toEqual([second.id]);
    const byName = library.influence(network, chain.findings, { node: "n1", state: "s1" });
    const byId = library.influence(network, network.findings, { node: first.id, state: first.states[0].id });
    for (const { prior } of [byName, byId]) expect(prior).toBeCloseTo(0.2, 12);
    expect(byName.effects[0].finding).toEqual({ node: "n0", kind: "observed", state: "s1" });
    expect(byId.effects[0].finding).toBe(network.findings[0]);
    const table = library.crossTable(network, {}, "n1", { node: "n2", state: "s1" });
    expect(library.frequencyTree(table, "s1", 1000)[0].withFinding.cases).toBe(180);
    const learned = library.learnTables(network, library.simulateCases(network, { count: 50 }), {
      keep: ["n1", second.id],
    });
    expect(learned.changes.map(({ node }) => node)).toEqual([network.nodes[2].id]);
  });

  test("a new node may be named like an id", () => {
    const { id } = nodeNamed(meat, "Meat");
    const network = addNode(meat, { name: id, states: ["a"], parents: ["Test"] });
    expect(library.markovBlanket(network, {}, id).parents).toEqual(["Test"]);
  });

  test("in a literal network, a string that is one node's id and another's name is rejected", () => {
    const [first, second] = meat.nodes;
    const network = { nodes: [first, { ...second, name: first.id }], findings: [] };
    expect(getError(() => library.couldInform(network, [], first.id)).code).toBe("ambiguous-name");
    expect(library.couldInform(network, [], first)).toEqual([first.id]);
  });

  test("an elimination order takes names and ids", () => {
    for (const order of [["Meat"], [meat.nodes[0].id]]) {
      expect(library.ask(meat, "P(Test=Positive)", { method: "elimination", order }).values[0]).toBeCloseTo(
        0.0036932,
        12,
      );
      expect(library.inferWith(meat, { method: "elimination", order }).belief("Test").Positive).toBeCloseTo(
        0.0036932,
        12,
      );
    }
  });
});

describe("cases", () => {
  const records = [
    { Meat: "infected", Test: "Positive", NumCases: 2.5 },
    { Meat: "Clean", Test: null },
    { Meat: "{Infected .8, Clean .2}", Test: "Negative" },
    { Meat: Number.NaN },
  ].map((record) => ({ NumCases: 1, ...record }));

  test("records are written and read back with weights, missing and uncertain values", async () => {
    const { sheet, remarks, ...expected } = createCases(meat, records);
    expect([...expected.states]).toEqual([0, 0, 1, -1, -1, 1, -1, -1]);
    expect([...expected.weights]).toEqual([2.5, 1, 1, 1]);
    expect(await library.loadCases(meat, library.writeCases(meat, expected))).toMatchObject(expected);
  });

  test("an unmatched value names its record, and an unknown key is a remark", () => {
    const invalid = [{ Meat: "Clean", Tets: "Positive" }, { Meat: "Off" }];
    expect(getError(() => createCases(meat, invalid))).toMatchObject({
      code: "unmatched-value",
      parameters: { mismatches: [{ value: "Off", firstRow: 2 }] },
    });
    const { remarks } = library.learnNetwork(meat, createCases(meat, invalid, { unmatched: "skip" }));
    expect(remarks.join()).toMatch(/Tets.*Left out: 1 case/);
  });

  test("a file is learned in two calls", async () => {
    const cases = await library.loadCases(
      meat,
      "Meat,Test\nInfected,Positive\nClean,Negative\nClean,Positive\nClean,Negative",
    );
    const { network } = library.learnNetwork(meat, cases, { priorWeight: 0 });
    expect(maxAbsoluteDifference(getBelief(network, "Meat"), [0.25, 0.75])).toBeLessThan(1e-12);
  });
});

const cases = library.simulateCases(meat, { count: 20 });
const target = { node: "Meat", state: "Infected" };

test.each([
  ["writeNetwork", "a.bayes.json"],
  ["drawSvg"],
  ["placeNodes"],
  ["spreadNodes"],
  ["compile"],
  ["inferWith", { method: "enumeration" }],
  ["ask", "P(Meat)"],
  ["mpe"],
  ["underBestPolicy"],
  ["independence", {}, "Meat", "Test"],
  ["independenceStatements"],
  ["influence", positive, target],
  ["crossTable", {}, "Test", target],
  ["simulateCases", { count: 1 }],
  ["caseRunner", cases, ["Meat"]],
  ["writeCases", cases],
  ["learnNetwork", cases],
  ["crossValidate", cases, "Meat"],
  ["testPredictions", cases, "Meat", ["Test"]],
  ["Engine"],
])("%s takes a network without document fields, and rejects an invalid one", (name, ...args) => {
  const call = (nodes) => {
    const network = { nodes, findings: [] };
    return name === "Engine" ? new library.Engine(network) : Reflect.get(library, name)(network, ...args);
  };
  expect(call(meat.nodes)).toBeDefined();
  expect(() => call([meat.nodes[0], { ...meat.nodes[1], parents: [] }])).toThrow("has 4 cells, but needs 2");
});

test.each([
  ["validateNetwork"],
  ["compile"],
  ["mpe", {}, { over: ["Meat"] }],
  ["sensitivityToFindings", "Meat"],
  ["sensitivityToParameters", "Meat", "Infected"],
  ["placeNodes"],
])("%s throws an InputError if the argument is not a network", (name, ...args) => {
  for (const argument of [undefined, null, "meat.bif", { network: meat }]) {
    const call = () => Reflect.get(library, name)(argument, ...args);
    expect(call).toThrow(library.InputError);
    expect(call).toThrow("network.nodes must be an array");
  }
});
