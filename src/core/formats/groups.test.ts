import fc from "fast-check";
import { expect, test } from "vitest";
import { createNetwork } from "../library/edits.ts";
import { areOverlapping, flattenSubdiagrams, getPaddedBounds } from "./common/nested-layout.ts";
import { writeNative } from "./native/native-writer.ts";
import { parseNetwork } from "./parse.ts";
import { writeNetwork } from "./write.ts";

const createNode = (name, x, y, fields) => ({ name, states: ["yes", "no"], position: { x, y }, ...fields });
const GROUPS = [
  { name: "Farm", color: "green", nodes: ["A"], groups: [{ name: "C", nodes: ["B", "C"] }] },
  { name: "Market", nodes: ["D"] },
];
const BENDS = {
  A: [
    { x: 300, y: 20 },
    { x: 900, y: 30 },
  ],
};
const NETWORK = createNetwork({
  nodes: [
    createNode("A", 100, 100),
    createNode("B", 100, 400, { color: "red" }),
    createNode("C", 400, 400),
    createNode("D", 1000, 100, { parents: ["B", "A"], bends: BENDS }),
    createNode("E", 1000, 500),
  ],
  groups: GROUPS,
});
const toNative = (network) => JSON.parse(writeNative(network));
const getAppearances = ({ nodes }) =>
  Object.fromEntries(nodes.map(({ name, position, color }) => [name, { position, color }]));

test.each(["a.xdsl", "a.dne"])("%s keeps groups, positions and colours", (filename) => {
  const { text, warnings } = writeNetwork(NETWORK, filename);
  expect(warnings.join()).not.toContain("groups");
  const { network } = parseNetwork(text, filename);
  expect(toNative(network).groups).toEqual(GROUPS);
  expect(getAppearances(network)).toEqual(getAppearances(NETWORK));
});

test("a submodel's id differs from that of a node with the same name", () => {
  expect(writeNetwork(NETWORK, "a.xdsl").text).toContain('<submodel id="C_2">');
});

test("Netica keeps bends", () => {
  const { text } = writeNetwork(NETWORK, "a.dne");
  expect(text).toMatch(/link 2 \{path = \(\(\d+, \d+\), \(300, 20\), \(900, 30\), \(\d+, \d+\)\);/);
  expect(toNative(parseNetwork(text).network).nodes.find(({ name }) => name === "D").bends).toEqual(BENDS);
});

test("Netica warns of each group that will not reopen as a group", () => {
  const network = createNetwork({
    nodes: [..."ABCD"].map((name, index) => createNode(name, 300 * index, 0)),
    groups: [
      { name: "Scattered", nodes: ["A", "C"] },
      { name: "Compact", nodes: ["D"] },
    ],
  });
  const { text, warnings } = writeNetwork(network, "a.dne");
  expect(warnings).toEqual([expect.stringMatching(/reopen without a frame: Scattered\.$/)]);
  expect(parseNetwork(text).network.groups.map(({ name }) => name)).toEqual(["Compact"]);
});

test.each(["a.net", "a.bif", "a.xmlbif"])("%s warns that groups and bends are left out", (filename) => {
  expect(writeNetwork(NETWORK, filename).warnings.join()).toMatch(/leaves out: groups, .*the bends of links/);
});

test("overlapping and scattered node sets are named in descriptions, and saved as sets again", () => {
  const nodes = [..."ABCDE"].map(
    (name, index) =>
      `node ${name} { states = (y, n); probs = (0.5, 0.5); visual V1 { center = (${200 * index}, 0); }; };`,
  );
  const sets = { Left: "A, B, C", Crossing: "C, D", Scattered: "A, C", Empty: "" };
  const blocks = Object.entries(sets).map(([name, members]) => `NodeSet ${name} {Nodes = (${members});};`);
  const { network, warnings } = parseNetwork(`bnet N { ${nodes.join("")} ${blocks.join("")} };`, "a.dne");
  expect(toNative(network).groups).toEqual([{ name: "Left", nodes: ["A", "B", "C"] }]);
  expect(network.nodes[2].description).toBe("Node sets: Crossing, Scattered");
  expect(warnings).toEqual([expect.stringContaining("Crossing, Scattered"), expect.stringContaining("Empty")]);
  const { text } = writeNetwork(network, "a.dne");
  for (const block of blocks.slice(0, 3)) expect(text).toContain(block);
  expect(text).not.toContain("comment");
});

test("submodels nested beyond the limit are merged", () => {
  const opening = Array.from({ length: 18 }, (_, index) => `<submodel id="S${index}">`).join("");
  const { network, warnings } = parseNetwork(
    `<smile><nodes><decision id="A"><state id="y"/></decision></nodes><extensions><genie>${opening}<node id="A"/>${"</submodel>".repeat(18)}</genie></extensions></smile>`,
  );
  expect(network.groups.at(-1)).toMatchObject({ name: "S15", nodes: [network.nodes[0].id] });
  expect(warnings).toEqual([expect.stringContaining("S16, S17")]);
});

test("expanded subdiagrams keep their arrangement and overlap nothing", () => {
  const box = fc.record({ x: fc.nat(400), y: fc.nat(400), width: fc.constant(60), height: fc.constant(30) });
  const boxList = fc.array(box, { minLength: 1, maxLength: 4 });
  const child = fc.record({ icon: fc.option(box, { nil: undefined }), contents: boxList });
  const createBoxMap = (boxes, prefix) => new Map(boxes.map((each, index) => [`${prefix} ${index}`, each]));
  fc.assert(
    fc.property(boxList, fc.array(child, { maxLength: 6 }), (ownBoxes, inputs) => {
      const children = inputs.map(({ icon, contents }, index) => ({
        icon,
        boxes: createBoxMap(contents, index),
        children: [],
      }));
      const root = { boxes: createBoxMap(ownBoxes, "root"), children };
      const result = flattenSubdiagrams(root);
      const getResults = ({ boxes }) => [...boxes.keys()].map((key) => result.get(key));
      const occupied = getResults(root);
      for (const subdiagram of children) {
        const shifts = [...subdiagram.boxes].map(
          ([key, { x, y }]) => `${result.get(key).x - x} ${result.get(key).y - y}`,
        );
        expect(new Set(shifts).size).toBe(1);
        const frame = getPaddedBounds(getResults(subdiagram));
        expect(occupied.filter((other) => areOverlapping(frame, other))).toEqual([]);
        occupied.push(frame);
      }
    }),
    { seed: 14, numRuns: 300 },
  );
});
