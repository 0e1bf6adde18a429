import fc from "fast-check";
import { expect, test } from "vitest";
import { addArbitraryCases, createTestCases } from "../../dataset/cases/cases.fixture.ts";
import { createFindingReader, MISSING } from "../../dataset/cases/cases.ts";
import { arbitraryChanceNetwork, PROPERTY_OPTIONS } from "../../inference/arbitraries.fixture.ts";
import {
  enumerateWeightedConfigurations,
  inferByBruteForce,
  maxAbsoluteDifference,
} from "../../inference/brute-force.fixture.ts";
import { getAncestralNetwork } from "../../network/links.ts";
import { createTestNetwork, meatTest } from "../../network/network.fixture.ts";
import { getNodeIndices } from "../../network/network.ts";
import { getNormalisedCpt } from "../../network/table.ts";
import { caseRunner } from "./case-runner.ts";
import { CaseCounter } from "./expected-counts.ts";
import { simulateCases } from "./simulate.ts";

test("each case gets the beliefs of brute force, or is marked impossible", () => {
  fc.assert(
    fc.property(addArbitraryCases(arbitraryChanceNetwork()), fc.boolean(), ([network, cases], isAll) => {
      const targets = isAll ? network.nodes : network.nodes.slice(0, 1);
      const runCase = caseRunner(network, cases, targets);
      for (const index of cases.sheetIndices) {
        const expected = inferByBruteForce(network, createFindingReader(network, cases)(index));
        const { status, numbers } = runCase(index);
        expect(status).toBe(expected.status);
        const width = targets.flatMap(({ states }) => states).length;
        if (status === "answered")
          expect(maxAbsoluteDifference(numbers, expected.beliefs.slice(0, width))).toBeLessThan(1e-12);
      }
    }),
    PROPERTY_OPTIONS,
  );
});

test("a stored finding holds for every case, unless its node has a column", () => {
  const network = { ...meatTest, findings: [{ node: "Test", kind: "observed", state: "Positive" }] };
  const getBelief = (column) =>
    caseRunner(network, createTestCases([column], [[MISSING]]), network.nodes)(0).numbers[0];
  expect(getBelief("Meat")).toBeCloseTo(0.4594, 4);
  expect(getBelief("Test")).toBeCloseTo(0.0017, 12);
});

test("a case that needs an incomplete row is marked, and the others are answered", () => {
  const network = createTestNetwork({ A: ["a b", "", [0.5, 0.5]], B: ["y n", "A", [0.2, 0.8, null, null]] });
  const runCase = caseRunner(network, createTestCases(["A"], [[0], [1]]), [network.nodes[1]]);
  expect([...runCase(0).numbers]).toEqual([0.2, 0.8]);
  expect(runCase(1)).toMatchObject({ status: "unanswered", remark: "needs probabilities of B" });
});

test.each([
  ["component elimination", { maxWork: 1e6 }],
  ["the junction tree", { maxWork: -1 }],
  ["both, barren nodes too", { maxWork: 8, countsBarren: true }],
])("expected counts by %s are those of brute force", (_, options) => {
  fc.assert(
    fc.property(addArbitraryCases(arbitraryChanceNetwork()), ([network, cases]) => {
      const { nodes } = network;
      const indices = getNodeIndices(network);
      const cardinalities = nodes.map(({ states }) => states.length);
      const scopes = nodes.map(({ id, parents }) => [...parents, id].map((each) => indices.get(each)));
      const counter = new CaseCounter(cardinalities, scopes, options);
      const tables = Float64Array.from(nodes.flatMap((node) => [...getNormalisedCpt(node).values]));
      const states = new Int16Array(nodes.length * cases.sheetIndices.length).fill(MISSING);
      const expected = { counts: tables.map(() => 0), logLikelihood: 0, impossible: [] };
      for (const [index, weight] of cases.weights.entries()) {
        const findings = createFindingReader(network, cases)(index);
        for (const { node, state } of findings)
          states[index * nodes.length + indices.get(node)] = Number(state.slice(1));
        const worlds = enumerateWeightedConfigurations(network, findings);
        const total = worlds.reduce((sum, world) => sum + world.weight, 0);
        if (total === 0) {
          expected.impossible.push(index);
          continue;
        }
        expected.logLikelihood += weight * Math.log(total);
        const counted = options.countsBarren
          ? network
          : getAncestralNetwork(
              network,
              findings.map(({ node }) => node),
            );
        for (const table of counted.nodes.map(({ id }) => indices.get(id))) {
          for (const world of worlds) {
            const cell = scopes[table].reduce(
              (offset, variable) => offset * cardinalities[variable] + world.states[variable],
              0,
            );
            expected.counts[counter.starts[table] + cell] += (weight * world.weight) / total;
          }
        }
      }
      const actual = counter.computeExpectation(tables, { states, weights: cases.weights });
      expect(actual.impossible).toEqual(expected.impossible);
      expect(actual.logLikelihood).toBeCloseTo(expected.logLikelihood, 10);
      expect(maxAbsoluteDifference(actual.counts, expected.counts)).toBeLessThan(1e-11);
    }),
    PROPERTY_OPTIONS,
  );
});

test("simulated cases follow the tables, the missing fraction and the seed", () => {
  const network = createTestNetwork({ B: ["y n", "A", [0.9, 0.1, 0, 1]], A: ["a b", "", [0.3, 0.7]] });
  const options = { count: 40_000, missing: 0.25, seed: 7 };
  const { states, sheetIndices: places } = simulateCases(network, options);
  const getFrequency = (b, a) =>
    places.filter((i) => states[2 * i] === b && states[2 * i + 1] === a).length / options.count;
  expect(getFrequency(0, 0)).toBeCloseTo(0.27 * 0.75 ** 2, 2);
  expect(getFrequency(MISSING, 1)).toBeCloseTo(0.7 * 0.75 * 0.25, 2);
  expect(getFrequency(0, 1)).toBe(0);
  const getFirstCases = (seed) => simulateCases(network, { ...options, count: 100, seed }).states;
  expect(getFirstCases(7)).toEqual(states.slice(0, 200));
  expect(getFirstCases(8)).not.toEqual(getFirstCases(7));
  expect(() => simulateCases(createTestNetwork({ A: ["a b"] }), options)).toThrow("Fill in the probabilities of A");
});
