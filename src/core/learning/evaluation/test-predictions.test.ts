import { expect, test } from "vitest";
import { createTestCases } from "../../dataset/cases/cases.fixture.ts";
import { MISSING } from "../../dataset/cases/cases.ts";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { testPredictions } from "./test-predictions.ts";

const network = createTestNetwork({ X: ["a b c", "", [0.5, 0.5, 0]], T: ["y n", "X", [0.8, 0.2, 0.3, 0.7, 0.5, 0.5]] });
const cases = createTestCases(
  ["X", "T"],
  [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
    [0, MISSING],
    [2, 0],
  ],
  [3, 1, 2, 4, 5, 6],
);

test("scores weighted cases with the outcome withheld, and counts those that it cannot score", () => {
  const result = testPredictions({ ...network, findings: [{ node: "T", kind: "observed", state: "y" }] }, cases, "T");
  expect(result.confusion).toEqual([
    [3, 2],
    [1, 4],
  ]);
  expect(result.unscored).toEqual({ noOutcome: 5, impossible: 6, unanswered: 0 });
  expect(result.errorRate).toBeCloseTo(0.3, 12);
  expect(result.logLoss).toBeCloseTo(-Math.log(0.8 ** 3 * 0.2 * 0.3 ** 2 * 0.7 ** 4) / 10, 12);
  expect(result.brier).toBeCloseTo((2 * (3 * 0.04 + 0.64 + 2 * 0.49 + 4 * 0.09)) / 10, 12);
  expect(result.baseline).toEqual({ errorRate: 0.5, logLoss: Math.LN2, brier: 0.5 });
  const { calibration, roc, area } = result.states[0];
  expect(calibration.map(({ frequency }) => frequency)).toEqual([2 / 6, 3 / 4]);
  expect(roc[1]).toEqual({ x: 0.2, y: 0.6 });
  // Of 25 pairs, 12 are in the right order and 11 tie.
  expect(area).toBeCloseTo(17.5 / 25, 12);
});

test("with every other column withheld, all cases tie", () => {
  expect(testPredictions(network, cases, "T", ["X"]).states[0].area).toBe(0.5);
});

test("an outcome that was ruled out makes the log loss infinite", () => {
  expect(testPredictions(network, cases, "X")).toMatchObject({ logLoss: Infinity, ruledOut: 6 });
});
