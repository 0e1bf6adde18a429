import fc from "fast-check";
import { expect, test } from "vitest";
import { addArbitraryCases, createTestCases } from "../../dataset/cases/cases.fixture.ts";
import { createFindingReader, dropColumns, MISSING } from "../../dataset/cases/cases.ts";
import { withLearnedTables } from "../../dataset/learning-result.ts";
import { arbitraryChanceNetwork, PROPERTY_OPTIONS } from "../../inference/arbitraries.fixture.ts";
import { inferByBruteForce, maxAbsoluteDifference } from "../../inference/brute-force.fixture.ts";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { replaceNodes } from "../../network/network.ts";
import { simulateCases } from "../batch/simulate.ts";
import { learnTables } from "./learn.ts";

const getLearnedCells = (network, learned) =>
  withLearnedTables(network, learned).nodes.map((node) => node.definition.cells);
const expert = createTestNetwork({
  A: ["a b c", "", [0.5, 0.25, 0.25]],
  B: ["y n", "A", [0.5, 0.5, null, null, "1/3", "2/3"]],
});
const complete = createTestCases(
  ["A", "B"],
  [
    [0, 0],
    [0, 1],
    [1, 0],
  ],
  [3, 1, 4],
);

test("weight 0 counts, and a row that no case reaches stays as typed", () => {
  const learned = learnTables(expert, complete, { priorWeight: 0 });
  expect(learned.method).toBe("counting");
  expect(getLearnedCells(expert, learned)).toEqual([
    [0.5, 0.5, 0],
    [0.75, 0.25, 1, 0, "1/3", "2/3"],
  ]);
});

test("the prior weight applies to complete rows and not to blank ones", () => {
  expect(getLearnedCells(expert, learnTables(expert, complete, { priorWeight: 12 }))).toEqual([
    [0.5, 0.35, 0.15],
    [0.5625, 0.4375, 1, 0, "1/3", "2/3"],
  ]);
});

test("a case that lacks the node itself does not reach its row", () => {
  const learned = learnTables(
    expert,
    createTestCases(
      ["A", "B"],
      [
        [0, 0],
        [1, MISSING],
      ],
    ),
    { priorWeight: 0 },
  );
  expect(getLearnedCells(expert, learned)[1]).toEqual([1, 0, null, null, "1/3", "2/3"]);
});

test("EM finds the closed form for a parent that is sometimes missing", () => {
  const network = createTestNetwork({ A: ["a b"], B: ["y n", "A"] });
  const cases = createTestCases(
    ["A", "B"],
    [
      [0, 0],
      [1, 0],
      [0, 1],
      [1, 1],
      [MISSING, 0],
    ],
    [3, 1, 1, 3, 8],
  );
  // P(y) = 12/16, P(a | y) = 3/4 and P(a | n) = 1/4, turned round by Bayes' rule.
  const learned = learnTables(network, cases, { priorWeight: 0 });
  expect(learned.method).toBe("em");
  expect(
    maxAbsoluteDifference(getLearnedCells(network, learned).flat(), [0.625, 0.375, 0.9, 0.1, 0.5, 0.5]),
  ).toBeLessThan(1e-6);
});

test("EM never lowers its objective, and reports the likelihood of the network that it gives", () => {
  fc.assert(
    fc.property(
      addArbitraryCases(arbitraryChanceNetwork({ blanks: true, maxNodes: 6 })),
      fc.constantFrom(0, 0.5, 10),
      ([network, cases], priorWeight) => {
        fc.pre(cases.states.some((state) => state !== MISSING));
        const learned = learnTables(network, cases, { priorWeight, maxIterations: 25 });
        const objectives = learned.curve.map(({ objective }) => objective);
        for (let i = 1; i < objectives.length; i++) expect(objectives[i]).toBeGreaterThan(objectives[i - 1] - 1e-10);
        const [after, getFindings] = [withLearnedTables(network, learned), createFindingReader(network, cases)];
        const log = cases.weights.reduce(
          (sum, weight, i) => sum + weight * inferByBruteForce(after, getFindings(i)).logEvidence,
          0,
        );
        expect(log).toBeCloseTo(learned.curve.at(-1).logLikelihood, 3);
      },
    ),
    { ...PROPERTY_OPTIONS, numRuns: 200 },
  );
});

