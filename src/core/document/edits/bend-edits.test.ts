import { expect, test } from "vitest";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { getNode } from "../../network/network.ts";
import { addBend, clearBends, getBends, moveBend, removeBend, setBends } from "./bend-edits.ts";
import { addLink, removeLinks, reverseLink } from "./link-edits.ts";
import { copyItems, moveItems, removeItems, setPositions } from "./node-edits.ts";

const link = { parent: "A", child: "B" };
const [first, second] = [
  { x: 10, y: 20 },
  { x: 30, y: 40 },
];
const offset = { x: 100, y: 200 };
const translated = [
  { x: 110, y: 220 },
  { x: 130, y: 240 },
];
const complete = createTestNetwork({ A: ["a b", "", [0.3, 0.7]], B: ["a b", "A", [0.1, 0.9, 0.6, 0.4]] });
const blank = createTestNetwork({ A: ["a b"], B: ["a b", "A"] });
const bent = setBends(complete, link, [first, second]);

test("adds, moves and removes bends", () => {
  expect(addBend(addBend(complete, link, 0, second), link, 0, { x: 10.2, y: 19.9 })).toEqual(bent);
  expect(getBends(moveBend(bent, link, 1, offset), link)).toEqual([first, offset]);
  expect(getBends(removeBend(bent, link, 0), link)).toEqual([second]);
  expect(clearBends(bent, link)).toStrictEqual(complete);
  expect(clearBends(complete, link)).toBe(complete);
});

test("moves bends only with a selection that holds both ends", () => {
  expect(getBends(moveItems(bent, new Set(["A", "B"]), offset), link)).toEqual(translated);
  for (const id of ["A", "B"]) expect(getBends(moveItems(bent, new Set([id]), offset), link)).toEqual([first, second]);
});

test("drops bends with their link, and in an automatic layout", () => {
  expect(getBends(addLink(removeLinks(bent, [link]), link), link)).toEqual([]);
  expect(getNode(removeItems(bent, new Set(["A"])), "B").bends).toBeUndefined();
  expect(getNode(setPositions(bent, new Map([["A", offset]])), "B").bends).toBeUndefined();
});

test.each([
  ["complete", complete],
  ["blank", blank],
])("reverses bends with a link between %s tables", (_, network) => {
  const reversed = reverseLink(setBends(network, link, [first, second]), link);
  expect(reversed.nodes.map((node) => node.bends)).toEqual([{ B: [second, first] }, undefined]);
});

test("copies bends only with both ends", () => {
  const [parent, child] = copyItems(bent, new Set(["A", "B"]), bent, offset).nodes;
  expect(child.bends).toEqual({ [parent.id]: translated });
  expect(copyItems(bent, new Set(["B"]), bent, offset).nodes[0].bends).toBeUndefined();
});
