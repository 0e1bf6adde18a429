import { expect, test } from "vitest";
import { createDiagram } from "../../layout/diagram.ts";
import { containsBox } from "../../layout/geometry.ts";
import { areInferenceEquivalent } from "../../network/inference-equality.ts";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { checkGroups, getEnclosingGroups, getVisibleId } from "../group.ts";
import {
  addToGroup,
  editGroups,
  expandEnclosingGroups,
  groupItems,
  removeFromGroup,
  renameGroup,
  ungroupItems,
} from "./group-edits.ts";
import { addItems, copyItems, moveItems, removeItems, setPositions } from "./node-edits.ts";

const toIds = (text) => new Set(text.split(" "));
const ungrouped = setPositions(
  createTestNetwork({ A: ["y n"], B: ["y n", "A"], C: ["y n", "B"], D: ["y n", "A B C"] }),
  new Map([..."ABCD"].map((id, index) => [id, { x: 300 * index, y: 0 }])),
);
const nested = groupItems(groupItems(ungrouped, toIds("A B"), "inner"), toIds("inner C"), "outer");
const collapseGroups = (ids) => editGroups(nested, toIds(ids), { isCollapsed: true });
const getPaths = (document) =>
  document.nodes.map(({ id }) =>
    getEnclosingGroups(document, id)
      .map((group) => group.id)
      .join("/"),
  );

test("grouping nests covered groups, stays inside the common parent and does not affect inference", () => {
  expect(getPaths(nested)).toEqual(["outer/inner", "outer/inner", "outer", ""]);
  expect(nested.groups.map(({ name }) => name)).toEqual(["Group", "Group 2"]);
  expect(getPaths(groupItems(nested, toIds("B C"), "new"))).toEqual(["outer/inner", "outer/new", "outer/new", ""]);
  expect(getPaths(groupItems(nested, toIds("A B D"), "new"))).toEqual(["new/inner", "new/inner", "outer", "new"]);
  expect(areInferenceEquivalent(ungrouped, collapseGroups("outer"))).toBe(true);
});

test("ungrouping moves members to the nearest remaining group", () => {
  expect(getPaths(ungroupItems(nested, toIds("inner")))).toEqual(["outer", "outer", "outer", ""]);
  expect(getPaths(ungroupItems(nested, toIds("outer")))).toEqual(["inner", "inner", "", ""]);
  expect(ungroupItems(nested, toIds("outer inner"))).toStrictEqual(ungrouped);
});

test("members are added and removed, and an empty group is deleted", () => {
  expect(getPaths(addToGroup(nested, toIds("D"), "inner"))[3]).toBe("outer/inner");
  expect(removeFromGroup(nested, toIds("A B")).groups).toMatchObject([{ id: "outer", nodes: ["C", "A", "B"] }]);
  expect(() => addToGroup(nested, toIds("outer"), "inner")).toThrow("into itself");
  expect(() => renameGroup(nested, "inner", " ")).toThrow("needs a name");
});

test("limits, repeated nodes and cyclic parents are refused", () => {
  const createGroups = (length, getParent) =>
    Array.from({ length }, (_, index) => ({ id: `${index}`, name: `G${index}`, nodes: [], parent: getParent(index) }));
  const getPrevious = (index) => (index > 0 ? `${index - 1}` : undefined);
  expect(() => checkGroups(createGroups(16, getPrevious))).not.toThrow();
  expect(() => checkGroups(createGroups(17, getPrevious))).toThrow('nested groups at "G16": 17');
  expect(() => checkGroups(createGroups(2001, () => undefined))).toThrow("Too many groups");
  expect(() => checkGroups(createGroups(2, (index) => `${1 - index}`))).toThrow("cycle");
  expect(() => checkGroups([...nested.groups, { id: "x", name: "X", nodes: ["A"] }])).toThrow("only one");
});

test("a frame contains its members and precedes the frames inside it", () => {
  const { frames, boxes } = createDiagram(nested);
  expect(frames.map(({ group }) => group.id)).toEqual(["outer", "inner"]);
  expect(containsBox(frames[0].box, frames[1].box)).toBe(true);
  expect([..."ABCD"].map((id) => containsBox(frames[1].box, boxes.get(id)))).toEqual([true, true, false, false]);
});

test("a collapsed group replaces its nodes and bundles their links", () => {
  const collapsed = collapseGroups("inner outer");
  const { boxes, edges } = createDiagram(collapsed);
  expect([...boxes.keys()]).toEqual(["D", "outer"]);
  expect(edges.map(({ parent, child, links }) => [parent, child, links.length])).toEqual([["outer", "D", 3]]);
  expect(getVisibleId(collapsed, "A")).toBe("outer");
  expect(getVisibleId(expandEnclosingGroups(collapsed, ["C"]), "A")).toBe("inner");
  expect(expandEnclosingGroups(collapsed, ["D"])).toBe(collapsed);
});

test("moving, deleting and copying a group apply to its members", () => {
  const moved = moveItems(nested, toIds("outer A"), { x: 0, y: 8 });
  expect(moved.nodes.map(({ position }) => position.y)).toEqual([8, 8, 8, 0]);
  expect(removeItems(nested, toIds("inner")).groups).toMatchObject([{ id: "outer", nodes: ["C"] }]);
  expect(removeItems(nested, toIds("A B C")).groups).toBeUndefined();

  const { nodes, notes, groups } = copyItems(nested, toIds("outer"), nested, { x: 0, y: 400 });
  const copied = addItems(nested, nodes, notes, groups);
  const getNames = ({ id }) => getEnclosingGroups(copied, id).map(({ name }) => name);
  expect(nodes.map(getNames)).toEqual([["Group 4", "Group 3"], ["Group 4", "Group 3"], ["Group 4"]]);
});
