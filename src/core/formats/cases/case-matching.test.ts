import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { matchSheet } from "../../dataset/cases/column-matching.ts";
import { pinRenamedMatches, recordNames, resolveNames } from "../../dataset/cases/override-renaming.ts";
import { casesOf } from "../../dataset/cases/sheet-conversion.ts";
import { createValueFinder } from "../../dataset/cases/value-matching.ts";
import { withLearnedTables } from "../../dataset/learning-result.ts";
import { LIBREOFFICE_TEXTS } from "../../dataset/libreoffice.fixture.ts";
import { caseRunner } from "../../learning/batch/case-runner.ts";
import { learnTables } from "../../learning/parameters/learn.ts";
import { cellValue } from "../../network/cell.ts";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { parseNetwork } from "../parse.ts";
import { readCases } from "./read-cases.ts";

function addRanges(node, unit, bounds) {
  return { ...node, unit, states: node.states.map((state, i) => ({ ...state, range: bounds.slice(i, i + 2) })) };
}

const base = createTestNetwork({
  Region: ["north south east", "", [0.3, 0.5, 0.2]],
  Wet: ["true false", "", [0.5, 0.5]],
  Nitrate: ["low mid high", "", [0.3, 0.5, 0.2]],
  Cover: ["low mid high", "", [0.3, 0.5, 0.2]],
});
const [region, wet] = base.nodes;
const nitrate = addRanges(base.nodes[2], "mg/L", [0, 5, 20, Infinity]);
const cover = addRanges(base.nodes[3], "%", [0, 10, 50, 100]);
const pond = { ...base, nodes: [region, wet, nitrate, cover] };

async function matchText(text, name = "sites.csv") {
  const matched = matchSheet(pond, await readCases(text, name, pond));
  const cases = casesOf(pond, matched);
  return { cases, states: [...cases.states], remarks: matched.remarks.join(" ") };
}

test.each([
  ["Region,Nitrate (mg/l)\nnorth,7.5\nsouth,0-5", ""],
  ["Region?,Nitrate in mg/l\nnorth,7.5 mg/l\nsouth,<0.5", ""],
  ["Region,Nitrate\n,mg/l\nnorth,7.5\nsouth,1", ""],
  ["Region,Nitrate\n-,[mg/l]\nnorth,7.5\nsouth,1", ""],
  ["```\nRegion,Nitrate\nnorth,7.5\nsouth,1\n```", "not cases: row 5."],
  ["Region,Water\n,Nitrate\nnorth,7.5\nsouth,1", ""],
  ["Region,Water\nRegion,Nitrate\nnorth,7.5\nsouth,1", ""],
  ["Wet and Cover by Region\nRegion,Nitrate\nnorth,7.5\nsouth,1", "Titles above the header are skipped: row 1."],
  ["Wet, Cover, Nitrate\nRegion,Nitrate\nnorth,7.5\nsouth,1", "Titles above the header are skipped: row 1."],
  ["Site,Region,Nitrate\nA,north,7.5\nB,south,1\nTotal,,8.5\nSource: field survey,,", "not cases: rows 4 and 5."],
  ["Site,Region,Nitrate\nA,north,7.5\nSubtotal,,7.5\nMax,south,1\nMax,,7.5", "not cases: rows 3 and 5."],
  ["Region,Nitrate\nnorth,7.5\nsouth,1\n\nSampled in early spring\nSource: a, b, 2026", "not cases: rows 5 and 6."],
  ["Photo,Region,Nitrate\n//nas/a.jpg,north,7.5\n// a comment\n//nas/b.jpg,south,1", "Comments are skipped: row 3."],
  ["Region,Nitrate,Nitrate error\nnorth,7.5,1\nsouth,1,1", "a column already: Nitrate error."],
])("reads %j and reports what it skips", async (text, remark) => {
  const { states, remarks } = await matchText(text);
  expect(states).toEqual([0, 1, 1, 0]);
  if (remark) expect(remarks).toContain(remark);
  else expect(remarks).toBe("");
});

test.each([
  ["Nitrate (g/l)\n7.5", '"7.5" is in g/l, but Nitrate is in mg/L'],
  ["Region,Nitrate\n,(g/l)\nnorth,7.5", '"7.5" is in g/l, but Nitrate is in mg/L'],
  ["Nitrate\n7.5 g/l", '"7.5 g/l" is in g/l, but Nitrate is in mg/L'],
  ["Nitrate\n0-10", '"0-10" fits no state'],
  ["Region,Nitrate\nnorth,1\nnort,", '"nort" fits no state'],
  ['Region\n"{north,west}"', "fits no state"],
])("refuses %j", async (text, message) => {
  await expect(matchText(text)).rejects.toThrow(message);
});

