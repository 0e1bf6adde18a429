import { expect, test } from "vitest";
import { formatResultSheet } from "./result-sheet.ts";

test("numbers take the decimal mark, and labels are escaped", () => {
  const rows = [["=1+1", "1.5", -0.25, null, Number.NaN, Number.POSITIVE_INFINITY]];
  expect(formatResultSheet(rows, [], ",")).toEqual([["'=1+1", "'1.5", "-0,25", "", "", "Infinity"]]);
});

test("notes follow an empty row", () => {
  expect(formatResultSheet([[0.5]], ["Approximate."], ".")).toEqual([["0.5"], [""], ["Approximate."]]);
});
