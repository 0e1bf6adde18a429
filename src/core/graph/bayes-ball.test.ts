import fc from "fast-check";
import { expect, test } from "vitest";
import { ALL_KINDS, arbitraryProblem, PROPERTY_OPTIONS } from "../inference/arbitraries.fixture.ts";
import { inferByBruteForce, maxAbsoluteDifference } from "../inference/brute-force.fixture.ts";
import { Engine } from "../inference/engine.ts";
import { createRandomRow, createSeededRandom, generateNetwork } from "../inference/generated.fixture.ts";
import { createTestNetwork } from "../network/network.fixture.ts";
import { getNode } from "../network/network.ts";
import { getIncompleteRows } from "../network/table.ts";

const createObservation = (node, state) => ({ node, kind: "observed", state });
const createFixedFinding = (node, y) => ({ node, kind: "fixed", weights: { y, n: 1 - y } });
const getBlockedNodeIds = (network, findings = []) => [...new Engine(network).infer(findings).needs.keys()].sort();

function fillIncompleteRows(network, seed) {
  const random = createSeededRandom(seed);
  const nodes = network.nodes.map((node) => {
    const size = node.states.length;
    const cells = node.definition.cells.slice();
    for (const row of getIncompleteRows(node)) cells.splice(row * size, size, ...createRandomRow(size, random));
    return { ...node, definition: { type: "table", cells } };
  });
  return { ...network, nodes };
}

function splitBeliefsByNode(network, beliefs) {
  const rest = [...beliefs];
  return network.nodes.map((node) => rest.splice(0, node.states.length));
}

test("whatever is shown is right however the blanks are filled", () => {
  fc.assert(
    fc.property(arbitraryProblem({ blanks: true, maxNodes: 6 }, ALL_KINDS), ([network, findings]) => {
      const engine = new Engine(network);
      const outcome = engine.infer(findings);
      const query = network.nodes.slice(0, 2).map((node) => ({ node: node.id, state: node.states[0].id }));
      const joint = engine.probability(findings, query);
      for (const seed of [1, 2]) {
        const expected = inferByBruteForce(fillIncompleteRows(network, seed), findings);
        if (expected.status === "unfitted") return;
        expect(outcome.status).toBe(expected.status);
        if (expected.status !== "answered") return;
        const expectedBeliefs = splitBeliefsByNode(network, expected.beliefs);
        for (const [i, actual] of splitBeliefsByNode(network, outcome.beliefs).entries()) {
          if (outcome.needs.has(network.nodes[i].id)) expect(actual.every(Number.isNaN)).toBe(true);
          else expect(maxAbsoluteDifference(actual, expectedBeliefs[i])).toBeLessThan(1e-9);
        }
        if (outcome.logEvidence !== null) expect(outcome.logEvidence).toBeCloseTo(expected.logEvidence, 10);
        if (joint !== null) expect(joint).toBeCloseTo(expected.probability(query), 9);
      }
    }),
    { ...PROPERTY_OPTIONS, numRuns: 1000 },
  );
});

test("with tables free of coincidences, a node that needs a row moves when that row does", () => {
  fc.assert(
    fc.property(
      arbitraryProblem({ blanks: true, zeros: false }, ["observed", "intervention"]),
      ([network, findings]) => {
        const outcome = new Engine(network).infer(findings);
        const base = fillIncompleteRows(network, 1);
        for (const [id, { node, row }] of outcome.needs ?? []) {
          expect(getIncompleteRows(getNode(network, node))).toContain(row);
          const source = getNode(base, node);
          const size = source.states.length;
          const cells = source.definition.cells.toSpliced(
            row * size,
            size,
            ...createRandomRow(size, createSeededRandom(99)),
          );
          const moved = base.nodes.map((each) =>
            each === source ? { ...each, definition: { type: "table", cells } } : each,
          );
          const index = network.nodes.indexOf(getNode(network, id));
          const getBelief = (nodes) =>
            splitBeliefsByNode(network, inferByBruteForce({ nodes }, findings).beliefs)[index];
          expect(maxAbsoluteDifference(getBelief(base.nodes), getBelief(moved))).toBeGreaterThan(1e-13);
        }
      },
    ),
    { ...PROPERTY_OPTIONS, numRuns: 200 },
  );
});

const draft = createTestNetwork({
  A: ["y n", "", [0.3, 0.7]],
  B: ["y n", "A", [0.9, 0.1, null, null]],
  C: ["y n", "B", [0.8, 0.2, 0.1, 0.9]],
});

test("a blank row matters only while it can be reached", () => {
  const { needs } = new Engine(draft).infer([]);
  expect(Object.fromEntries(needs)).toEqual({ B: { node: "B", row: 1 }, C: { node: "B", row: 1 } });
  expect(getBlockedNodeIds(draft, [createObservation("A", "y")])).toEqual([]);
});

test("observing needs the blank for what lies above, and intervening does not", () => {
  expect(getBlockedNodeIds(draft, [createObservation("B", "y")])).toEqual(["A"]);
  expect(new Engine(draft).infer([createObservation("B", "y")]).logEvidence).toBeNull();
  expect(getBlockedNodeIds(draft, [{ node: "B", kind: "intervention", state: "y" }])).toEqual([]);
});

test("fixed findings stand in for blank priors", () => {
  const network = createTestNetwork({ A: ["y n"], B: ["y n"], C: ["y n", "A B", [1, 0, 0, 1, 0, 1, 0, 1]] });
  expect(getBlockedNodeIds(network, [createFixedFinding("A", 0.5)])).toEqual(["B", "C"]);
  const engine = new Engine(network);
  expect(engine.infer([createFixedFinding("A", 0.5), createFixedFinding("B", 0.2)]).beliefs[4]).toBeCloseTo(0.1, 12);
});

test("a dense network of 1,000 incomplete nodes is reported as incomplete, not too large", () => {
  const random = createSeededRandom(5);
  const getParentIndices = (node) => (node === 0 ? [] : [0, 0, 0].map(() => Math.floor(random() * node)));
  const network = generateNetwork(1000, 2, getParentIndices, (node) => (node === 0 ? [0.25, 0.75] : [null, null]));
  const { needs, beliefs } = new Engine(network).infer([]);
  expect(needs.size).toBe(999);
  expect(beliefs[0]).toBe(0.25);
});
