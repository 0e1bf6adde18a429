import fc from "fast-check";
import { expect, test } from "vitest";
import { analyseStateChange } from "../../../core/analysis/state-merge.ts";
import { changeKind } from "../../../core/document/edits/kind-edits.ts";
import { addLink, moveParent, removeLinks, reverseLink } from "../../../core/document/edits/link-edits.ts";
import { removeItems, renameNode } from "../../../core/document/edits/node-edits.ts";
import { planBounds, setBounds } from "../../../core/document/edits/range-edits.ts";
import { listSources } from "../../../core/document/edits/state-change.ts";
import {
  addState,
  applyStateChange,
  moveState,
  planRemoval,
  removeState,
} from "../../../core/document/edits/state-edits.ts";
import { getFindingWeights } from "../../../core/evidence/findings.ts";
import { Engine } from "../../../core/inference/engine.ts";
import { getLinks } from "../../../core/network/links.ts";
import { createTestNetwork } from "../../../core/network/network.fixture.ts";
import { findNode, getNode } from "../../../core/network/network.ts";
import { getBeliefsByNode } from "../../../core/query/results/results.ts";
import { catchInputError } from "../../../core/text/input-error.ts";
import { applyEdit, getCurrentNetwork, replaceDocument } from "../../document/document.ts";
import { useNotices } from "../../document/notices.ts";

const BOUNDS = [0, 10, 20, 30];
const NAMES = ["A", "B", "C", "D"];

/** Four nodes of three ranges each, with random links and tables, and one scenario for each kind of finding. */
function createNetwork(drawInteger) {
  const lines = NAMES.map((name, index) => {
    const parents = NAMES.slice(0, index).filter(() => drawInteger(2));
    const cells = Array.from({ length: 3 ** parents.length }).flatMap(() => {
      const weights = [0, 1, 2].map(() => 1 + drawInteger(9));
      return weights.map((weight) => weight / (weights[0] + weights[1] + weights[2]));
    });
    return [name, ["0 1 2", parents.join(" "), cells]];
  });
  const network = NAMES.reduce(
    (result, name) => setBounds(result, name, BOUNDS),
    createTestNetwork(Object.fromEntries(lines)),
  );
  const state = drawInteger(3);
  const scenarios = [
    { kind: "observed", state: `${state}` },
    { kind: "observed", state: `${state}`, value: 10 * state + drawInteger(10) },
    { kind: "intervention", state: `${state}` },
    { kind: "ruled-out", states: [`${state}`] },
    { kind: "likelihood", weights: { 0: 1, 1: 0.5, 2: 0.25 } },
    { kind: "fixed", weights: { 0: 0.2, 1: 0.3, 2: 0.5 } },
  ].map((finding, i) => ({ id: `${i}`, name: `S${i}`, findings: [{ ...finding, node: NAMES[drawInteger(4)] }] }));
  return { ...network, scenarios };
}

/** A finding as its typed value, or else as its weight at each integer, which is independent of state ids. */
function getMeaning(network, finding) {
  const node = getNode(network, finding.node);
  if (finding.value !== undefined) {
    const { range } = node.states.find(({ id }) => id === finding.state);
    return [finding.kind, finding.value, range[0] <= finding.value && finding.value <= range[1]];
  }
  const weights = getFindingWeights(node, finding);
  const isAllowedByDefault = finding.kind === "ruled-out" || finding.kind === "likelihood";
  const getWeight = (x) => weights[node.states.findIndex(({ range }) => range && range[0] <= x && x < range[1])];
  return [finding.kind, ...Array.from({ length: 30 }, (_, x) => getWeight(x) ?? Number(isAllowedByDefault))];
}

function createEdits(network, id, drawInteger) {
  const links = getLinks(network);
  const link = links[drawInteger(Math.max(1, links.length))] ?? { parent: "A", child: "A" };
  const [state, other] = ["0", "1", "2"].toSpliced(drawInteger(3), 1);
  const node = getNode(network, id);
  return [
    { isExact: true, apply: () => renameNode(network, id, "Renamed") },
    { isExact: true, apply: () => moveState(network, id, state, drawInteger(3)) },
    { isExact: true, apply: () => addLink(network, { parent: NAMES[drawInteger(4)], child: id }) },
    { isExact: true, apply: () => (links.length ? reverseLink(network, link) : network) },
    { isExact: true, apply: () => (links.length ? moveParent(network, link, 0) : network) },
    { isExact: true, apply: () => addState(network, id, { id: "new", name: "new" }) },
    { change: planBounds(node, [0, 10, 11 + drawInteger(9), 20, 30]) },
    { change: planBounds(node, BOUNDS.toSpliced(1 + drawInteger(2), 1)) },
    { change: planBounds(node, [0, 1 + drawInteger(29), 30]) },
    { change: planRemoval(node, state, other) },
    { apply: () => setBounds(network, id, [0, 1 + drawInteger(18), 20, 25]) },
    { apply: () => removeState(network, id, state) },
    { apply: () => removeLinks(network, [link]) },
    { apply: () => removeItems(network, new Set([id])) },
    { apply: () => changeKind(network, id, "decision") },
  ];
}

