import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { getVariableIndex } from "../../evidence/resolve-evidence.ts";
import { createTestNetwork, meatTest } from "../../network/network.fixture.ts";
import { getNode, getNodeIndices, replaceNodes } from "../../network/network.ts";
import { ALL_KINDS, arbitraryProblem, PROPERTY_OPTIONS } from "../arbitraries.fixture.ts";
import { inferByBruteForce } from "../brute-force.fixture.ts";
import { Engine } from "../engine.ts";
import { getAncestralFactors, getEvidenceVariables } from "../textbook/pruned-query.ts";
import { computeLogPartition } from "./log-junction-tree.ts";
import { findMostProbableExplanation } from "./mpe.ts";
import { addArbitraryNoisyMax } from "./noisy.fixture.ts";
import { searchWithPosteriorBound } from "./posterior-search.ts";
import { searchWithRelaxedBound } from "./relaxed-search.ts";
import { createTabularNetwork } from "./tabular-network.ts";

const arbitraryQueries = addArbitraryNoisyMax(arbitraryProblem({ maxNodes: 6 }, ALL_KINDS, 3)).chain(
  ([network, findings]) =>
    fc.tuple(
      fc.constant(network),
      fc.constant(findings),
      fc.option(fc.subarray(network.nodes.map(({ id }) => id)), { nil: undefined, freq: 3 }),
    ),
);

function expectBruteForce(explain) {
  fc.assert(
    fc.property(arbitraryQueries, ([network, findings, over]) => {
      const expected = inferByBruteForce(network, findings);
      fc.pre(expected.status !== "unfitted");
      const result = explain(network, findings, { over });
      if (expected.status === "impossible") return void expect(result.status).toMatch(/impossible|unfittable/);
      const ids =
        over ?? network.nodes.map(({ id }) => id).filter((id) => !findings.some((f) => f.node === id && f.state));
      expect(result.states.map(({ node }) => node)).toEqual(ids);
      const all = ids
        .reduce(
          (starts, node) =>
            starts.flatMap((start) => getNode(network, node).states.map(({ id }) => [...start, { node, state: id }])),
          [[]],
        )
        .map(expected.probability);
      const best = Math.max(...all);
      expect(result.probability).toBeCloseTo(best, 9);
      expect(expected.probability(result.states)).toBeCloseTo(best, 9);
      if (findings.every(({ kind }) => kind !== "fixed"))
        expect(result.tied.length > 0).toBe(all.filter((p) => p > best * (1 - 1e-11)).length > 1);
    }),
    PROPERTY_OPTIONS,
  );
}

