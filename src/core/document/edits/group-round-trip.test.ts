import fc from "fast-check";
import { expect, test } from "vitest";
import { computeReport } from "../../export/report/report-content.ts";
import { writeReport } from "../../export/report/report-html.ts";
import { parseNetwork } from "../../formats/parse.ts";
import { compile } from "../../inference/compile.ts";
import { resolveGrowth } from "../../layout/displacement.ts";
import { simulateCases } from "../../library/cases.ts";
import { createNetwork, removeLink, removeNode, setTable } from "../../library/edits.ts";
import { writeFigure } from "../../library/figures.ts";
import { writeNetwork } from "../../library/files.ts";
import { learnNetwork } from "../../library/learning.ts";
import { getLinks } from "../../network/links.ts";
import { getNode } from "../../network/network.ts";
import { InputError } from "../../text/input-error.ts";
import { getEnclosingGroups } from "../group.ts";
import { getBends, setBends, translateBends } from "./bend-edits.ts";
import { addToGroup, editGroups, groupItems, removeFromGroup, renameGroup, ungroupItems } from "./group-edits.ts";
import { addLink, moveParent, reverseLink } from "./link-edits.ts";
import { addItems, copyItems, moveItems, removeItems, renameNode } from "./node-edits.ts";

const NAMES = ["constructor", "__proto__", "group0", "Outer", "A", "7", 'A long name, with <"marks"> & 50% of \\ {x}'];

const createRows = (parentCount, offset) =>
  Array.from({ length: 2 ** parentCount }, (_, row) => {
    const tenths = 1 + ((row * 4 + offset) % 9);
    return [tenths / 10, (10 - tenths) / 10];
  });

const START = createNetwork({
  nodes: Object.entries({ A: "", B: "A", C: "A", D: "BC", E: "D", F: "CE" }).map(([name, parents], index) => ({
    name,
    states: ["yes", "no"],
    parents: [...parents],
    table: createRows(parents.length, index),
    position: { x: 260 * Math.floor(index / 2), y: 200 * (index % 2) },
    ...(parents && { bends: { [parents[0]]: [{ x: 130 * index, y: 150 }] } }),
  })),
  groups: [{ name: "Outer", color: "green", nodes: ["A"], groups: [{ name: "Inner", nodes: ["B"] }] }],
});

/** The operands of an edit, chosen from `network` by the integers `a` and `b`. */
function selectOperands(network, a, b) {
  const { nodes, groups = [] } = network;
  const [items, links] = [[...nodes, ...groups], getLinks(network)];
  return {
    node: nodes[a % nodes.length],
    otherNode: nodes[b % nodes.length],
    group: groups[b % groups.length],
    link: links[a % links.length],
    ids: new Set([a, b].map((index) => items[index % items.length].id)),
    point: { x: a - 300, y: b - 300 },
    name: NAMES[b % NAMES.length],
  };
}

/** Edits that change no belief. Each returns undefined if its operand does not exist. */
const NEUTRAL_EDITS = {
  group: (network, { ids }) => groupItems(network, ids),
  ungroup: (network, { ids }) => ungroupItems(network, ids),
  addToGroup: (network, { node, group }) => group && addToGroup(network, new Set([node.id]), group.id),
  removeFromGroup: (network, { ids }) => removeFromGroup(network, ids),
  toggleGroup: (network, { group }) =>
    group && editGroups(network, new Set([group.id]), { isCollapsed: !group.isCollapsed }),
  renameGroup: (network, { group, name }) => group && renameGroup(network, group.id, name),
  renameNode: (network, { node, name }) => renameNode(network, node.id, name),
  move: (network, { ids, point }) => moveItems(network, ids, point),
  insertBend: (network, { link, point }) => link && setBends(network, link, [point, ...getBends(network, link)]),
  addLink: (network, { node, otherNode }) => addLink(network, { parent: node.id, child: otherNode.id }),
  reverseLink: (network, { link }) => link && reverseLink(network, link),
  moveParent: (network, { link }) => link && moveParent(network, link, 0),
  duplicate: (network, { ids, point }) => {
    const { nodes, notes, groups } = copyItems(network, ids, network, point);
    return network.nodes.length < 10 ? addItems(network, nodes, notes, groups) : undefined;
  },
};

