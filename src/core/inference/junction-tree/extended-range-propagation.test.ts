import fc from "fast-check";
import { expect, test } from "vitest";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { arbitraryProblem, PROPERTY_OPTIONS } from "../arbitraries.fixture.ts";
import { inferByBruteForce, maxAbsoluteDifference } from "../brute-force.fixture.ts";
import { Engine } from "../engine.ts";
import { generateNetwork } from "../generated.fixture.ts";

const observed = (node, state) => ({ node: `n${node}`, kind: "observed", state: `s${state}` });
const likelihood = (node, weights) => ({ node, kind: "likelihood", weights });
const range = (from, count) => Array.from({ length: count }, (_, i) => from + i);

const noisyCopy = (error) => (node, row) => (node === 0 ? [0.3, 0.7] : row ? [error, 1 - error] : [1 - error, error]);
const generateStar = (children, error) =>
  generateNetwork(children + 1, 2, (node) => (node ? [0] : []), noisyCopy(error));
const chain = (length, error) => generateNetwork(length, 2, (node) => (node ? [node - 1] : []), noisyCopy(error));

test("1,000 findings strongly for and 1,000 strongly against cancel", () => {
  const engine = new Engine(generateStar(2000, 1e-6));
  const inFavour = range(1, 1000).map((node) => observed(node, 0));
  expect([...engine.infer(inFavour).beliefs.slice(0, 2)]).toEqual([1, Number.MIN_VALUE]);

  const forced = engine.infer([...inFavour, observed(0, 1)]);
  expect([...forced.beliefs.slice(0, 2)]).toEqual([0, 1]);
  expect(forced.logEvidence).toBeCloseTo(Math.log(0.7) + 1000 * Math.log(1e-6), 8);

  const balanced = engine.infer([...inFavour, ...range(1001, 1000).map((node) => observed(node, 1))]);
  expect(balanced.beliefs[0]).toBeCloseTo(0.3, 11);
  expect(balanced.logEvidence).toBeCloseTo(1000 * Math.log(1e-6 * (1 - 1e-6)), 8);
  expect(engine.infer([]).beliefs[0]).toBeCloseTo(0.3, 12);
});

test("a star of 20,000 children", () => {
  const { beliefs } = new Engine(generateStar(20_000, 0.2)).infer(
    range(1, 19_999).map((node) => observed(node, node % 2)),
  );
  expect(beliefs[0]).toBeCloseTo((0.3 * 0.2) / (0.3 * 0.2 + 0.7 * 0.8), 11);
});

test("a chain of 10,000 nodes", () => {
  const engine = new Engine(chain(10_000, 1e-4));
  const kept = (1 + (1 - 2e-4) ** 9999) / 2;
  expect(engine.infer([observed(9999, 0)]).beliefs[0]).toBeCloseTo((0.3 * kept) / (0.3 * kept + 0.7 * (1 - kept)), 11);
  const alternating = engine.infer(range(0, 10_000).map((node) => observed(node, node % 2)));
  expect(alternating.logEvidence).toBeCloseTo(Math.log(0.3) + 9999 * Math.log(1e-4), 6);
});

test("the conflict is found among 2,000 findings", () => {
  const findings = range(1, 2000).map((node) => observed(node, Number(node === 1234)));
  const outcome = new Engine(generateStar(2000, 0)).infer(findings);
  expect(outcome).toMatchObject({ status: "impossible", findings: { length: 2 } });
  expect(outcome.findings).toContain(1233);
});

test("tables whose product is too small for a double still leave their state possible", () => {
  const rare = [1e-200, 1];
  const network = createTestNetwork({
    A: ["y n", "", rare],
    B: ["y n", "A", [...rare, 0, 1]],
    C: ["y n", "A B", [5e-324, 1, 0, 1, 0, 1, 0, 1]],
  });
  const engine = new Engine(network);
  expect(engine.infer([]).beliefs[4]).toBe(Number.MIN_VALUE);
  const { beliefs, logEvidence } = engine.infer([{ node: "C", kind: "observed", state: "y" }]);
  expect([...beliefs]).toEqual([1, 0, 1, 0, 1, 0]);
  expect(logEvidence).toBeCloseTo(2 * Math.log(1e-200) + Math.log(5e-324), 9);
});

test("likelihoods of 1e-300 that cancel change nothing but the evidence", () => {
  fc.assert(
    fc.property(arbitraryProblem(), ([network, findings]) => {
      // Two copies of a node get opposite likelihoods, so that the extreme values propagate through the tree.
      const { id, states } = network.nodes[0];
      const cells = states.flatMap((a) => states.map((b) => Number(a === b)));
      const copy = {
        id: "copy",
        name: "copy",
        kind: "chance",
        states,
        parents: [id],
        definition: { type: "table", cells },
      };
      const copied = { ...network, nodes: [...network.nodes, copy] };
      const createExtremeLikelihood = (node, against) =>
        likelihood(node, Object.fromEntries(states.map((state, i) => [state.id, against === (i === 0) ? 1e-300 : 1])));
      const extremes = [
        createExtremeLikelihood(id, true),
        createExtremeLikelihood(id, true),
        createExtremeLikelihood("copy", false),
        createExtremeLikelihood("copy", false),
      ];
      const outcome = new Engine(copied).infer([...findings, ...extremes]);
      const expected = inferByBruteForce(copied, findings);
      expect(outcome.status).toBe(expected.status);
      if (expected.status !== "answered" || states.length === 1) return;
      expect(maxAbsoluteDifference(outcome.beliefs, expected.beliefs)).toBeLessThan(1e-11);
      expect([...outcome.beliefs].map(Boolean)).toEqual(expected.beliefs.map(Boolean));
      expect(outcome.logEvidence).toBeCloseTo(expected.logEvidence + 2 * Math.log(1e-300), 9);
    }),
    PROPERTY_OPTIONS,
  );
});
