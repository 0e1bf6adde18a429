import { expect, test } from "vitest";
import { describeIncompleteRow, formatCellShort, formatRowSum } from "./cell-format.ts";
import { createTestNetwork } from "./network.fixture.ts";
import {
  changeRows,
  createUniformRows,
  fillBlock,
  fillDown,
  hasUnnormalisedRow,
  normaliseRows,
} from "./table-edits.ts";

const createNetwork = (cells) => createTestNetwork({ A: ["a b"], B: ["x y z", "A", cells] });
const applyChange = (cells, change) => {
  const before = createNetwork(cells);
  return changeRows(before, before.nodes[1], change(before.nodes[1])).nodes[1].definition.cells;
};

test("writing what is there already is no edit", () => {
  const before = createNetwork([0.2, 0.3, { remainder: 0.5 }, null, null, null]);
  const node = before.nodes[1];
  expect(changeRows(before, node, fillBlock(node, { rows: [0], left: 0, right: 0 }, 0.2))).toBe(before);
  expect(changeRows(before, node, fillBlock(node, { rows: [0], left: 2, right: 2 }, 0.5))).not.toBe(before);
});

test("filling down a self-filled cell alone copies its number", () => {
  const cells = [0.2, 0.3, { remainder: 0.5 }, null, null, null];
  expect(applyChange(cells, (node) => fillDown(node, { rows: [0, 1], left: 2, right: 2 })).slice(3)).toEqual([
    null,
    null,
    0.5,
  ]);
  expect(applyChange(cells, (node) => fillDown(node, { rows: [0, 1], left: 0, right: 2 })).slice(3)).toEqual(
    cells.slice(0, 3),
  );
});

test("normalising skips rows that add up, have a blank or hold only zeros", () => {
  const normaliseFirst = (node) => normaliseRows(node, [0, 1]);
  expect(applyChange(["1/3", "1/3", "1/3", 1, 1, 2], normaliseFirst)).toEqual(["1/3", "1/3", "1/3", 0.25, 0.25, 0.5]);
  expect(applyChange([0, 0, 0, 2, null, null], normaliseFirst)).toEqual([0, 0, 0, 2, null, null]);
});

test("uniform rows are exact", () => {
  expect(applyChange(undefined, (node) => createUniformRows(node, [1]))).toEqual([
    null,
    null,
    null,
    "1/3",
    "1/3",
    "1/3",
  ]);
});

test("a row is unnormalised or incomplete for a stated reason", () => {
  const node = createNetwork([0.5, 0.4, 0.3, 0.5, null, null]).nodes[1];
  expect([0, 1].map((row) => describeIncompleteRow(node, row, "percent"))).toEqual([
    "Adds up to 120%",
    "2 blank cells",
  ]);
  expect(hasUnnormalisedRow(node)).toBe(true);
  expect(hasUnnormalisedRow(createNetwork([0.3333333, 0.3333333, 0.3333333, 2, null, null]).nodes[1])).toBe(false);
});

test("shortened numbers never read as 0 or 1", () => {
  const texts = [0.9999999999, 1.23456789e-12, 0.0017, "1/600"].map((cell) => formatCellShort(cell, "probability"));
  expect(texts).toEqual(["0.99999…", "1.23…e-12", "0.0017", "1/600"]);
  expect(formatRowSum(0.99999, "probability")).toBe("0.99999");
});
