import fc from "fast-check";
import { expect, test } from "vitest";
import { createTestCases } from "../../dataset/cases/cases.fixture.ts";
import { withLearnedTables } from "../../dataset/learning-result.ts";
import { writeNative } from "../../formats/native/native-writer.ts";
import { parseNetwork } from "../../formats/parse.ts";
import { arbitraryChanceNetwork, PROPERTY_OPTIONS } from "../../inference/arbitraries.fixture.ts";
import { maxAbsoluteDifference } from "../../inference/brute-force.fixture.ts";
import { cellValue } from "../../network/cell.ts";
import { setExperience } from "../../network/experience/experience-edits.ts";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { simulateCases } from "../batch/simulate.ts";
import { learnTables } from "./learn.ts";

const learn = (network, cases, options) => withLearnedTables(network, learnTables(network, cases, options));
const getCells = ({ nodes }) =>
  nodes.flatMap(({ definition }) => definition.cells.map((cell) => (cell === null ? -1 : cellValue(cell))));
const getExperience = ({ nodes }) => nodes.map(({ definition }) => definition.experience);
const pond = createTestNetwork({ Frogs: ["present absent", "", [0.5, 0.5]] });
const createRows = (present, absent) => [...Array(present).fill([0]), ...Array(absent).fill([1])];
const createCases = (present, absent, id = "Frogs") => createTestCases([id], createRows(present, absent));

test("learning from two complete datasets in turn equals learning from both", () => {
  const inputs = arbitraryChanceNetwork({ blanks: true, maxNodes: 5 }).chain((network) => {
    const row = fc.tuple(...network.nodes.map(({ states }) => fc.nat(states.length - 1)));
    const rows = fc.array(row, { minLength: 1, maxLength: 12 });
    return fc.tuple(fc.constant(network), rows, rows, fc.constantFrom(undefined, 0, 2.5));
  });
  fc.assert(
    fc.property(inputs, ([network, first, second, priorWeight]) => {
      fc.pre(String(first) !== String(second));
      const ids = network.nodes.map(({ id }) => id);
      const actual = learn(learn(network, createTestCases(ids, first), { priorWeight }), createTestCases(ids, second));
      const expected = learn(network, createTestCases(ids, [...first, ...second]), { priorWeight });
      expect(maxAbsoluteDifference(getCells(actual), getCells(expected))).toBeLessThan(1e-12);
      expect(getExperience(actual)).toEqual(getExperience(expected));
    }),
    { ...PROPERTY_OPTIONS, numRuns: 200 },
  );
});

test("10 more cases add to 1,000, unless a prior weight overrides the experience", () => {
  const learned = learn(pond, createCases(800, 200));
  expect(getCells(learn(learned, createCases(1, 9)))[0]).toBeCloseTo(801.5 / 1011, 12);
  const overridden = learn(learned, createCases(1, 9), { priorWeight: 1 });
  expect(getCells(overridden)[0]).toBeCloseTo(0.164, 3);
  expect(getExperience(overridden)).toEqual([[11]]);
});

test("experience grows where the probabilities do not move", () => {
  expect(getExperience(learn(pond, createCases(5, 5)))).toEqual([[11]]);
});

test("the same cases count once, also after a reload with other names and in another order", () => {
  const text = writeNative(learn(pond, createCases(80, 20)))
    .replace("Frogs", "Toads")
    .replace("present", "seen");
  const { network } = parseNetwork(text, "pond.bayes.json");
  const cases = createTestCases([network.nodes[0].id], createRows(80, 20).reverse());
  const repeated = learnTables(network, cases);
  expect(repeated).toMatchObject({ changes: [], isRepeated: true, remarks: [expect.stringContaining("only once")] });
  expect(getExperience(learn(network, cases, { countAgain: true }))).toEqual([[201]]);
  expect(getExperience(learn(network, createCases(20, 80, network.nodes[0].id)))).toEqual([[201]]);
});

test("a file with appended rows adds only those", () => {
  const extended = createTestCases(["Frogs"], [...createRows(80, 20), ...createRows(1, 9)]);
  const learned = learn(learn(pond, createCases(80, 20)), extended);
  expect(getExperience(learned)).toEqual([[111]]);
  expect(getCells(learned)[0]).toBeCloseTo(81.5 / 111, 12);
});

test("cases are not counted twice after other cases, or after an edit", () => {
  const first = learn(pond, createCases(80, 20));
  const repeated = learnTables(learn(first, createCases(1, 9)), createCases(80, 20));
  expect(repeated).toMatchObject({ changes: [], remarks: [expect.stringContaining("count these cases already")] });
  const edited = setExperience(first, first.nodes[0], [0], 500);
  expect(getExperience(learn(edited, createCases(80, 20)))).toEqual([[101]]);
});

test("one column of 60,000 cases is learned on a chain of 1,000 nodes", () => {
  const lines = Array.from({ length: 1000 }, (_, i) => [
    `N${i}`,
    i ? ["y n", `N${i - 1}`, [0.9, 0.1, 0.1, 0.9]] : ["y n", "", [0.5, 0.5]],
  ]);
  const learned = learnTables(createTestNetwork(Object.fromEntries(lines)), createCases(45_000, 15_000, "N999"), {
    maxIterations: 20,
  });
  expect(learned.curve.at(-1).logLikelihood / 60_000).toBeCloseTo(0.75 * Math.log(0.75) + 0.25 * Math.log(0.25), 3);
});

test("repeating EM on the same incomplete cases changes nothing", () => {
  const network = createTestNetwork({ A: ["a b", "", ["1/3", "2/3"]], B: ["y n", "A", [0.9, 0.1, 0.2, 0.8]] });
  const cases = simulateCases(network, { count: 200, missing: 0.3 });
  expect(learnTables(learn(network, cases), cases).changes).toEqual([]);
});

test("an uncertain value is divided among the states that it allows", () => {
  const network = createTestNetwork({ A: ["a b c"] });
  const likelihoods = new Map([[3, [{ node: "A", kind: "likelihood", weights: { a: 1, b: 1, c: 0 } }]]]);
  const cases = { ...createTestCases(["A"], [[0], [1], [2], [-1]], [3, 1, 2, 4]), likelihoods };
  const learned = learn(network, cases);
  expect(maxAbsoluteDifference(getCells(learned), [0.6, 0.2, 0.2])).toBeLessThan(1e-6);
  expect(getExperience(learned)).toEqual([[10]]);
});
