import fc from "fast-check";
import { expect, test } from "vitest";
import { toStateWeights } from "../../evidence/findings.ts";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { ALL_KINDS, arbitraryChanceNetwork, arbitraryProblem, PROPERTY_OPTIONS } from "../arbitraries.fixture.ts";
import { enumerateWeightedConfigurations, inferByBruteForce, maxAbsoluteDifference } from "../brute-force.fixture.ts";
import { Engine } from "../engine.ts";
import { createSeededRandom, generateNetwork } from "../generated.fixture.ts";

const fixed = (node, y) => ({ node, kind: "fixed", weights: { y, n: 1 - y } });

test("fixed findings agree with plain proportional fitting wherever that converges", () => {
  fc.assert(
    fc.property(
      arbitraryProblem({ maxNodes: 5 }, [...ALL_KINDS, "fixed", "fixed", "fixed"], 5),
      ([network, findings]) => {
        const engine = new Engine(network);
        const outcome = engine.infer(findings);
        const expected = inferByBruteForce(network, findings);
        if (expected.status !== "unfitted") expect(outcome.status).toBe(expected.status);
        if (expected.status === "answered") {
          expect(maxAbsoluteDifference(outcome.beliefs, expected.beliefs)).toBeLessThan(1e-9);
          expect(outcome.logEvidence === null).toBe(expected.logEvidence === null);
          const query = network.nodes.slice(0, 2).map((node) => ({ node: node.id, state: node.states[0].id }));
          expect(engine.probability(findings, query)).toBeCloseTo(expected.probability(query), 9);
        } else if (outcome.status !== "answered") {
          const conflict = outcome.findings.map((index) => findings[index]);
          expect(inferByBruteForce(network, conflict).status).not.toBe("answered");
          for (const i of conflict.keys()) expect(engine.infer(conflict.toSpliced(i, 1)).status).toBe("answered");
        }
      },
    ),
    PROPERTY_OPTIONS,
  );
});

test("the marginals of a mixture of possible configurations are fitted, and a perturbation is fitted or proved infeasible", () => {
  const mixtures = fc.array(fc.tuple(fc.nat(), fc.integer({ min: 1, max: 50 })), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(arbitraryChanceNetwork(), mixtures, (network, mixture) => {
      const configurations = enumerateWeightedConfigurations(network).filter(({ weight }) => weight > 0);
      const total = mixture.reduce((sum, [, weight]) => sum + weight, 0);
      const targets = network.nodes.map((node) => node.states.map(() => 0));
      for (const [choice, weight] of mixture) {
        for (const [i, state] of configurations[choice % configurations.length].states.entries())
          targets[i][state] += weight / total;
      }
      const fixedAt = (all) =>
        network.nodes.map((node, i) => ({ node: node.id, kind: "fixed", weights: toStateWeights(node, all[i]) }));
      const random = createSeededRandom(total);
      const perturbed = targets.map((target) => target.map((p) => p * (1 + 1e-7 * random())));
      expect(["answered", "unfittable"]).toContain(new Engine(network).infer(fixedAt(perturbed)).status);
      const outcome = new Engine(network).infer(fixedAt(targets));
      expect(outcome.status).toBe("answered");
      expect(maxAbsoluteDifference(outcome.beliefs, targets.flat())).toBeLessThan(1e-9);
    }),
    PROPERTY_OPTIONS,
  );
});

// A implies B, so P(A) cannot exceed P(B).
const implication = createTestNetwork({
  A: ["y n", "", [0.2, 0.8]],
  B: ["y n", "A", [1, 0, 0.5, 0.5]],
  C: ["y n", "", [0.5, 0.5]],
});

test.each([0, 1e-8, 1e-6, 1e-3, 0.3])("a margin of %d is fitted", (margin) => {
  const { beliefs } = new Engine(implication).infer([fixed("A", 0.4), fixed("B", 0.4 + margin)]);
  expect(maxAbsoluteDifference([beliefs[0], beliefs[2]], [0.4, 0.4 + margin])).toBeLessThan(1e-10);
});

test.each([1e-8, 1e-6, 1e-3, 0.3])("a violation of %d is unfittable", (violation) => {
  const findings = [fixed("A", 0.4), fixed("C", 0.9), fixed("B", 0.4 - violation)];
  expect(new Engine(implication).infer(findings)).toEqual({ status: "unfittable", findings: [0, 2] });
});

test.each([1e-4, 1e-12, 1e-300])(
  "nodes that differ with probability %d can be fixed at different marginals",
  (error) => {
    const network = createTestNetwork({
      A: ["y n", "", [0.5, 0.5]],
      B: ["y n", "A", [1 - error, error, error, 1 - error]],
    });
    const { beliefs } = new Engine(network).infer([fixed("A", 0.3), fixed("B", 0.6)]);
    expect(maxAbsoluteDifference(beliefs, [0.3, 0.7, 0.6, 0.4])).toBeLessThan(1e-10);
  },
);

test("three findings that can hold in pairs are named together", () => {
  const xor = createTestNetwork({
    A: ["y n", "", [0.5, 0.5]],
    B: ["y n", "", [0.5, 0.5]],
    C: ["y n", "A B", [0, 1, 1, 0, 1, 0, 0, 1]],
  });
  const findings = [fixed("A", 0.9), fixed("B", 0.9), fixed("C", 0.5)];
  expect(new Engine(xor).infer(findings)).toEqual({ status: "unfittable", findings: [0, 1, 2] });
});

test("a state that other findings have made all but impossible can be fixed", () => {
  const star = generateNetwork(
    501,
    2,
    (node) => (node ? [0] : []),
    (_, row) => (row ? [1e-9, 1 - 1e-9] : [0.5, 0.5]),
  );
  const findings = star.nodes.slice(1).map(({ id }) => ({ node: id, kind: "observed", state: "s0" }));
  const { beliefs } = new Engine(star).infer([
    ...findings,
    { node: "n0", kind: "fixed", weights: { s0: 0.25, s1: 0.75 } },
  ]);
  expect(beliefs[1]).toBeCloseTo(0.75, 10);
});
