import { Buffer } from "node:buffer";
import { expect, test } from "vitest";
import { matchSheet } from "../../dataset/cases/column-matching.ts";
import { casesOf } from "../../dataset/cases/sheet-conversion.ts";
import { parseNetwork } from "../parse.ts";
import { readFixture, readGrid } from "./grid.fixture.ts";
import { readCases } from "./read-cases.ts";
import { workbook } from "./workbook.fixture.ts";

const HEADER = ["Region", "Fish"];
const FORMULA = { xml: "<f>1+1</f><v/>" };

/** Builds a one-sheet workbook from its options and rows. */
const createWorkbook = (options, ...rows) => workbook({ Ponds: rows }, options);

test.each([
  [9, 0.45, "45%"],
  ["0.0%", 0.07, "7.0%"],
  ["0%", 0.4996, "49.96%"],
  ["0%", -0.001, "-0.1%"],
  ['0"%"', 45, "45%"],
  ["0", 0.96, "0.96"],
  ["#,##0", 1200, "1200"],
  ["#,##0,", 1234, "1234"],
  ["00000", 123, "00123"],
  ["000-0000", 5550100, "555-0100"],
  ['0.0" mg/l"', 7.54, "7.54 mg/l"],
  ['0.0" m2"', 7.54, "7.54 m2"],
  ["#,##0.00\\ [$€-407]", 1200.5, "1200.50 €"],
  ["$#,##0;($#,##0)", -1200, "-$1200"],
  ["0;[Red]0", -3, "-3"],
  ['0;-0;"-"', 0, "0"],
  ['"Yes";;"No"', 1, "Yes"],
  ["0.0E+00", 12345, "12345"],
  ["# ?/?", 0.3, "0.3"],
  [0, 0.1 + 0.2, "0.3"],
  ["yyyy-mm-dd hh:mm", 46083.604166666664, "2026-03-02 14:30"],
  ["hh:mm", 0.3854166666666667, "09:15"],
  [14, 46083, "2026-03-02"],
  ["yyyy-mm-dd", 44621, "2026-03-02", true],
])("the format %s reads %d as %s", async (pattern, value, expected, date1904 = false) => {
  const cell = { attributes: 's="1"', xml: `<v>${value}</v>` };
  const bytes = createWorkbook({ patterns: [pattern], date1904 }, ["Region", "Value"], ["north", cell]);
  expect((await readGrid(bytes)).columns.Value).toEqual([expected]);
});

test("joins the runs of a shared string, without its phonetic guide", async () => {
  const sharedStrings = "<si><r><t>a &amp;</t></r><r><t>_x0020_b</t></r><rPh><t>c</t></rPh></si>";
  const bytes = createWorkbook(
    { sharedStrings },
    ["Region", "Note"],
    ["north", { attributes: 't="s"', xml: "<v>0</v>" }],
  );
  expect((await readGrid(bytes)).columns.Note).toEqual(["a & b"]);
});

test.each([
  ["downwards", ["A2:A4"], [HEADER, ["north", true], [], [null, false]], ["north", "north", "north"]],
  ["as a whole record", ["A2:A3", "B2:B3"], [HEADER, ["north", true], [], ["south", true]], ["north", "south"]],
  ["as a title", ["A1:B1"], [["Region"], HEADER, ["north", true]], ["north"]],
  ["in the header", ["A1:A2", "B1:B2"], [HEADER, [], ["north", true]], ["north"]],
  ["to the end of the sheet", ["A2:XFD1048576"], [HEADER, ["north"]], ["north"]],
])("reads cells merged %s", async (_, merged, rows, expected) => {
  expect((await readGrid(createWorkbook({ merged }, ...rows))).columns.Region).toEqual(expected);
});

test("names formulas without a value, on the chosen sheet only", async () => {
  const bytes = workbook({ Bad: [HEADER, ["north", FORMULA], ["south", FORMULA]], Good: [HEADER, ["north", true]] });
  await expect(readGrid(bytes, { sheet: "Bad" })).rejects.toThrow("No value was saved for the formula in B2 and B3");
  expect((await readGrid(bytes, { sheet: "Good" })).remarks).toEqual([]);
});

test("only remarks on formulas and errors that no node needs", async () => {
  const emptyResult = { attributes: 't="str"', xml: '<f>""</f><v/>' };
  const rows = [
    [...HEADER, "Note"],
    ["north", emptyResult, FORMULA],
    ["south", true, "#REF!"],
    ["Total", FORMULA],
  ];
  const { columns, remarks } = await readGrid(createWorkbook({}, ...rows));
  expect(columns.Fish).toEqual(["", "TRUE"]);
  expect(remarks.join()).toMatch(/no saved value.*C2 and B4.*error: C3/);
});

test.each([
  ["far-row.xlsx", ["north"]],
  ["wide-blank.xlsx", ["north", ""]],
  ["other-sheet.xlsx", ["north", "south"]],
])("a distant row or cell in %s is not padded", async (name, expected) => {
  expect((await readGrid(readFixture(name))).columns.Region).toEqual(expected);
});

test("refuses a workbook that declares a part of 2 GB, or expands a thousandfold", async () => {
  const bytes = Buffer.from(createWorkbook({}, HEADER));
  const directoryEntry = bytes.indexOf("PK\x01\x02");
  // Marked as stored, since fflate itself rejects a deflated size that is impossible.
  bytes.writeUInt16LE(0, directoryEntry + 10);
  bytes.writeUInt32LE(2e9, directoryEntry + 24);
  await expect(readGrid(bytes)).rejects.toThrow("the limit is 300,000,000");
  await expect(readGrid(createWorkbook({ sharedStrings: "<si/>".repeat(2_100_000) }))).rejects.toThrow("100 times");
});

test("refuses a sparse sheet whose rectangle exceeds the cell limit", async () => {
  const cell = "<c><v>1</v></c>";
  const rows = `<row>${cell.repeat(10_000)}</row>${`<row>${cell}</row>`.repeat(5_001)}`;
  await expect(readGrid(workbook({ Ponds: rows }))).rejects.toThrow("Too many cells");
});

const createRangeNode = (name, cut, unit) => ({
  name,
  unit,
  states: ["low", "high"],
  ranges: [
    [0, cut],
    [cut, null],
  ],
});

test.each(["en.xlsx", "de.xlsx", "en.csv", "de.csv"])("reads LibreOffice's %s", async (suffix) => {
  const name = `libreoffice-${suffix}`;
  const nodes = [
    { name: "Région", states: ["Süd", "Côte"] },
    createRangeNode("Cover", 50, "%"),
    createRangeNode("Cost", 1000, suffix.startsWith("de") ? "€" : "$"),
    createRangeNode("Depth", 2),
  ];
  const { network } = parseNetwork(JSON.stringify({ format: "bayesboard", version: 1, nodes }));
  const { states } = casesOf(network, matchSheet(network, await readCases(readFixture(name), name, network)));
  // A CSV file has no merged cells.
  const mergedState = suffix.endsWith("csv") ? -1 : 0;
  expect([...states]).toEqual([0, 0, 1, 0, mergedState, 1, 0, 0, 1, 0, 1, 1]);
  expect((await readGrid(readFixture(name), { network })).columns.Start).toEqual(["09:15", "10:00", "17:45"]);
});
