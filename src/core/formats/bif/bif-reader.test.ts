import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseNetwork } from "../parse.ts";
import { GARDEN_BIF, GRASS_CELLS, getCells } from "../samples.fixture.ts";

const parseBif = (text) => parseNetwork(text, "garden.bif");
const garden = parseBif(GARDEN_BIF);
const withGrass = (body) => GARDEN_BIF.replace(/\(spring, yes\)[^}]*/, body);

test("rows are matched by their labels, in any order", () => {
  expect(garden.warnings).toEqual([]);
  expect(garden.network.title).toBe("Garden");
  expect(garden.network.nodes[0].position).toEqual({ x: 40, y: -20.5 });
  expect(getCells(garden.network, "Grass")).toEqual(GRASS_CELLS);
});

describe("the same network is read from", () => {
  const [variables, probabilities] = GARDEN_BIF.split(/(?=probability \( Season)/);
  test.each([
    ["a table with the child slowest", withGrass("table 0.9 0.2 0.7 0 0.95 0.4 0.1 0.8 0.3 1 0.05 0.6;")],
    ["a default row", GARDEN_BIF.replace("(summer, no)", "default").replace("table", "default")],
    ["JavaBayes' quotes", GARDEN_BIF.replace(/[,|] /g, " ").replace(/\b(Season|Rain|yes|no)\b/g, '"$1"')],
    ["a quoted property", GARDEN_BIF.replace(/(position.*);/, '"$1" ;')],
    ["a property without a semicolon", GARDEN_BIF.replace("20.5);", "20.5)")],
    ["rows without semicolons", GARDEN_BIF.replace(/(\d);/g, "$1")],
    ["probabilities before variables", probabilities + variables],
    ["blocks inside the network block", `${GARDEN_BIF.replace("{\n}", "{")}}`],
    ["bare CR line ends", GARDEN_BIF.replaceAll("\n", "\r")],
    ["comments between tokens", GARDEN_BIF.replaceAll("0.6,", "0.6/* ; } */,").replaceAll("0.4;", "0.4// )\n;")],
    ["capital keywords", GARDEN_BIF.replace(/variable|probability|type|discrete|table/g, (w) => w.toUpperCase())],
    ["labels in another case", GARDEN_BIF.replaceAll("(spring", "(Spring").replace("| Season", "| SEASON")],
    ["no-break spaces", GARDEN_BIF.replaceAll(" ", "\u00a0")],
    ["other spellings of numbers", GARDEN_BIF.replace("0.2, 0.5, 0.3", "2E-1,+.5 ,0.300000000000000000")],
  ])("%s", (_, text) => expect(parseBif(text)).toEqual(garden));
});

test("a quoted property may hold semicolons, braces and line ends, and a stray quote ends with its line", () => {
  const properties = 'property description = "a; {b\n\\"c\\" }";\n property height = 5" tall\n';
  const { network, warnings } = parseBif(GARDEN_BIF.replace("{ yes, no };", `{ yes, no }; ${properties}`));
  expect(network.nodes[1].description).toBe('a; {b\n"c" }');
  expect(warnings).toEqual(["These properties are left out: height."]);
});

test("names may hold spaces and signs", () => {
  const text = GARDEN_BIF.replaceAll("spring", "early spring")
    .replaceAll("summer", "_5-12]")
    .replaceAll("yes", ">=7.5/h");
  const { network } = parseBif(text.replaceAll("Rain", "Rain fall"));
  expect(network.nodes[0].states.map((state) => state.name)).toEqual(["early spring", "_5-12]", "autumn"]);
  expect(network.nodes[1].name).toBe("Rain fall");
  expect(getCells(network, "Grass")).toEqual(GRASS_CELLS);
});

test("states named by digits are matched by name", () => {
  const text = GARDEN_BIF.replace(/\byes\b/g, "1").replace(/\bno\b/g, "0");
  expect(getCells(parseBif(text).network, "Grass")).toEqual(GRASS_CELLS);
});

test("a later row overrides a wildcard", () => {
  const { network } = parseBif(withGrass("(*, yes) 1 0; (*, no) 0 1; (summer, yes) 0.5 0.5;"));
  expect(getCells(network, "Grass")).toEqual([1, 0, 0, 1, 0.5, 0.5, 0, 1, 1, 0, 0, 1]);
});

test("every number is read as JavaScript reads it", () => {
  const decimal = fc.stringMatching(/^\d{1,3}\.\d{0,20}(e-\d{1,2})?$/);
  fc.assert(
    fc.property(decimal, (number) => {
      expect(getCells(parseBif(GARDEN_BIF.replace("table 0.2", `table ${number}`)).network, "Season")[0]).toBe(
        Number(number),
      );
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("missing and all-zero rows are blank, and unnormalised rows stay as written", () => {
  const { network, warnings } = parseBif(withGrass("(spring, yes) 0, 0; (spring, no) 0.5, 0.2;"));
  expect(getCells(network, "Grass")).toEqual([null, null, 0.5, 0.2, ...Array(8).fill(null)]);
  expect(warnings).toEqual([
    "Rows that are missing or all zero are left blank: Grass (5 rows).",
    "Rows that do not add up to 1 count as unfilled: Grass (1 row).",
  ]);
});

test("JavaBayes' observations become findings", () => {
  const { network, warnings } = parseBif(GARDEN_BIF.replace("{ yes, no };", '{ yes, no }; property "observed no" ;'));
  const rain = network.nodes[1];
  expect(network.findings).toEqual([{ node: rain.id, kind: "observed", state: rain.states[1].id }]);
  expect(warnings.join()).toContain("Rain = no");
});

test.each([
  [GARDEN_BIF.replace("[ 3 ]", "[ 2 ]"), "Season (declares 2, lists 3)"],
  [GARDEN_BIF.replace("{\n}", "{"), "never closed: line 2"],
  [GARDEN_BIF.replace("position", "cost"), "left out: cost"],
  [GARDEN_BIF.replace(/probability \( Season[^}]*}/, ""), "without a probability block are left blank: Season"],
])("what is corrected or ignored is reported (%#)", (text, warning) => {
  expect(parseBif(text).warnings).toEqual([expect.stringContaining(warning)]);
});

test.each([
  ["(summer) 0.1, 0.9", "(winter) 0.1, 0.9", 'garden.bif: line 19, column 3: Season has no state "winter"'],
  ["(summer) 0.1, 0.9", "(summer) 0.1", "line 19, column 3: This row of Rain has 1 number, but needs 2."],
  ["(summer) 0.1, 0.9", "(summer) 0,1 0,9", "write 0.5, not 0,5"],
  ["(summer) 0.1, 0.9", "(summer) 0.1, 0x1", 'line 19, column 17: Expected a number or ";", but found "0x1"'],
  ["(summer) 0.1, 0.9", "(summer) -0.1, 1.1", "Rain holds -0.1 where Season = summer"],
  ["(summer) 0.1, 0.9", "(spring) 0.1, 0.9", "two different rows for Season = spring"],
  ["(summer, no)", "(summer)", "names 1 state, but Grass has 2 parents"],
  ["| Season )", "| Saeson )", 'line 17, column 13: No node is named "Saeson"'],
  ["( Rain | Season )", "( Season )", "second probability block"],
  ["( Season ) {\n  table 0.2, 0.5, 0.3;", "( Season | Grass ) {", "cycle"],
  ["variable Rain", "variable Season", 'Two nodes cannot both be named "Season"'],
  ["discrete [ 2 ] { yes, no }", "continuous", 'Expected "discrete"'],
  ["0.4, 0.6;\n}", "0.4, 0.", "the file ends"],
  ["// A garden", "/* A garden", "line 1, column 1: This comment is never closed"],
])("%s changed to %s is refused", (from, to, message) => {
  expect(() => parseBif(GARDEN_BIF.replace(from, to))).toThrow(message);
});

test("a small file that declares an enormous table is refused", () => {
  const names = Array.from({ length: 60 }, (_, index) => `v${index}`);
  const variables = names.map((name) => `variable ${name} { type discrete [2] { a, b }; }`).join("\n");
  expect(() => parseBif(`${variables} probability (${names.join(" ")}) { default 1, 0; }`)).toThrow(
    "Too many cells in the table of v0",
  );
});
