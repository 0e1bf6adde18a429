import { expect, test } from "vitest";
import { matchSheet } from "../../dataset/cases/column-matching.ts";
import { casesOf } from "../../dataset/cases/sheet-conversion.ts";
import { parseNetwork } from "../parse.ts";
import { readCases } from "./read-cases.ts";

const nodes = [
  { name: "Region", states: ["north", "south"], table: [[0.5, 0.5]] },
  {
    name: "Depth",
    unit: "m",
    states: ["shallow", "deep"],
    ranges: [
      [0, 5],
      [5, 20],
    ],
    table: [[0.5, 0.5]],
  },
];
const { network } = parseNetwork(JSON.stringify({ format: "bayesboard", version: 1, nodes }));

async function readLayout(text) {
  const matched = matchSheet(network, await readCases(text, "sites.csv", network));
  return { cases: casesOf(network, matched), remarks: matched.remarks };
}

test.each([
  ["Region,Depth\nnorth,1.1\nsouth,7.2\n,8.3", 2, "row 4"],
  ["Region;Depth\nnorth;12,5\nsouth;17\n;29,5\nSource: survey;", 2, "rows 4 and 5"],
  ["Region,NumCases\nnorth,30\nsouth,70\n,100", 2, "row 4"],
  ["Depth,NumCases\n1,1\n2,1\n3,1\n4,1\n5,1\n15,5", 5, "row 7"],
])("skips and reports the unlabelled totals of %j", async (text, caseCount, rows) => {
  const { cases, remarks } = await readLayout(text);
  expect(cases.sheetIndices).toHaveLength(caseCount);
  expect(remarks).toEqual([`Totals and notes are not cases: ${rows}.`]);
});

test.each([
  "Region,Depth\nnorth,1\nsouth,7\n,9",
  "Region,Depth\nnorth,1\nsouth,7\nnorth,8",
  "Region,Depth\n,1\nsouth,7\n,8",
  "Depth\n1\n2\n3",
])("keeps the last case of %j", async (text) => {
  expect((await readLayout(text)).cases.sheetIndices).toHaveLength(3);
});

test.each([
  "Region,Depth (avg)",
  "Region,Depth [mean in m]",
  "Region,Depth (measured 2024)",
  "Region (-),Depth (-)",
  "Region,Depth\n-,-",
  "Region,Depth\n[–],",
])("reads numbers under the header %j", async (header) => {
  const { cases, remarks } = await readLayout(`${header}\nnorth,1\nsouth,7`);
  expect([...cases.states]).toEqual([0, 0, 1, 1]);
  expect(remarks).toEqual([]);
});

test("rejects another unit beside an annotation", async () => {
  await expect(readLayout("Depth (avg cm)\n7")).rejects.toThrow("is in cm, but Depth is in m");
});

test("does not report Netica's IDnum column", async () => {
  expect((await readLayout("IDnum,Region\n1,north")).remarks).toEqual([]);
});

test("does not match a column of standard deviations to the node", async () => {
  const { cases, remarks } = await readLayout("Depth (sd),Depth (avg)\n0.1,7");
  expect([...cases.states]).toEqual([1]);
  expect(remarks[0]).toContain("Depth (sd)");
});

test("skips overall, count and authorship rows below the cases", async () => {
  const { remarks } = await readLayout(
    "Site,Region,Depth\nA,north,1\nAll sites,,1\nN = 1,,\nPrepared by,,\nOverall,,1",
  );
  expect(remarks[0]).toBe("Totals and notes are not cases: rows 3, 4, 5 and 6.");
});
