import fc from "fast-check";
import { expect, test } from "vitest";
import { ALL_KINDS, arbitraryProblem, PROPERTY_OPTIONS } from "../../inference/arbitraries.fixture.ts";
import { inferByBruteForce, maxAbsoluteDifference } from "../../inference/brute-force.fixture.ts";
import { createTestNetwork, meatTest } from "../../network/network.fixture.ts";
import { allocateIcons, choosePopulation, formatFrequency, frequencyTree, POPULATIONS, sumCounts } from "./counts.ts";
import { crossTable } from "./cross-table.ts";

const getLeafCounts = (branches) => branches.flatMap((branch) => [branch.withFinding, branch.withoutFinding]);
const positive = { node: "Test", state: "Positive" };

test("the Meat Test has 170 infected and 200 clean among the positive", () => {
  const table = crossTable(meatTest, [], "Meat", positive);
  const counts = getLeafCounts(frequencyTree(table, 0, choosePopulation(table, 0)));
  expect(counts.map(formatFrequency)).toEqual(["170", "<1", "200", "99,630"]);
  expect(allocateIcons([counts[0], counts[2]], 500)).toMatchObject({
    casesEach: 1,
    runs: [{ icons: 170 }, { icons: 200 }],
  });
  expect(allocateIcons(counts, 1000).runs.map((run) => (run.isPartial ? "part" : run.icons))).toEqual([
    2,
    "part",
    2,
    996,
  ]);
});

test("the table agrees with brute force under findings of every kind, and is zero only where that is", () => {
  const checkProperty = ([network, findings]) => {
    const [cause, effect] = network.nodes;
    const expected = inferByBruteForce(network, findings, 200);
    if (!effect || expected.status !== "answered") return;
    const [first, ...rest] = effect.states.map(({ id }) => ({ node: effect.id, state: id }));
    const exact = cause.states.flatMap(({ id }) => {
      const getJointProbability = (event) => expected.probability([{ node: cause.id, state: id }, event]);
      return [getJointProbability(first), rest.reduce((sum, event) => sum + getJointProbability(event), 0)];
    });
    const cells = crossTable(network, findings, cause.id, first).rows.flat();
    expect(maxAbsoluteDifference(cells, exact)).toBeLessThan(1e-8);
    expect(cells.map(Boolean)).toEqual(exact.map(Boolean));
  };
  fc.assert(fc.property(arbitraryProblem({ maxNodes: 5 }, ALL_KINDS, 3), checkProperty), PROPERTY_OPTIONS);
});

test("counts add up, stay within one of the exact value, and show nothing possible as none", () => {
  const weight = fc.oneof(fc.constant(0), fc.integer({ min: -40, max: 0 }).map(Math.exp));
  const weights = fc
    .array(fc.tuple(weight, weight), { minLength: 1, maxLength: 12 })
    .filter((all) => all.flat().some(Boolean));
  const checkProperty = (unscaled, pick, population) => {
    const sum = unscaled.flat().reduce((a, b) => a + b);
    const state = pick % unscaled.length;
    const branches = frequencyTree({ rows: unscaled.map((row) => row.map((each) => each / sum)) }, state, population);
    expect(branches.flatMap(({ states }) => states).sort()).toEqual([...unscaled.keys()].sort());
    expect(branches.map(({ states }) => states)).toContainEqual([state]);
    const counts = getLeafCounts(branches);
    expect(sumCounts(counts).cases).toBe(population);
    const { runs, casesEach } = allocateIcons(counts, 1000);
    expect(casesEach * runs.reduce((icons, run) => icons + run.icons, 0)).toBe(population);
    for (const [i, count] of counts.entries()) {
      expect(Math.abs(count.cases - count.probability * population)).toBeLessThan(1.001);
      expect(formatFrequency(count) === "0").toBe(count.probability === 0);
      expect(runs[i].icons > 0 || runs[i].isPartial).toBe(count.probability > 0);
    }
  };
  fc.assert(fc.property(weights, fc.nat(), fc.constantFrom(...POPULATIONS), checkProperty), PROPERTY_OPTIONS);
});

test("the population grows for a rare cause", () => {
  const rare = createTestNetwork({
    Meat: ["Infected Clean", "", [2e-7, 1 - 2e-7]],
    Test: ["Positive Negative", "Meat", [0.9, 0.1, 0.1, 0.9]],
  });
  expect(choosePopulation(crossTable(rare, [], "Meat", positive), 0)).toBe(1e8);
});

test("incomplete rows are named", () => {
  const draft = createTestNetwork({
    Meat: ["Infected Clean", "", [0.5, 0.5]],
    Test: ["Positive Negative", "Meat", [1, 0, null, null]],
  });
  expect(crossTable(draft, [], "Meat", positive)).toEqual({ status: "needs", row: { node: "Test", row: 1 } });
});
