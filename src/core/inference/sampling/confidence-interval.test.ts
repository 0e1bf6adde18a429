import { expect, test } from "vitest";
import { createTestNetwork, meatTest } from "../../network/network.fixture.ts";
import { inferByBruteForce } from "../brute-force.fixture.ts";
import { generateGrid } from "../generated.fixture.ts";
import { computeLowerLimit } from "./confidence-interval.ts";
import { createQueryAccumulator, estimateQuery } from "./query-accumulator.ts";

const SEEDS = 1000;
const observed = (node, state) => ({ node, kind: "observed", state });
const createCoin = (p) => createTestNetwork({ A: ["y n", "", [p, 1 - p]] });
const createSymptom = (cause) => ["y n", cause, [0.99, 0.01, 0.002, 0.998]];
const twoRareCauses = createTestNetwork({
  A: ["y n", "", [0.01, 0.99]],
  B: ["y n", "", [0.01, 0.99]],
  S: createSymptom("A"),
  T: createSymptom("B"),
});
const bothSymptoms = [observed("S", "y"), observed("T", "y")];
const positive = [observed("Test", "Positive")];
const corners = ["n2", "n5", "n6", "n7", "n8"].map((node) => observed(node, "s0"));

// The last column is the maximum coverage, which is below 1 only for large counts.
test.each([
  ["probability 0.5", "monte-carlo", createCoin(0.5), [], 2000, 0.975],
  ["a small probability", "monte-carlo", createCoin(0.002), [], 1000, 1],
  ["a state that is rarely sampled", "monte-carlo", createCoin(0.0002), [], 1000, 1],
  ["a probability near 1", "monte-carlo", createCoin(0.997), [], 1000, 1],
  ["few accepted samples", "monte-carlo", meatTest, positive, 4000, 1],
  ["a high-weight sample that is often missing", "likelihood-weighting", meatTest, positive, 500, 1],
  ["a few high-weight samples", "likelihood-weighting", meatTest, positive, 5000, 1],
  ["two rare causes, seldom drawn together", "likelihood-weighting", twoRareCauses, bothSymptoms, 2000, 1],
  ["weights from five findings", "likelihood-weighting", generateGrid(3, 3), corners, 5000, 0.975],
])("intervals cover the exact value 19 times in 20: %s", (_, method, network, findings, samples, maxCoverage) => {
  const [{ id, states }] = network.nodes;
  const targets = [{ node: id, state: states[0].id }];
  const exact = inferByBruteForce(network, findings).probability(targets);
  let covered = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const accumulator = createQueryAccumulator(network, { targets, findings }, method, seed);
    accumulator.runTo(samples);
    const [[low, high]] = estimateQuery(accumulator).intervals;
    if (low <= exact && exact <= high) covered++;
  }
  // 2.5 standard errors below 95%.
  expect(covered / SEEDS).toBeGreaterThan(0.932);
  expect(covered / SEEDS).toBeLessThanOrEqual(maxCoverage);
});

test("with equal weights the limits are near Clopper and Pearson's", () => {
  const createUnitWeightSums = (n) => ({ sum: n, squares: n });
  expect(computeLowerLimit(createUnitWeightSums(50), createUnitWeightSums(50), 1)).toBeCloseTo(0.3983, 2);
  expect(computeLowerLimit(createUnitWeightSums(5), createUnitWeightSums(995), 1)).toBeCloseTo(0.001625, 4);
  expect(computeLowerLimit(createUnitWeightSums(1000), createUnitWeightSums(0), 1)).toBeCloseTo(0.025 ** (1 / 1000), 3);
  expect(computeLowerLimit(createUnitWeightSums(0), createUnitWeightSums(10), 1)).toBe(0);
});
