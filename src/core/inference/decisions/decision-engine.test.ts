import { describe, expect, test } from "vitest";
import { TEXTS } from "../../../examples/catalogue.fixture.ts";
import { parseNetwork } from "../../formats/parse.ts";
import { getNode } from "../../network/network.ts";
import { inferByBruteForce, maxAbsoluteDifference } from "../brute-force.fixture.ts";
import { compile } from "../compile.ts";
import { Engine } from "../engine.ts";
import { createSeededRandom } from "../generated.fixture.ts";
import { inferWith } from "../method-dispatch.ts";
import {
  createRandomDiagram,
  createRandomFindings,
  listInformationSets,
  solveByEnumeration,
} from "./diagrams.fixture.ts";
import { solveDecisions, underBestPolicy } from "./under-policy.ts";

const ROUNDS = 500;
const parseNodes = (nodes, rest) =>
  parseNetwork(JSON.stringify({ format: "bayesboard", version: 1, nodes, ...rest })).network;
const loadExample = (id, change = () => {}) => {
  const { nodes } = JSON.parse(TEXTS[id]);
  change(Object.fromEntries(nodes.map((node) => [node.name, node])), nodes);
  return parseNodes(nodes);
};
const createCoin = (name, parents = [], table = [[0.5, 0.5]]) => ({ name, states: ["a", "b"], parents, table });
const createDecision = (name, ...parents) => ({ name, kind: "decision", states: ["a", "b"], parents });
const createUtility = (name, parents, table) => ({ name, kind: "utility", parents, table });

describe.each([false, true])("against trying every policy, memory limited: %s", (limited) => {
  test("totals, options, beliefs and utilities", () => {
    let checkedCount = 0;
    const random = createSeededRandom(limited ? 2 : 1);
    const counts = { answered: 0, impossible: 0, unsupported: 0, unordered: 0, local: 0 };
    for (let round = 0; round < ROUNDS; round++) {
      const network = createRandomDiagram(random, { limited });
      const findings = round % 2 ? createRandomFindings(network, random) : [];
      const outcome = new Engine(network).infer(findings);
      const orders = listInformationSets(network);
      const optima = orders.map((knowledge) => solveByEnumeration(network, findings, knowledge));
      if (optima.includes(undefined)) continue;
      counts[outcome.status]++;
      if (outcome.status === "impossible") expect(optima[0], `round ${round}`).toBeNaN();
      if (outcome.status === "unordered") expect(orders.length).toBeGreaterThan(1);
      if (outcome.status === "unsupported") expect(outcome.reason).toContain("still open");
      if (!outcome.decisionValues) continue;

      const { expectedUtility, options, utilities, isLocalOptimum } = outcome.decisionValues;
      const isPart = (id) => network.nodes.some(({ parents }) => parents.includes(id));
      const sum = [...utilities].reduce((total, [id, value]) => total + (isPart(id) ? 0 : value), 0);
      expect(sum, `round ${round}`).toBeCloseTo(expectedUtility, 9);
      const plain = solveDecisions(network, findings).solvedDiagram.underPolicy;
      expect(maxAbsoluteDifference(outcome.beliefs, inferByBruteForce(plain, findings).beliefs)).toBeLessThan(1e-9);
      if (isLocalOptimum) {
        counts.local++;
        expect(expectedUtility).toBeLessThan(optima[0] + 1e-9);
        const open = [...options].filter(([id]) => !findings.some(({ node }) => node === id));
        for (const value of open.flatMap(([, values]) => values)) expect(value > expectedUtility + 1e-9).toBe(false);
        continue;
      }
      for (const best of optima) expect(expectedUtility, `round ${round}`).toBeCloseTo(best, 9);
      for (const [node, values] of options) {
        if (findings.some((finding) => finding.node === node)) continue;
        for (const [i, { id: state }] of getNode(network, node).states.entries()) {
          const committed = solveByEnumeration(network, [...findings, { node, kind: "observed", state }], orders[0]);
          checkedCount++;
          expect(values[i], `round ${round}`).toBeCloseTo(committed, 9);
        }
      }
    }
    expect(checkedCount).toBeGreaterThan(100);
    expect(counts.answered).toBeGreaterThan(ROUNDS / 2);
    for (const kind of ["impossible", "unsupported", limited ? "local" : "unordered"])
      expect(counts[kind]).toBeGreaterThan(0);
  }, 120_000);

  test("no number that is given depends on how blank rows are filled", () => {
    const random = createSeededRandom(3);
    let kept = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const network = createRandomDiagram(random, { limited });
      const blank = (node) => {
        if (node.definition?.type !== "table" || random() > 0.2) return node;
        const cells = node.definition.cells.map((cell, i) => (i < Math.max(node.states.length, 1) ? null : cell));
        return { ...node, definition: { type: "table", cells } };
      };
      const draft = { ...network, nodes: network.nodes.map(blank) };
      const [complete, partial] = [network, draft].map((each) => new Engine(each).infer([]));
      if (!partial.decisionValues || complete.decisionValues.isLocalOptimum) continue;
      const numbers = ({ decisionValues }) => [
        decisionValues.expectedUtility ?? Number.NaN,
        ...[...decisionValues.options.values()].flat(),
      ];
      for (const [i, value] of numbers(partial).entries()) {
        if (!Number.isNaN(value)) expect(value, `round ${round}`).toBeCloseTo(numbers(complete)[i], 9);
      }
      for (const { node } of partial.needs.values()) expect(getNode(draft, node).definition.cells).toContain(null);
      if (partial.decisionValues.expectedUtility === null) expect(partial.needs.size).toBeGreaterThan(0);
      else kept += Number(partial.needs.size > 0);
    }
    expect(kept).toBeGreaterThan(10);
  });
});