describe("the most probable explanation", () => {
  it("is the best configuration, of all nodes or of some, and reports ties", () => {
    expectBruteForce(findMostProbableExplanation);
  });

  it("is the same when found by search", () => {
    expectBruteForce((network, findings, options) => {
      const result = findMostProbableExplanation(network, findings, options);
      if (result.status !== "answered") return result;
      const variables = result.states.map(({ node }) => getNodeIndices(network).get(node));
      const { log, states, tied } = searchWithPosteriorBound(
        network,
        new Engine(network).convertFixedToLikelihoods(findings),
        variables,
        {
          budget: 1e9,
        },
      );
      const named = variables.map((i) => ({
        node: network.nodes[i].id,
        state: network.nodes[i].states[states.get(i)].id,
      }));
      return { states: named, probability: Math.exp(log), tied: [...tied] };
    });
  });

  it("is the same when found with the relaxed bound", () => {
    expectBruteForce((network, findings, options) => {
      const result = findMostProbableExplanation(network, findings, options);
      if (result.status !== "answered") return result;
      const ids = result.states.map(({ node }) => node);
      const { model } = createTabularNetwork(network, findings, ids);
      const variables = ids.map((id) => getVariableIndex(model.network, id));
      const tables = getAncestralFactors(model, [...variables, ...getEvidenceVariables(model)]);
      const limits = { cellBudget: 1e9, memoryLimit: 1e9 };
      const { log, states, tied } = searchWithRelaxedBound(model.cardinalities, tables, variables, limits);
      const named = ids.map((node, i) => ({
        node,
        state: getNode(network, node).states[model.known.get(variables[i]) ?? states.get(variables[i]) ?? 0].id,
      }));
      return {
        states: named,
        probability: Math.exp(log - computeLogPartition(model.cardinalities, tables, 1e9)),
        tied: [...tied],
      };
    });
  });

  it("finds an improbable explanation of a noisy-OR", () => {
    const causes = Array.from({ length: 40 }, (_, i) => [`C${i}`, ["y n", "", [0.2, 0.8]]]);
    const network = createTestNetwork({ ...Object.fromEntries(causes), E: ["y n"] });
    const strengths = causes.map((_, i) => 0.3 + i / 100);
    const effects = strengths.map((strength) => [
      [strength, 1 - strength],
      [0, 1],
    ]);
    const definition = { type: "noisy-max", ranking: ["n", "y"], effects, leak: [0.01, 0.99] };
    const noisy = replaceNodes(network, [{ ...network.nodes[40], parents: causes.map(([name]) => name), definition }]);
    const { states, probability } = findMostProbableExplanation(noisy, [{ node: "E", kind: "observed", state: "y" }]);
    const evidence = 1 - strengths.reduce((absent, strength) => absent * (1 - 0.2 * strength), 0.99);
    expect(states.filter(({ state }) => state === "y")).toEqual([{ node: "C39", state: "y" }]);
    expect(probability).toBeCloseTo((0.2 * 0.8 ** 39 * (1 - 0.99 * 0.31)) / evidence, 12);
  });

  it("explains a noisy-OR of forty causes without its table", () => {
    const causes = Array.from({ length: 40 }, (_, i) => [`C${i}`, ["y n", "", [0.02, 0.98]]]);
    const network = createTestNetwork({ ...Object.fromEntries(causes), E: ["y n"] });
    const strength = (i) => (i === 7 ? 0.9 : 0.5);
    const effects = causes.map((_, i) => [
      [strength(i), 1 - strength(i)],
      [0, 1],
    ]);
    const definition = { type: "noisy-max", ranking: ["n", "y"], effects, leak: [0, 1] };
    const noisy = replaceNodes(network, [{ ...network.nodes[40], parents: causes.map(([name]) => name), definition }]);
    const { states, probability } = findMostProbableExplanation(noisy, [{ node: "E", kind: "observed", state: "y" }]);
    expect(states.filter(({ state }) => state === "y")).toEqual([{ node: "C7", state: "y" }]);
    expect(probability).toBeCloseTo((0.02 * 0.9 * 0.98 ** 39) / (1 - 0.982 * 0.99 ** 39), 12);
  });

  it("takes the first of equal states and names the node", () => {
    const network = createTestNetwork({ A: ["a b c", "", [0.2, 0.4, 0.4]], B: ["y n", "", [0.3, 0.7]] });
    const { states, tied } = findMostProbableExplanation(network, []);
    expect([states.map(({ state }) => state), tied]).toEqual([["b", "n"], ["A"]]);
  });

  it("keeps the logarithm of a probability too small for a double", () => {
    const chain = Array.from({ length: 3000 }, (_, i) => [`X${i + 1}`, ["y n", `X${i}`, [0.6, 0.4, 0.45, 0.55]]]);
    const result = findMostProbableExplanation(
      createTestNetwork({ X0: ["y n", "", [0.6, 0.4]], ...Object.fromEntries(chain) }),
      [],
    );
    expect(result.states.every(({ state }) => state === "y")).toBe(true);
    expect(result.logProbability).toBeCloseTo(3001 * Math.log(0.6), 8);
    expect(result.probability).toBe(Number.MIN_VALUE);
  });

  it("needs only the incomplete rows that are requisite for the explained nodes", () => {
    const network = createTestNetwork({ A: ["y n", "", [0.3, 0.7]], B: ["y n", "A"] });
    expect(findMostProbableExplanation(network, [])).toMatchObject({ status: "needs", row: { node: "B" } });
    expect(findMostProbableExplanation(network, [], { over: ["A"] }).probability).toBeCloseTo(0.7, 14);
  });

  it("refuses what would not fit", () => {
    expect(findMostProbableExplanation(meatTest, [], { memoryLimit: 4 })).toMatchObject({
      status: "too-large",
      limit: 4,
    });
  });
});