test.each(Object.entries(LIBREOFFICE_TEXTS))("reads LibreOffice's text in %s", async (_, { cases }) => {
  const { states, remarks } = await matchText(cases);
  expect(states).toEqual([0, 1, 1, 1, 2, 2]);
  expect(remarks).toMatch(/row 1\..*row 6\..*: Site\./);
});

test.each([
  [["18-44", "45-60", "61+"], { 40: 0, 44: 0, 45: 1, 44.5: -1, 61: 2, 17: -1, "18 to 44": 0 }],
  [["(0,10]", "(10,20]"], { 0: -1, 10: 0, 12.5: 1, 20: 1 }],
  [["[0, 10)", "[10, Inf)"], { 0: 0, 10: 1, 1000: 1 }],
  [["<5", "5–10", ">10"], { 4.9: 0, 5: 1, 10: 1, 10.1: 2 }],
  [["≤5", "5-10", "10-20"], { 5: 0, 10: 2, 20: 2 }],
  [["-10--5", "-5 to 0"], { "-7": 0, "-5": 1 }],
  [["0-10%", "10-100%"], { "45%": 1, 5: 0 }],
  [["under 65 years", "65+ years"], { 64: 0, "65 years": 1, "65 months": -1 }],
  [["0-10", "5-20"], { 7: -1 }],
  [["0-10", "10-100"], { "45%": -1 }],
  [["0-0.3", "0.3-1"], { "45%": 1 }],
  [["A+", "A-", "very high"], { "a-": 1, A: -1, "Very-High": 2, "very high?": -1 }],
])("finds values among the states %j", (names, expected) => {
  const findState = createValueFinder({ ...wet, states: names.map((name) => ({ id: name, name })) });
  expect(Object.fromEntries(Object.keys(expected).map((text) => [text, findState(text)]))).toEqual(expected);
});

test("finds a state by its title", () => {
  expect(
    createValueFinder({ ...wet, states: [{ name: "sb" }, { name: "nb", title: "North bank" }] })("North bank"),
  ).toBe(1);
});

const UNCERTAIN_CASES = "IDnum\tRegion\n1\t{north,south}\n2\t~{east}\n3\t{north .8, south .2}\n";

test("runs sets, complements and likelihoods", async () => {
  const answerCase = caseRunner(pond, (await matchText(UNCERTAIN_CASES, "sites.cas")).cases, [region]);
  for (const [index, north] of [0.375, 0.375, 0.24 / 0.34].entries())
    expect([...answerCase(index).numbers]).toEqual([expect.closeTo(north, 12), expect.closeTo(1 - north, 12), 0]);
});

test("marks a case whose policy is a local optimum", async () => {
  const file = new URL("../../analysis/fixtures/local-optimum.bayes.json", import.meta.url);
  const { network } = await parseNetwork(readFileSync(file, "utf8"));
  const cases = casesOf(network, matchSheet(network, await readCases("N0\n*", "cases.csv", network)));
  expect(caseRunner(network, cases, network.nodes)(0)).toMatchObject({
    remark: "local optimum",
    qualifiers: ["local-optimum"],
  });
});

test("learns from a set of states", async () => {
  const { cases } = await matchText("Region\tNumCases\nnorth\t1\nsouth\t3\neast\t2\n~{east}\t4\n", "sites.cas");
  const { cells } = withLearnedTables(pond, learnTables(pond, cases, { priorWeight: 0 })).nodes[0].definition;
  expect(cells.map(cellValue)).toEqual([0.2, 0.6, 0.2].map((expected) => expect.closeTo(expected, 4)));
});

test("matches survive renames, an unrelated network, and a version with other ids", async () => {
  const sheet = await readCases("Region,Rain\nnorth,ja", "sites.csv", pond);
  const getStates = (network, overrides) => [...casesOf(network, matchSheet(network, sheet, overrides)).states];
  const overrides = {
    columns: new Map([[1, { role: { node: "Wet" }, values: new Map([["ja", { state: "true" }]]) }]]),
  };
  const area = { ...region, name: "Area", states: region.states.with(0, { id: "north", name: "upland" }) };
  const renamed = { ...pond, nodes: [area, { ...wet, name: "Damp" }] };
  const pinned = pinRenamedMatches(pond, renamed, sheet, overrides);
  expect(getStates(renamed, pinned)).toEqual([0, 0]);

  const unrelated = createTestNetwork({ X: ["a b"] });
  let named = recordNames(recordNames(undefined, pond, pinned, sheet), renamed, pinned, sheet);
  named = recordNames(named, unrelated, resolveNames(named, unrelated, pinned), sheet);
  const version = createTestNetwork({ Area: ["east upland"], Wet: ["false true"] });
  version.nodes = version.nodes.map((node, index) => ({ ...node, id: `node${index}` }));
  expect(getStates(version, resolveNames(named, version, pinned))).toEqual([1, 1]);
});