describe("findings", () => {
  const oil = compile(loadExample("oil-wildcatter"));

  test("one downstream of an open decision says what to choose first", () => {
    expect(() => oil.infer({ evidence: { Result: "Open" } })).toThrow("Choose an option for Seismic test first");
    const result = oil.infer({ evidence: { Result: "Open", Test: "Yes" } });
    expect(result.expectedUtility).toBeCloseTo(11.5 / 0.35 - 10, 9);
    expect(result.options("Test").No).toBeNull();
  });

  test("a fixed decision still values its other options, and is named in a conflict", () => {
    expect(oil.infer({ evidence: { Test: "No" } }).options("Test")).toEqual({ Yes: expect.closeTo(22.5), No: 20 });
    expect(() => oil.infer({ evidence: { Result: "Open", Test: "No" } })).toThrow(
      /impossible together.*Seismic test = No/,
    );
  });

  test("a fixed probability acts as the prior would, and is refused on a decision", () => {
    const changed = loadExample("oil-wildcatter", ({ Oil }) => Object.assign(Oil, { table: [[0.6, 0.3, 0.1]] }));
    const result = oil.infer({ fixed: { Oil: [0.6, 0.3, 0.1] } });
    expect(result.expectedUtility).toBeCloseTo(compile(changed).infer().expectedUtility, 9);
    expect(() => oil.infer({ fixed: { Test: [0.5, 0.5] } })).toThrow("is a decision");
  });

  test("hundreds of findings that conflict do not underflow", () => {
    const signs = Array.from({ length: 601 }, (_, i) =>
      createCoin(
        `S${i}`,
        ["X"],
        [
          [0.999, 0.001],
          [0.001, 0.999],
        ],
      ),
    );
    const network = parseNodes([
      createCoin("X"),
      ...signs,
      createDecision("D"),
      createUtility("U", ["X", "D"], [1, 0, 0, 1]),
    ]);
    const evidence = Object.fromEntries(signs.map(({ name }, i) => [name, i < 300 ? "a" : "b"]));
    expect(compile(network).infer({ evidence }).expectedUtility).toBeCloseTo(0.999, 9);
  });
});

test("an open order is refused only if one decision could learn from the other", () => {
  const shared = createUtility("U", ["X", "A", "B"], [4, 0, 0, 1, 0, 2, 3, 0]);
  expect(
    compile(parseNodes([createCoin("X"), createDecision("A"), createDecision("B"), shared])).infer().expectedUtility,
  ).toBe(2);
  expect(() =>
    compile(parseNodes([createCoin("X"), createDecision("A", "X"), createDecision("B"), shared])).infer(),
  ).toThrow("which of A and B");
  const apart = [createUtility("U", ["X", "A"], [1, 0, 0, 1]), createUtility("V", ["B"], [0, 2])];
  expect(
    compile(parseNodes([createCoin("X"), createDecision("A", "X"), createDecision("B"), ...apart])).infer()
      .expectedUtility,
  ).toBe(3);
});