const computeBeliefs = (network) => getBeliefsByNode(network, new Engine(network).infer([]));

test("after any edit, each scenario and belief is preserved or reported", () => {
  const integers = fc.noShrink(fc.infiniteStream(fc.noBias(fc.nat(2 ** 20))));
  const property = fc.property(integers, (stream) => {
    const drawInteger = (count) => stream.next().value % count;
    const before = createNetwork(drawInteger);
    const id = NAMES[drawInteger(4)];
    for (const { isExact, apply, change } of createEdits(before, id, drawInteger)) {
      const analysis = change && analyseStateChange(before, id, change);
      const sources = change ? listSources(getNode(before, id), change) : [];
      const merged = new Set(change?.states.filter((_, i) => sources[i].length > 1).map((state) => state.id));
      const after = change
        ? applyStateChange(before, id, change, analysis.weights)
        : (catchInputError(apply) ?? before);
      replaceDocument(before);
      applyEdit(() => after, undefined, new Map([[id, merged]]));
      const { notices } = useNotices.getState();
      expect(notices.length).toBeLessThanOrEqual(1);
      for (const [index, { name, findings }] of before.scenarios.entries()) {
        if (notices[0]?.details.some((detail) => detail.includes(`"${name}"`))) continue;
        const actual = getCurrentNetwork().scenarios[index].findings.map((finding) => getMeaning(after, finding));
        expect(actual).toEqual(findings.map((finding) => getMeaning(before, finding)));
      }
      if (!isExact && !change) continue;
      // An only child always keeps its belief, because the joint distribution of its family is preserved.
      const children = before.nodes.filter(({ parents }) => parents.includes(id));
      const reported = merged.size > 0 ? analysis.priorChanges.nodes : [];
      if (children.length === 1) expect(reported).not.toContain(children[0].id);
      const actual = computeBeliefs(after);
      for (const [node, expected] of computeBeliefs(before)) {
        if (node === id || reported.includes(node) || !findNode(after, node)) continue;
        for (const [state, belief] of expected.entries()) expect(actual.get(node)[state]).toBeCloseTo(belief, 8);
      }
    }
  });
  fc.assert(property, { seed: 12, numRuns: 40 });
}, 60_000);

function mergeStorm(network) {
  const change = planRemoval(getNode(network, "Weather"), "Storm", "Drizzle");
  const { weights, priorChanges } = analyseStateChange(network, "Weather", change);
  return { beliefs: computeBeliefs(applyStateChange(network, "Weather", change, weights)), priorChanges };
}

const WEATHER = {
  Weather: ["Sun Drizzle Storm", "", [0.5, 0.1, 0.4]],
  Flood: ["yes no", "Weather", [0, 1, 0.1, 0.9, 0.9, 0.1]],
};

test("a merge keeps the belief of a child, also when its parents are correlated", () => {
  const Damage = ["yes no", "Flood Weather", [0, 1, 0.2, 0.8, 0.9, 0.1, 0, 1, 0.1, 0.9, 0.6, 0.4]];
  const { beliefs, priorChanges } = mergeStorm(createTestNetwork({ ...WEATHER, Damage }));
  expect(beliefs.get("Flood")[0]).toBeCloseTo(0.37, 12);
  expect(beliefs.get("Damage")[0]).toBeCloseTo(0.359, 12);
  expect(priorChanges.nodes).toEqual([]);
});

test("a merge reports a common descendant of two children, whose belief it cannot keep", () => {
  const Both = ["yes no", "Flood Wind", [1, 0, 0, 1, 0, 1, 0, 1]];
  expect(mergeStorm(createTestNetwork({ ...WEATHER, Wind: WEATHER.Flood, Both })).priorChanges.nodes).toEqual(["Both"]);
});
