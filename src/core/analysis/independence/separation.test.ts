import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ALL_KINDS, arbitraryProblem, PROPERTY_OPTIONS } from "../../inference/arbitraries.fixture.ts";
import { inferByBruteForce } from "../../inference/brute-force.fixture.ts";
import {
  createRandomRow,
  createSeededRandom,
  generateGrid,
  generateNetwork,
} from "../../inference/generated.fixture.ts";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { describeJunction, describePath, describeStatement } from "./descriptions.ts";
import { createEvidenceGraph } from "./evidence-graph.ts";
import { findShortestPaths } from "./paths.ts";
import { couldInform, independence, independenceStatements, markovBlanket } from "./separation.ts";

const three = "x y z";
const fiveNode = createTestNetwork({ A: [three], B: [three], C: [three, "A"], D: [three, "A B"], E: [three, "C"] });
const colliderNetwork = createTestNetwork({ A: [three], B: [three], C: [three, "A B"], D: [three, "C"] });
const createObservation = (node, state = "x") => ({ node, kind: "observed", state });
const listNodePairs = ({ nodes }) => nodes.flatMap((a, i) => nodes.slice(i + 1).map((b) => [a, b]));

/** The maximum difference between P(a, b) and P(a) P(b). */
function measureDependence({ probability }, a, b) {
  const listEvents = (node) => node.states.map(({ id }) => ({ node: node.id, state: id }));
  const getDifference = (x, y) => Math.abs(probability([x, y]) - probability([x]) * probability([y]));
  return Math.max(...listEvents(a).flatMap((x) => listEvents(b).map((y) => getDifference(x, y))));
}

/** Every path by depth-first search, each judged by the textbook definition. */
function enumeratePaths({ nodes }, given, path, to) {
  const isLink = (parent, child) => nodes.find(({ id }) => id === child).parents.includes(parent);
  const isOpened = (id) => given.includes(id) || nodes.some((child) => isLink(id, child.id) && isOpened(child.id));
  const isActive = (id, i) => (isLink(path[i], id) && isLink(path[i + 2], id) ? isOpened(id) : !given.includes(id));
  const last = path.at(-1);
  if (last === to) return [{ nodes: path, isOpen: path.slice(1, -1).every(isActive) }];
  return nodes
    .filter(({ id }) => !path.includes(id) && (isLink(id, last) || isLink(last, id)))
    .flatMap(({ id }) => enumeratePaths({ nodes }, given, [...path, id], to));
}

/** Tables with no coincidences, in which every dependence that the graph allows is real. */
function createGenericNetwork(seed) {
  const random = createSeededRandom(seed);
  const getParentIndices = (node) => [...Array(node).keys()].filter(() => random() < 0.4);
  return { random, network: generateNetwork(6, 2, getParentIndices, () => createRandomRow(2, random)) };
}