test("a blank utility leaves what does not depend on it", () => {
  const result = compile(
    loadExample("oil-wildcatter", ({ Cost }) => Object.assign(Cost, { table: [null, 0] })),
  ).infer();
  expect(result).toMatchObject({ expectedUtility: null });
  expect(result.beliefs()).toMatchObject({ Test: null, Result: null, Oil: { Dry: 0.5 } });
  expect(result.options("Test")).toEqual({ Yes: null, No: 20 });
  expect(result.policy("Drill")[0].best).toEqual(["No"]);
});

test.each([1e-12, 1, 1e15])("ties go to the first option, at a scale of %s", (scale) => {
  const table = [0, 70, 0, -30].map((cell) => cell * scale);
  const result = compile(
    parseNodes([createCoin("X", [], [[0.3, 0.7]]), createDecision("D"), createUtility("U", ["X", "D"], table)]),
  ).infer();
  expect(result.policy("D")[0].best).toEqual(["a", "b"]);
  expect(result.belief("D")).toEqual({ a: 1, b: 0 });
});

test("a huge penalty does not hide a small difference", () => {
  const network = parseNodes([
    createCoin("X"),
    createDecision("D", "X"),
    createUtility("U", ["X", "D"], [-1e30, 1, 1, 1.001]),
  ]);
  expect([...new Engine(network).infer([]).decisionValues.utilities.values()]).toEqual([expect.closeTo(1.0005, 9)]);
});

describe("long sequences", () => {
  const createStages = (count, isHidden) =>
    Array.from({ length: count }, (_, i) => [
      i === 0
        ? createCoin("S0")
        : createCoin(
            `S${i}`,
            [`S${i - 1}`, `D${i - 1}`],
            [
              [0.9, 0.1],
              [0.2, 0.8],
              [0.6, 0.4],
              [0.3, 0.7],
            ],
          ),
      createCoin(
        `T${i}`,
        [`S${i}`],
        [
          [0.8, 0.2],
          [0.1, 0.9],
        ],
      ),
      createDecision(`D${i}`, isHidden ? `T${i}` : `S${i}`),
      createUtility(`U${i}`, [`S${i}`, `D${i}`], [1, 0, 0, 1]),
    ]).flat();

  test("stay small where the past is not requisite", () => {
    const result = compile(parseNodes(createStages(200, false))).infer();
    expect(result.expectedUtility).toBeCloseTo(200, 9);
    expect(result.policy("D199").map(({ when }) => when)).toEqual([{ S199: "a" }, { S199: "b" }]);
  });

  test("are known to be too large where it is", () => {
    expect(new Engine(parseNodes(createStages(40, true))).infer([]).status).toBe("too-large");
  });
});

test("other methods answer under the best policy", () => {
  const network = loadExample("umbrella");
  const exact = inferWith(network, { method: "enumeration" });
  expect([exact.expectedUtility, exact.belief("Umbrella").Take]).toEqual([77, expect.closeTo(0.25, 9)]);
  expect(inferWith(network, { method: "monte-carlo" }).belief("Umbrella").Take).toBeCloseTo(0.25, 1);
  const [weather, forecast] = network.nodes;
  const parentsGiven = ({ id, states }) =>
    underBestPolicy(network, [{ node: id, kind: "observed", state: states.at(-1).id }]).nodes[2].parents;
  expect([parentsGiven(forecast), parentsGiven(weather)]).toEqual([[forecast.id], []]);
});

test("a noisy-OR with too many causes for a table", () => {
  const causes = Array.from({ length: 40 }, (_, i) => createCoin(`C${i}`, [], [[0.1, 0.9]]));
  const effects = causes.map(() => [
    [0.5, 0.5],
    [0, 1],
  ]);
  const effect = {
    ...createCoin(
      "E",
      causes.map(({ name }) => name),
    ),
    table: undefined,
    noisyMax: { ranking: ["b", "a"], effects, leak: [0, 1] },
  };
  const result = compile(
    parseNodes([...causes, effect, createDecision("D"), createUtility("U", ["E", "D"], [1, 0, 0, 1])]),
  ).infer();
  expect(result.expectedUtility).toBeCloseTo(1 - 0.95 ** 40, 12);
  expect(result.belief("E").a).toBeCloseTo(1 - 0.95 ** 40, 12);
});
