import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  ALL_KINDS,
  arbitraryNodeState,
  arbitraryProblem,
  PROPERTY_OPTIONS,
  UNFIXED_KINDS,
} from "../../inference/arbitraries.fixture.ts";
import { inferByBruteForce, maxAbsoluteDifference } from "../../inference/brute-force.fixture.ts";
import { Engine } from "../../inference/engine.ts";
import { addArbitraryNoisyMax } from "../../inference/mpe/noisy.fixture.ts";
import { createTestNetwork, meatTest } from "../../network/network.fixture.ts";
import { getNode, replaceNodes } from "../../network/network.ts";
import { countParameterRows, getParameterValue, setParameter } from "../../network/parameter.ts";
import { sensitivityToFindings, sensitivityToParameters } from "./by-name.ts";
import { computeSensitivityToFindings } from "./mutual-information.ts";
import { evaluateBelief, evaluateSlope, interpolateBeliefs } from "./sensitivity-function.ts";
import { computeSensitivityFunction, computeTornado } from "./tornado.ts";

const arbitraryQueries = (kinds, options = { maxNodes: 5 }) =>
  addArbitraryNoisyMax(arbitraryProblem(options, kinds, 3)).chain(([network, findings]) =>
    fc.tuple(fc.constant(network), fc.constant(findings), arbitraryNodeState(network)),
  );

const listParameters = (network) =>
  network.nodes.flatMap((node) =>
    Array.from({ length: node.states.length > 1 ? countParameterRows(node) : 0 }, (_, row) =>
      node.states.map((_, column) => ({ node: node.id, row, column })),
    ).flat(),
  );

const positive = { evidence: { Test: "Positive" } };

describe("sensitivity to findings", () => {
  it("agrees with the joint distribution under all five kinds of finding", () => {
    fc.assert(
      fc.property(arbitraryQueries(ALL_KINDS), ([network, findings, { node: target }]) => {
        const expected = inferByBruteForce(network, findings);
        fc.pre(expected.status !== "unfitted");
        const result = computeSensitivityToFindings(network, findings, target);
        if (expected.status === "impossible") return void expect(result.status).toMatch(/impossible|unfittable/);
        const getEvents = (node) => getNode(network, node).states.map(({ id }) => ({ node, state: id }));
        const entropy = (events) => -events.map(expected.probability).reduce((h, p) => h + (p && p * Math.log2(p)), 0);
        const getMarginalEntropy = (node) => entropy(getEvents(node).map((event) => [event]));
        expect(result.entropy).toBeCloseTo(getMarginalEntropy(target), 8);
        expect(result.entries).toHaveLength(network.nodes.length - 1);
        for (const { node, mutualInformation, ranges } of result.entries) {
          const pairs = getEvents(node).flatMap((x) => getEvents(target).map((t) => [x, t]));
          expect(mutualInformation).toBeCloseTo(
            getMarginalEntropy(node) + getMarginalEntropy(target) - entropy(pairs),
            8,
          );
          const after = getEvents(node)
            .filter((x) => expected.probability([x]) > 0)
            .map((x) => expected.probability([x, getEvents(target)[0]]) / expected.probability([x]));
          expect(ranges[0][0]).toBeCloseTo(Math.min(...after), 7);
          expect(ranges[0][1]).toBeCloseTo(Math.max(...after), 7);
        }
      }),
      PROPERTY_OPTIONS,
    );
  });

  it("gives the variance of the expected value for a numeric target", () => {
    const plain = createTestNetwork({ Y: ["low high", "", [0.5, 0.5]], X: ["a b", "Y", [0.9, 0.1, 0.1, 0.9]] });
    const [y] = plain.nodes;
    const network = replaceNodes(plain, [{ ...y, states: y.states.map((state, i) => ({ ...state, value: 10 * i })) }]);
    const { variance, findings } = sensitivityToFindings(network, "Y");
    expect(variance).toBe(25);
    expect(findings.X.varianceReduction).toBeCloseTo(16, 12);
  });

  it("leaves out only the nodes that need incomplete rows", () => {
    const network = createTestNetwork({ A: ["y n", "", [0.3, 0.7]], B: ["y n", "A", [1, 0, 0, 1]], C: ["y n", "A"] });
    expect(sensitivityToFindings(network, "A").findings).toMatchObject({
      B: { share: expect.closeTo(1, 12) },
      C: null,
    });
    expect(() => sensitivityToFindings(network, "C")).toThrow("probabilities of C that are not filled in");
  });
});

