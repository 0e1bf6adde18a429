import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { matchSheet } from "../../dataset/cases/column-matching.ts";
import { casesOf } from "../../dataset/cases/sheet-conversion.ts";
import { createTestNetwork, hasShared, SHARED_DIRECTORY } from "../../network/network.fixture.ts";
import { readCases } from "./read-cases.ts";
import { workbook } from "./workbook.fixture.ts";
import { writeCasesCsv, writeResultsCsv } from "./write-cases.ts";

const plain = createTestNetwork({ Wet: ["true false"], Count: ["1 0"], Depth: ["shallow deep"] });
const ranges = [
  [0, 1.5],
  [1.5, 2000],
];
const [wet, count, depth] = plain.nodes;
const network = {
  ...plain,
  nodes: [
    { ...wet, title: "Wet ground" },
    count,
    { ...depth, unit: "m", states: depth.states.map((state, i) => ({ ...state, range: ranges[i] })) },
  ],
};

async function readMatchedCases(source, { name = "sites.csv", overrides = {}, on = network } = {}) {
  return casesOf(on, matchSheet(on, await readCases(source, name, on), overrides));
}
const readStates = async (source, options) => [...(await readMatchedCases(source, options)).states];
const CLEAN = [0, 0, 0, 1, -1, 1];

test.each([
  ["commas", "Wet,Count,Depth\ntrue,1,0.5\nfalse,,1.5\n"],
  ["semicolons and decimal commas", "Wet;Count;Depth\r\ntrue;1,0;0,5\r\nfalse;?;1,5"],
  ["tabs, capitals and stray spaces", "\uFEFF wet \tCOUNT\tdepth\t\nTRUE \t1.0\t Shallow\t\nFALSE\t*\t1e1\t"],
  [
    "titles and empty rows",
    "Survey, of 2026\nWet\n\n,,\nWet ground,Count,Depth (m)\n\ntrue,1,1 m\n,,\nfalse,N/A,deep\n,,\n",
  ],
  ["spaces before quotes", '"Wet", "Count", "Depth"\r"true", "1", "0,5"\r"false", NA, "1,5"'],
  ["a separator line and a repeated header", "sep=|\nWet|Count|Depth\ntrue|1|0\nWet|Count|Depth\nfalse||2000"],
  ["a row of totals", "Site,Wet,Count,Depth\nTotal,true,1,0\nb,false,NaN,2\nTotal,,1,2\n"],
  ["R's row names", '"Wet" "Count" "Depth"\n"1" TRUE 1 0.5\n"2" FALSE NA 2\n'],
  ["UTF-16", Buffer.from("\uFEFFWet\tCount\tDepth\ntrue\t1\t0\nfalse\t\t3", "utf16le")],
  [
    "a workbook",
    workbook({
      Notes: [["Read me"]],
      Sites: [["Survey"], [], [null, "Wet", "Count", "Depth"], [null, true, 1, 0.5], [null, false, "#N/A", 1.5]],
    }),
  ],
])("reads %s", async (_, source) => {
  expect(await readStates(source)).toEqual(CLEAN);
});

test("reads Netica's comments, ids, weights and state indices", async () => {
  const text =
    "// ~->[CASE-1]->~\n/* Wet Count\n Depth */\n IDnum  NumCases Wet\tCount Depth\n7 2.5 true 1 #0 // first\n8   1 false * 9\n";
  const { states, weights } = await readMatchedCases(text, { name: "sites.cas" });
  expect([[...states], [...weights]]).toEqual([CLEAN, [2.5, 1]]);
});

test("a state named NA is that state, and __proto__ an ordinary name", async () => {
  const on = { ...plain, nodes: [{ ...createTestNetwork({ Region: ["EU NA"] }).nodes[0], name: "__proto__" }] };
  expect(await readStates("__proto__\nNA\nN/A", { on })).toEqual([1, -1]);
});