describe("against brute force", () => {
  test("nodes called independent are so, under findings of every kind", () => {
    let checked = 0;
    const checkProperty = ([network, findings]) => {
      const expected = inferByBruteForce(network, findings, 200);
      if (expected.status !== "answered") return;
      for (const [a, b] of listNodePairs(network)) {
        const { isIndependent } = independence(network, findings, a.id, b.id);
        expect(couldInform(network, findings, a.id).includes(b.id)).toBe(!isIndependent);
        if (!isIndependent) continue;
        expect(measureDependence(expected, a, b)).toBeLessThan(1e-9);
        checked++;
      }
    };
    fc.assert(fc.property(arbitraryProblem({ maxNodes: 6 }, ALL_KINDS, 3), checkProperty), PROPERTY_OPTIONS);
    expect(checked).toBeGreaterThan(500);
  });

  test("with generic tables, nodes called connected are dependent", () => {
    for (let seed = 1; seed <= 100; seed++) {
      const { network, random } = createGenericNetwork(seed);
      const findings = network.nodes
        .filter(() => random() < 0.3)
        .map(({ id }) => ({
          node: id,
          ...[
            { kind: "observed", state: "s0" },
            { kind: "intervention", state: "s1" },
            { kind: "likelihood", weights: { s0: 1, s1: 4 } },
          ][Math.floor(3 * random())],
        }));
      const expected = inferByBruteForce(network, findings);
      for (const [a, b] of listNodePairs(network)) {
        expect(independence(network, findings, a.id, b.id).isIndependent).toBe(
          measureDependence(expected, a, b) < 1e-13,
        );
      }
    }
  });

  test("the paths are those of an exhaustive listing, shortest first, and a short list still has an open one", () => {
    const formatPaths = (paths) => paths.map(({ nodes, isOpen }) => `${nodes} ${isOpen}`).sort();
    for (let seed = 1; seed <= 100; seed++) {
      const { network, random } = createGenericNetwork(seed);
      const given = network.nodes.map(({ id }) => id).filter(() => random() < 0.3);
      const findings = given.map((id) => createObservation(id, "s0"));
      for (const [{ id: a }, { id: b }] of listNodePairs({
        nodes: network.nodes.filter(({ id }) => !given.includes(id)),
      })) {
        const all = enumeratePaths(network, given, [a], b);
        const open = all.filter((path) => path.isOpen);
        const full = independence(network, findings, a, b, 100);
        expect(formatPaths(full.paths)).toEqual(formatPaths(all));
        expect(full.paths.map(({ nodes }) => nodes.length)).toEqual(all.map(({ nodes }) => nodes.length).sort());
        expect(full).toMatchObject({ count: all.length, isCountExact: true, isIndependent: open.length === 0 });
        const onlyOpen = findShortestPaths(createEvidenceGraph(network, findings), a, b, {
          maxPaths: 100,
          onlyOpen: true,
        });
        expect(formatPaths(onlyOpen.paths)).toEqual(formatPaths(open));
        const short = independence(network, findings, a, b, 2);
        expect(short.paths.some((path) => path.isOpen)).toBe(open.length > 0);
        expect(short.isCountExact ? short.count === all.length : short.count <= all.length).toBe(true);
      }
    }
  });

  test("a blanket shields its node, and every statement holds", () => {
    for (let seed = 1; seed <= 50; seed++) {
      const { network } = createGenericNetwork(seed);
      const createObservations = (ids) => ids.map((id) => createObservation(id, "s0"));
      for (const { id } of network.nodes) {
        const blanket = Object.values(markovBlanket(network, [], id)).flat();
        expect(couldInform(network, createObservations(blanket), id)).toEqual([]);
        for (const left of blanket) {
          expect(couldInform(network, createObservations(blanket.filter((other) => other !== left)), id)).toContain(
            left,
          );
        }
      }
      for (const { node, independentOf, given } of independenceStatements(network)) {
        expect(
          couldInform(network, createObservations(given), node).filter((id) => independentOf.includes(id)),
        ).toEqual([]);
      }
    }
  });
});

test("the five-node network has its four statements", () => {
  expect([...independenceStatements(fiveNode)].map((statement) => describeStatement(fiveNode, statement))).toEqual([
    "A and B are absolutely independent.",
    "C is independent of B given A.",
    "D is independent of C given A and B.",
    "E is independent of A, B and D given C.",
  ]);
});

test("a collider names the descendant that opens it", () => {
  const [path] = independence(colliderNetwork, [createObservation("D")], "A", "B").paths;
  expect(describePath(colliderNetwork, path)).toBe("A → C ← B");
  expect(describeJunction(colliderNetwork, path.junctions[0])).toBe(
    "C is a collider, opened by the finding on its descendant D",
  );
});

test.each([
  { kind: "ruled-out", states: ["x"] },
  { kind: "likelihood", weights: { x: 1, y: 2, z: 3 } },
  { kind: "fixed", weights: { x: 1 / 3, y: 1 / 3, z: 1 / 3 } },
])("a $kind finding opens a collider and blocks no chain", (finding) => {
  expect(couldInform(colliderNetwork, [{ node: "C", ...finding }], "A")).toEqual(["C", "B", "D"]);
});

test("ruling out all states but one is observing, and a flat likelihood is nothing", () => {
  expect(couldInform(colliderNetwork, [{ node: "C", kind: "ruled-out", states: ["x", "y"] }], "A")).toEqual(["B"]);
  expect(couldInform(colliderNetwork, [{ node: "C", kind: "likelihood", weights: { x: 2, y: 2, z: 2 } }], "A")).toEqual(
    ["C", "D"],
  );
});

test("an intervention cuts links", () => {
  const findings = [{ node: "C", kind: "intervention", state: "x" }, createObservation("D")];
  expect(independence(colliderNetwork, findings, "A", "B")).toMatchObject({
    isIndependent: true,
    isCutOff: true,
    count: 0,
  });
});

test("countless paths and very long ones are listed in part", () => {
  const corners = independence(generateGrid(30, 30), [], "n0", "n899");
  expect(corners).toMatchObject({ isIndependent: false, isCountExact: false });
  expect(corners.paths.map(({ nodes }) => nodes.length)).toEqual(Array(20).fill(59));
  expect(independence(generateGrid(20_000, 1), [], "n0", "n19999")).toMatchObject({ count: 1, isCountExact: true });
});
