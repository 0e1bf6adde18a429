import { expect, test } from "vitest";
import { addNode, createNetwork } from "../../library/edits.ts";
import { parseNetwork } from "../parse.ts";
import { writeNative } from "./native-writer.ts";

const states = ["yes", "no"];
const nodes = [
  { name: "n1", states },
  { name: "n0", states, parents: ["n1"], bends: { n1: [{ x: 5, y: -7.5 }] } },
  { name: "constructor", states },
];
const groups = [
  { name: "Outer", color: "teal", nodes: ["n1"], groups: [{ name: "Inner", collapsed: true, nodes: ["n0"] }] },
];
const parseFields = (fields) => parseNetwork(JSON.stringify({ nodes, ...fields }));

test("groups and bends are written as they were read, also where node names look like ids", () => {
  for (const network of [parseFields({ groups }).network, createNetwork({ nodes, groups })]) {
    const file = JSON.parse(writeNative(network));
    expect(file).toMatchObject({ version: 2, nodes });
    expect(file.groups).toEqual(groups);
  }
});

test("addNode takes bends by parent name", () => {
  const network = addNode(createNetwork({ nodes: [nodes[2], nodes[0]] }), nodes[1]);
  expect(JSON.parse(writeNative(network)).nodes[2].bends).toEqual(nodes[1].bends);
});

test("the bends of a removed link are not written", () => {
  const { network } = parseFields({});
  const unlinked = { ...network, nodes: [{ ...network.nodes[2], bends: { n0: [{ x: 1, y: 1 }] } }] };
  expect(JSON.parse(writeNative(unlinked))).toMatchObject({ version: 1 });
  expect(writeNative(unlinked)).not.toContain("bends");
});

test("empty groups and bends without a link are left out with a warning", () => {
  const { network, warnings } = parseFields({
    nodes: [{ name: "A", states, bends: { B: [{ x: 0, y: 0 }] } }],
    groups: [{ name: "Empty" }],
  });
  expect(network.groups).toBeUndefined();
  expect(warnings).toEqual(["Bends without a link are left out: B to A.", "Empty groups are left out: Empty."]);
});

const nestGroups = (depth) => (depth === 0 ? [] : [{ name: `G${depth}`, groups: nestGroups(depth - 1) }]);

test.each([
  [[{ name: "G", nodes: ["Absent"] }], /the nodes of group "G": .*Absent/],
  [
    [{ name: "G", nodes: ["n0"], groups: [{ name: "H", nodes: ["N0"] }] }],
    /group "H": n0 is already listed in group "G"/,
  ],
  [[{ nodes: ["n0"] }], /"name" of group 1 is missing/],
  [[{ name: "G", color: "mauve" }], /"color" of group "G" must be one of/],
  [nestGroups(17), /levels of nested groups at group "G1": 17/],
])("invalid groups are refused: %#", (invalid, message) => {
  expect(() => parseFields({ groups: invalid })).toThrow(message);
});