const EDITS = {
  ...NEUTRAL_EDITS,
  removeItems: (network, { ids }) => removeItems(network, ids),
  removeNode: (network, { node }) => removeNode(network, node),
  removeLink: (network, { link }) => link && removeLink(network, link.parent, link.child),
  setTable: (network, { node }) => setTable(network, node, createRows(node.parents.length, 5)),
  learn: (network) => learnNetwork(network, simulateCases(network, { count: 20, seed: 1 })).network,
};

/** By node id, the probability of the first state. */
function computeBeliefs(network) {
  const result = compile(network).infer();
  return new Map(network.nodes.map(({ id, name }) => [id, result.belief(name).yes]));
}

function applyEdit(network, [editName, a, b]) {
  let edited = network;
  try {
    edited = EDITS[editName](network, selectOperands(network, a, b));
  } catch (error) {
    // Cycles and duplicate names are refused, and leave the network unchanged.
    if (!(error instanceof InputError)) throw error;
  }
  if (!edited?.nodes.length) return network;
  const resolved = resolveGrowth(network, edited);
  if (editName in NEUTRAL_EDITS) {
    const beliefs = computeBeliefs(resolved);
    for (const [id, expected] of computeBeliefs(network)) expect(beliefs.get(id)).toBeCloseTo(expected, 9);
  }
  if (editName === "setTable" || editName === "learn") expect(getLayouts(resolved)).toEqual(getLayouts(network));
  return resolved;
}

/** Each node's position, enclosing groups and bends, without ids. */
function getLayouts(network) {
  return network.nodes.map(({ id, name, position, parents }) => ({
    name,
    position,
    groups: getEnclosingGroups(network, id).map((group) => [group.name, group.color, Boolean(group.isCollapsed)]),
    bends: parents.map((parent) => [getNode(network, parent).name, getBends(network, { parent, child: id })]),
  }));
}

const getSortedBeliefs = (network) => [...computeBeliefs(network).values()].sort((a, b) => a - b);
const getSortedDepths = (network) =>
  getLayouts(network)
    .map(({ groups }) => groups.length)
    .sort();

/** Relative to each link's child, because the Netica writer translates the diagram. */
function getSortedBends(network) {
  const formatBends = (link) => {
    const { x, y } = getNode(network, link.child).position;
    return JSON.stringify(translateBends(getBends(network, link), { x: -x, y: -y }));
  };
  return getLinks(network).map(formatBends).sort();
}

test("beliefs, groups and bends survive random edits, saving and reopening", () => {
  const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(999), fc.nat(999));
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 14, size: "max" }), (edits) => {
      const network = edits.reduce(applyEdit, START);
      const expectedBeliefs = getSortedBeliefs(network).map((belief) => expect.closeTo(belief, 6));
      const [native, dne, xdsl] = ["a.bayes.json", "a.dne", "a.xdsl", "a.net"].map((filename) => {
        const reopened = parseNetwork(writeNetwork(network, filename).text, filename).network;
        expect(getSortedBeliefs(reopened), filename).toEqual(expectedBeliefs);
        return reopened;
      });
      expect(getLayouts(native)).toEqual(getLayouts(network));
      expect(getSortedDepths(xdsl)).toEqual(getSortedDepths(network));
      expect(getSortedBends(dne)).toEqual(getSortedBends(network));
      if (!writeNetwork(network, "a.dne").warnings.join().includes("reopen without a frame"))
        expect(getSortedDepths(dne)).toEqual(getSortedDepths(network));
      expect(writeReport(computeReport(network))).not.toMatch(/NaN|undefined/);
      for (const filename of ["a.svg", "a.tex", "a.dot"])
        expect(writeFigure(network, filename).text).not.toMatch(/NaN|undefined|Infinity/);
    }),
    { seed: 14, numRuns: 40 },
  );
}, 60_000);