test("a latent node is recovered from blank or uniform tables, in the same way for the same seed", () => {
  const createSpec = (root, rows) => ({
    H: ["h k", "", root],
    X: ["y n", "H", rows],
    Y: ["y n", "H", rows],
    Z: ["y n", "H", rows],
  });
  const cases = dropColumns(
    simulateCases(createTestNetwork(createSpec([0.3, 0.7], [0.9, 0.1, 0.2, 0.8])), { count: 20_000 }),
    ["H"],
  );
  for (const start of [
    createTestNetwork(createSpec()),
    createTestNetwork(createSpec([0.5, 0.5], [0.5, 0.5, 0.5, 0.5])),
  ]) {
    const learned = learnTables(start, cases);
    const [prior, rows] = getLearnedCells(start, learned);
    expect(Math.min(...prior)).toBeCloseTo(0.3, 1);
    expect(Math.abs(rows[0] - rows[2])).toBeCloseTo(0.7, 1);
    expect(learned.remarks.join()).toMatch(/Never observed.*: H/);
    expect(learnTables(start, cases)).toEqual(learned);
    expect(learnTables(start, cases, { seed: 2 }).curve[0]).not.toEqual(learned.curve[0]);
  }
});

const certain = createTestNetwork({ A: ["a b", "", [0.5, 0.5]], B: ["y n", "A", [1, 0, 1, 0]] });
const contrary = createTestCases(
  ["A", "B"],
  [
    [0, 0],
    [MISSING, 1],
  ],
);

test("a case that contradicts a zero overrides it, with a warning", () => {
  const learned = learnTables(certain, contrary, { rows: [5, 6] });
  expect(learned.remarks.join()).toContain("make 1 case (row 6) impossible. Their zeros give way");
  expect(inferByBruteForce(withLearnedTables(certain, learned), createFindingReader(certain, contrary)(1)).status).toBe(
    "answered",
  );
});

test("a deterministic node is kept, and a case against it is left out", () => {
  const [, b] = certain.nodes;
  const network = replaceNodes(certain, [{ ...b, definition: { ...b.definition, isDeterministic: true } }]);
  const learned = learnTables(network, contrary, { priorWeight: 0 });
  expect(getLearnedCells(network, learned)).toEqual([
    [1, 0],
    [1, 0, 1, 0],
  ]);
  expect(learned.weight).toBe(1);
  expect(learned.remarks.join()).toMatch(/1 case \(case 2\) impossible, which learning leaves out.*definitions: B/);
});

test("a decision conditions its children and is itself kept, as a utility is", () => {
  const [a, b] = createTestNetwork({ A: ["a b"], B: ["y n", "A"] }).nodes;
  const utility = {
    id: "U",
    name: "U",
    kind: "utility",
    states: [],
    parents: ["B"],
    definition: { type: "table", cells: [1, 0] },
  };
  const network = { nodes: [{ ...a, kind: "decision", definition: undefined }, b, utility], findings: [], notes: [] };
  const { changes, remarks } = learnTables(network, complete);
  expect(changes.map(({ node, table }) => [node, table.cells])).toEqual([["B", [0.75, 0.25, 1, 0]]]);
  expect(remarks).toEqual(["Decision and utility nodes are kept: A and U."]);
});

test("the causes of a noisy-OR with 30 parents are learned through it, and it is kept", () => {
  const causes = Array.from({ length: 30 }, (_, i) => `C${i}`);
  const plain = createTestNetwork({
    ...Object.fromEntries(causes.map((name) => [name, ["y n", "", [0.5, 0.5]]])),
    E: ["y n", causes.join(" "), []],
  });
  const definition = {
    type: "noisy-max",
    ranking: ["n", "y"],
    effects: causes.map(() => [
      [1, 0],
      [0, 1],
    ]),
    leak: [0, 1],
  };
  const network = replaceNodes(plain, [{ ...plain.nodes[30], definition }]);
  // With every other cause absent, the effect shows the first one.
  const rows = [0, 1].map((effect) => [...causes.slice(1).map(() => 1), effect]);
  const learned = learnTables(network, createTestCases([...causes.slice(1), "E"], rows, [1, 3]), { priorWeight: 0 });
  const { nodes } = withLearnedTables(network, learned);
  expect(maxAbsoluteDifference(nodes[0].definition.cells, [0.25, 0.75])).toBeLessThan(1e-12);
  expect(nodes[30].definition).toBe(definition);
  expect(learned.remarks).toEqual([
    expect.stringMatching(/meanings: C0\.$/),
    expect.stringMatching(/definitions: E\.$/),
  ]);
  expect(simulateCases(network, { count: 2 }).states).toHaveLength(62);
});

test("EM converges from a subnormal entry", () => {
  const network = createTestNetwork({ A: ["a b", "", [0.5, 0.5]], B: ["y n", "A", [Number.MIN_VALUE, 1, 0.5, 0.5]] });
  const learned = learnTables(
    network,
    createTestCases(
      ["A", "B"],
      [
        [0, 0],
        [MISSING, 1],
      ],
    ),
  );
  expect(learned.hasConverged).toBe(true);
  expect(learned.curve.at(-1).objective).toBeLessThan(0);
});
