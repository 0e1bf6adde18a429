import { expect, test } from "vitest";
import { parseNetwork } from "../formats/parse.ts";
import { getWeightOptions, parseCell, parseProbability } from "../network/cell.ts";
import { describeProbability, describeReading } from "../network/number-echo.ts";
import {
  describeBounds,
  describeNumbers,
  formatBounds,
  parseBounds,
  parseStateNumbers,
} from "../network/states/range-parser.ts";
import { parseStateChoice } from "../network/states/state-format.ts";
import { parseQuery } from "../query/query-parser.ts";
import { formatNumber, formatPercents } from "../text/number-format.ts";

const parseNodes = (...nodes) => parseNetwork(JSON.stringify({ format: "bayesboard", version: 1, nodes }));
const parseUtilities = (table) =>
  parseNodes(
    { name: "D", kind: "decision", states: ["a", "b"] },
    { name: "U", kind: "utility", parents: ["D"], table },
  );

const { network } = parseNodes({
  name: "Nitrate",
  unit: "mg/L",
  states: ["low", "mid", "high"],
  ranges: [
    [0, 1.234],
    [1.234, 1000],
    [1000, 5000],
  ],
});
const [nitrate] = network.nodes;

test("an ambiguous utility in a native file is refused, unless its table shows the decimal mark", () => {
  expect(() => parseUtilities(["1,500", "900"])).toThrow(/row 1 of U.*"1,500" is ambiguous: it can be 1500 or 1\.5/is);
  expect(parseUtilities(["2.500", "1.200,50"]).network.nodes[1].definition.cells).toEqual([2500, 1200.5]);
});

test.each([".", ","] as const)("probabilities do not depend on the decimal mark %s", (mark) => {
  const values = ["0.998", "0,998", "1.000", "1,000", "12.500%", "12,500%"].map((text) =>
    parseProbability(text, "probability", mark),
  );
  expect(values).toEqual([0.998, 0.998, 1, 1, 0.125, 0.125]);
});

test("a likelihood of 1,000 is not assumed to be a probability", () => {
  const parseFirst = (texts, mark?) => parseCell(texts[0], getWeightOptions("likelihood", texts, mark));
  expect([parseFirst(["1,000", "1"], "."), parseFirst(["1,000", "0,5"], ".")]).toEqual([1000, 1]);
  expect(() => parseFirst(["1,000", "1"])).toThrow("ambiguous");
});

test("a finding keeps its number, follows the decimal mark and checks its unit", () => {
  expect(parseStateChoice(nitrate, "1.500", ",")).toMatchObject({ state: { name: "high" }, value: 1500 });
  expect(parseStateChoice(nitrate, "1.500 mg/l")).toMatchObject({ state: { name: "mid" }, value: 1.5 });
  expect(parseStateChoice(nitrate, "low")).not.toHaveProperty("value");
  expect(() => parseStateChoice(nitrate, "1,500")).toThrow("1500 or 1.5");
  expect(() => parseStateChoice(nitrate, "2 g/L")).toThrow("is in g/L, but the unit is mg/L");
  expect(parseQuery(network, "P(Nitrate | Nitrate=1.500)", ",").findings).toMatchObject([{ value: 1500 }]);
  expect(() => parseQuery(network, "P(Nitrate=9000)")).toThrow("No state of Nitrate holds 9000");
});

test.each([".", ","] as const)("bounds are read back unchanged with the decimal mark %s", (mark) => {
  expect(parseBounds(formatBounds(nitrate, mark), "mg/L", mark)).toEqual([0, 1.234, 1000, 5000]);
});

test("bounds and ranges take thousands separators and units", () => {
  expect(parseBounds("0; 1 500; 2 500,5 mg/l", "mg/L", ".")).toEqual([0, 1500, 2500.5]);
  expect(parseBounds("0.5 1.250 3", undefined, ",")).toEqual([0.5, 1.25, 3]);
  expect(parseStateNumbers("1.000-2.500 €", "EUR", ",")).toEqual({ range: [1000, 2500] });
});

test("the echo has one reading, and is absent for plain text", () => {
  expect(describeReading("2.500 €", { decimalMark: ",", unit: "€" })).toBe("Read as 2500 €");
  expect(describeReading("1,234", { decimalMark: "," })).toBe("Read as 1.2340");
  expect(describeProbability("1/3", "percent")).toBe("Read as about 33.3333%");
  expect([describeProbability("0.250"), describeReading("900"), describeReading("ten")]).toEqual(
    Array(3).fill(undefined),
  );
  expect([describeNumbers("0-5"), describeNumbers("0 to 5"), describeBounds("0; 2,5")]).toEqual([
    "Read as 0 to 5",
    undefined,
    "Read as 0, 2.5",
  ]);
});

test("floating-point error does not change the digits of a tie", () => {
  for (const error of [-3e-16, 0, 3e-16]) {
    expect(formatPercents([0.2625 + error, 0.7375 - error])).toEqual(["26.3%", "73.8%"]);
    expect(formatPercents([0.145 + error, 0.855 - error], 0)).toEqual(["15%", "86%"]);
    expect(formatNumber(0.123455 + error)).toBe("0.12346");
  }
});

test("rescaled rows get one warning, and rounding to three decimals gets none", () => {
  const getWarnings = (...rows) =>
    parseNodes(
      ...rows.map((row, index) => ({ name: `N${index}`, states: row.map((_, state) => `s${state}`), table: [row] })),
    ).warnings;
  const thirds = [0.33, 0.33, 0.33];
  expect(getWarnings(Array(10).fill(0.095))).toEqual([
    "The row of N0 adds up to 0.95, so it is rescaled to 1 for inference.",
  ]);
  expect(getWarnings(thirds, Array(10).fill(0.095), thirds)).toEqual([
    expect.stringMatching(/^3 rows .* N1, adds up to 0\.95/),
  ]);
  expect(getWarnings([0.333, 0.333, 0.333])).toEqual([]);
  expect(getWarnings([0.5, 0.45], [0.5, null])).toEqual(["The row of N0 adds up to 0.95, so it counts as unfilled."]);
});