describe("sensitivity to table entries", () => {
  it("gives the curve and slope that editing the entry gives, zeros and ones included", () => {
    fc.assert(
      fc.property(arbitraryQueries(ALL_KINDS), fc.nat(), ([network, findings, target], choice) => {
        const entries = listParameters(network);
        const status = inferByBruteForce(network, findings, 200).status;
        fc.pre(entries.length > 0 && status !== "unfitted");
        for (const entry of [0, 1, 2].map((i) => entries[(choice + 7 * i) % entries.length])) {
          const result = computeSensitivityFunction(network, findings, target, entry);
          if (result.status === "unsupported")
            return void expect(findings.filter(({ kind }) => kind === "fixed").length).toBeGreaterThan(1);
          if (status === "impossible") return void expect(result.status).toMatch(/impossible|unfittable/);
          const getExpected = (value) =>
            inferByBruteForce(setParameter(network, entry, value), findings, 200).probability?.([target]);
          for (const value of [0, 0.3, 1, getParameterValue(network, entry)]) {
            const expected = getExpected(value);
            if (expected !== undefined) expect(evaluateBelief(result.curve, value)).toBeCloseTo(expected, 9);
          }
          expect(evaluateSlope(result.curve, 0.3)).toBeCloseTo(
            (getExpected(0.30001) - getExpected(0.29999)) / 0.00002,
            5,
          );
        }
      }),
      PROPERTY_OPTIONS,
    );
  });

  it("gives every bar for any value from the answers at 0 and 1", () => {
    fc.assert(
      fc.property(arbitraryQueries(UNFIXED_KINDS), fc.nat(), ([network, findings], choice) => {
        const entries = listParameters(network);
        fc.pre(entries.length > 0);
        const at = (value) =>
          new Engine(setParameter(network, entries[choice % entries.length], value)).infer(findings);
        const [mixed, direct] = [interpolateBeliefs(at(0), at(1))(0.3), at(0.3)];
        expect(mixed.status).toBe(direct.status);
        if (direct.status === "answered")
          expect(maxAbsoluteDifference(mixed.beliefs, direct.beliefs)).toBeLessThan(1e-12);
      }),
      { ...PROPERTY_OPTIONS, numRuns: 100 },
    );
  });

  it("misses no entry that moves the belief, and ranks the widest first", () => {
    fc.assert(
      fc.property(arbitraryQueries(["observed", "likelihood"], { maxNodes: 4 }), ([network, findings, target]) => {
        const result = computeTornado(network, findings, target, { count: 1000 });
        fc.pre(result.status === "answered");
        const swings = result.bars.map(({ beliefs }) => Math.abs(beliefs[1] - beliefs[0]));
        expect(swings.every((swing, i) => i === 0 || swing <= swings[i - 1] + 1e-7)).toBe(true);
        for (const entry of listParameters(network)) {
          const value = getParameterValue(network, entry);
          const [low, high] = [Math.max(value - 0.1, 0), Math.min(value + 0.1, 1)].map((each) =>
            inferByBruteForce(setParameter(network, entry, each), findings).probability?.([target]),
          );
          const swing = Math.abs(high - low);
          if (swing > 1e-9) expect(swings.some((each) => Math.abs(each - swing) < 1e-9)).toBe(true);
        }
      }),
      { ...PROPERTY_OPTIONS, numRuns: 100 },
    );
  });

  it("finds that the Meat Test is most sensitive to the infection and false positive rates", () => {
    const { belief, entries } = sensitivityToParameters(meatTest, "Meat", "Infected", positive);
    expect(belief).toBeCloseTo(0.4593848153362937, 14);
    expect(entries.map(({ label }) => label)).toEqual([
      "P(Test = Positive | Meat = Clean)",
      "P(Meat = Infected)",
      "P(Test = Positive | Meat = Infected)",
    ]);
    expect(entries[1].beliefAt(1 / 600)).toBeCloseTo(499 / 1098, 14);
  });

  it("does not underflow with two thousand findings", () => {
    const tests = Array.from({ length: 2000 }, (_, i) => [`T${i}`, ["y n", "D", [0.9, 0.1, 0.1, 0.9]]]);
    const network = createTestNetwork({ D: ["y n", "", [0.3, 0.7]], ...Object.fromEntries(tests) });
    const evidence = Object.fromEntries(tests.map(([name], i) => [name, i < 1000 ? "y" : "n"]));
    const { belief, entries } = sensitivityToParameters(network, "D", "y", { evidence }, { within: "D" });
    expect(belief).toBeCloseTo(0.3, 10);
    expect(entries[0].slope).toBeCloseTo(1, 9);
  });

  it("asks for an incomplete row that varying a zero would reach, but not one that a finding excludes", () => {
    const network = createTestNetwork({ A: ["y n", "", [1, 0]], B: ["y n", "A", [0.2, 0.8, null, null]] });
    expect(() => sensitivityToParameters(network, "B", "y")).toThrow("probabilities of B");
    expect(sensitivityToParameters(network, "B", "y", { evidence: { A: "y" } }).total).toBe(1);
  });
});