test.each([
  [
    "Title\nWet,Count\ntrue,1\nture,1\nture,0",
    'Row 4, column Wet: "ture" fits no state of Wet ground (true and false), here and in 1 other row',
  ],
  ["Wet,Count\ntrue,2", 'column Count: "2" fits no state'],
  ["Wet,Depth\ntrue,-1", 'column Depth: "-1" fits no state'],
  ["Wet;Depth\ntrue;1,234", "could be 1234 or 1.234"],
  ["Wet,NumCases\ntrue,-2", "is not a count"],
  ["Wet,Depth\ntrue,0,5", "Row 2 has 3 values, but the header has 2"],
  ['Wet,Depth\n"true,1\nfalse,2', "Row 2 has a quotation mark"],
  ["Rain,Sun\n1,2", "No column of sites.csv is named after a node. It has Rain and Sun"],
  ["", "There are no cases"],
  [`Wet${",x".repeat(20_000)}\ntrue`, "Too many columns"],
  [
    workbook({
      A: [
        ["Wet", "Depth"],
        [true, "#DIV/0!"],
      ],
    }),
    'Row 2, column Depth: "#DIV/0!"',
  ],
  [workbook({ A: [["Wet"]] }).slice(0, 99), "damaged"],
])("refuses bad input, %#", async (source, message) => {
  await expect(readMatchedCases(source)).rejects.toThrow(message);
});

test("other numbers in a column, or else in the file, settle its decimal mark", async () => {
  expect([...(await readMatchedCases("Depth;NumCases\n0,5;1.200")).weights]).toEqual([1200]);
  expect(await readStates("Site;Depth\na;1,234\nb;0,5")).toEqual([0, 0]);
  expect(await readStates("Site;Depth\na;1,234\nb;0.5")).toEqual([1, 0]);
});

test("overrides give a column its node, a value its state and numbers their ranges", async () => {
  const text = "Rain,Count\nyes,3\nno,30\nperhaps,10";
  const values = new Map([
    ["yes", { state: "true" }],
    ["no", "missing"],
  ]);
  const columns = new Map([
    [0, { role: { node: "Wet" }, values }],
    [1, { cuts: { at: [10], isReversed: true } }],
  ]);
  expect(await readStates(text, { overrides: { columns, unmatched: "skip" } })).toEqual([0, 1, -1, 0]);
  expect(await readStates(text, { overrides: { columns, unmatched: "missing" } })).toEqual([0, 1, -1, 0, -1, 0]);
});

test("results copy other columns, and never as a formula", async () => {
  const matched = matchSheet(network, await readCases('Site,Wet,Lat\n=1+1,true,-33.8\n"a,b",*,007', "a.csv", network));
  const results = [{ numbers: [0.25, 0.75] }, { numbers: [NaN, NaN], remark: "impossible" }];
  expect(
    [...writeResultsCsv(matched, casesOf(network, matched), [wet], (i) => results[i])].join("").split("\r\n"),
  ).toEqual([
    "Case,Site,Lat,P(Wet=true),P(Wet=false),Status",
    "1,'=1+1,-33.8,0.25,0.75,ok",
    '2,"a,b",007,,,impossible',
    "",
  ]);
});

test("written cases read back, whatever their states are called", async () => {
  const on = createTestNetwork({ "=A": ["1-5 =x *"], B: ["a,b 0.5 NA"] });
  const cases = { nodes: ["=A", "B"], states: Int16Array.of(0, 0, 1, 1, 2, 2, -1, -1), sheetIndices: [0, 1, 2, 3] };
  for (const mark of ".,")
    expect(await readStates([...writeCasesCsv(on, cases, mark)].join(""), { on })).toEqual([...cases.states]);
});

test.skipIf(!hasShared).each([
  ["ChestClinic.cas", { VisitAsia: ["visit no_visit"], Dyspnea: ["present absent"] }, 200],
  ["EM.csv", { A: ["0 1"], D: ["0 1"] }, 500],
  ["LearnLatent.cas", { R: ["true false"], T: ["true false"] }, 100_000],
  ["abctestcases.cas", { A: ["A1 A2 A3"], C: ["C1 C2"] }, 4],
  ["cancer_cases_missing.txt", { Pollution: ["low high"], Dyspnoea: ["True False"] }, 1000],
])("reads the reference file %s (needs the shared directory)", async (name, lines, total) => {
  const { nodes, weights } = await readMatchedCases(readFileSync(`${SHARED_DIRECTORY}files/cases/${name}`), {
    name,
    on: createTestNetwork(lines),
  });
  expect([nodes, weights.reduce((a, b) => a + b)]).toEqual([Object.keys(lines), total]);
});
