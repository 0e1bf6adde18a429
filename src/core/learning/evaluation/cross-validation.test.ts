import { expect, test } from "vitest";
import { createTestCases } from "../../dataset/cases/cases.fixture.ts";
import { withLearnedTables } from "../../dataset/learning-result.ts";
import { writeNative } from "../../formats/native/native-writer.ts";
import { parseNetwork } from "../../formats/parse.ts";
import { setExperience } from "../../network/experience/experience-edits.ts";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { simulateCases } from "../batch/simulate.ts";
import { learnTables } from "../parameters/learn.ts";
import { crossValidate, testPredictions } from "./test-predictions.ts";

const causes = Array.from({ length: 10 }, (_, i) => `X${i}`);
const noise = createTestNetwork({
  ...Object.fromEntries(causes.map((name) => [name, ["y n", "", [0.5, 0.5]]])),
  Y: ["y n", causes.join(" "), Array(2048).fill(0.5)],
});
const noiseCases = simulateCases(noise, { count: 150, seed: 3 });
const trained = withLearnedTables(noise, learnTables(noise, noiseCases));

test("150 rows of noise score about chance on the network that was learned from them", () => {
  const result = testPredictions(trained, noiseCases, "Y");
  expect(result).toMatchObject({ method: "cross-validation", foldCount: 10, weight: 150, remarks: [] });
  expect(Math.abs(result.errorRate - 0.5)).toBeLessThan(0.12);
  expect(result.logLoss).toBe(crossValidate(noise, noiseCases, "Y").logLoss);
  const direct = testPredictions(trained, noiseCases, "Y", [], undefined, { method: "direct" });
  expect(direct.errorRate).toBeLessThan(0.1);
  expect(direct.remarks[0]).toContain("optimistic");
  expect(testPredictions(trained, simulateCases(noise, { count: 150, seed: 4 }), "Y").method).toBe("direct");
});

test("nothing leaks after a reload with a rename, an edit, or learning twice", () => {
  const expected = crossValidate(noise, noiseCases, "Y").logLoss;
  const { network } = parseNetwork(writeNative(trained).replaceAll("X3", "Rain"), "noise.bayes.json");
  const nodes = network.nodes.map(({ id }) => id);
  expect(testPredictions(network, { ...noiseCases, nodes }, nodes[10]).logLoss).toBeCloseTo(expected, 12);
  const twice = withLearnedTables(trained, learnTables(trained, noiseCases, { countAgain: true }));
  for (const each of [setExperience(trained, trained.nodes[10], [0], 1000), twice]) {
    const result = testPredictions(each, noiseCases, "Y");
    expect(result.remarks[0]).toContain("from uniform rows");
    expect(Math.abs(result.errorRate - 0.5)).toBeLessThan(0.12);
  }
});

const pair = createTestNetwork({ A: ["a b", "", [0.5, 0.5]], B: ["y n", "A", [0.7, 0.3, 0.4, 0.6]] });
const counts = [6, 2, 3, 5];
const aggregated = createTestCases(
  ["A", "B"],
  [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ],
  counts,
);

test("leave-one-out on weighted rows matches its closed form", () => {
  const prior = [0.7, 0.3, 0.4, 0.6];
  const losses = counts.map((count, cell) => -count * Math.log((count - 1 + 4 * prior[cell]) / (8 - 1 + 4)));
  const result = crossValidate(pair, aggregated, "B", { foldCount: 16, priorWeight: 4 });
  expect(result.logLoss).toBeCloseTo(losses.reduce((a, b) => a + b) / 16, 12);
  expect(result.errorRate).toBe(5 / 16);
});

test("the folds depend on the seed alone, and their number is checked", () => {
  const run = (options) => crossValidate(pair, aggregated, "B", { foldCount: 3, ...options }).logLoss;
  expect(run({ seed: 5 })).toBe(run({ seed: 5 }));
  expect(new Set([1, 2, 3, 4].map((seed) => run({ seed }))).size).toBeGreaterThan(1);
  for (const foldCount of [1, 17]) expect(() => run({ foldCount })).toThrow("from 2 to 16");
});

test("without a learning record, experience that equals the counts identifies the cases", () => {
  const exported = { ...trained, nodes: trained.nodes.map(({ learning, ...node }) => node) };
  const result = testPredictions(exported, noiseCases, "Y");
  expect(result.logLoss).toBeCloseTo(crossValidate(noise, noiseCases, "Y").logLoss, 12);
  expect(learnTables(exported, noiseCases).remarks[0]).toContain("count twice");
  expect(testPredictions(exported, simulateCases(noise, { count: 150, seed: 4 }), "Y").method).toBe("direct");
});
