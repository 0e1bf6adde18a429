import fc from "fast-check";
import { expect, test } from "vitest";
import {
  detectDecimalMark,
  formatEditable,
  formatUnambiguous,
  listNumbers,
  parseCount,
  parseNumber,
} from "./number-parser.ts";

test.each([
  ["0,998", 0.998],
  ["0.998", 0.998],
  ["1.200,50", 1200.5],
  ["1,250,000.5", 1250000.5],
  ["1.250.000", 1250000],
  ["12,34,567.5", 1234567.5],
  ["1\u202f250,5", 1250.5],
  ["1\u00a0250", 1250],
  ["1'250.75", 1250.75],
  ["−$1,250.00", -1250],
  ["$ (1,200.00)", -1200],
  ["(12,5 €)", -12.5],
  ["2.500,- €", 2500],
  ["CHF 1’250", 1250],
  ["US$5", 5],
  ["99,8 %", 0.998],
  ["1 / 4", 0.25],
  ["½", 0.5],
  ["1,500E+03", 1500],
  ["١٢٫٥", 12.5],
  ["１２", 12],
])("%s is %d with any decimal mark", (text, expected) => {
  for (const decimalMark of [undefined, ".", ","] as const) expect(parseNumber(text, { decimalMark })).toBe(expected);
});

test.each([
  "",
  "$",
  "1,25,0",
  "1.2.3",
  "1 2",
  "0x10",
  "1e999",
  "--5",
  "5-",
  "0-5",
  "(5",
  "(-5)",
  "5 K",
  "5 M€",
  "10²",
  "1 1/2",
  "$5 €",
  "2026-03-02",
  "1/2/3",
  "<5",
])("%j is not a number", (text) => expect(listNumbers(text)).toEqual([]));

test("an ambiguous text follows the decimal mark, and is refused with both readings without one", () => {
  expect(parseNumber("2.500 €", { decimalMark: "," })).toBe(2500);
  expect(parseNumber("2.500", { decimalMark: "." })).toBe(2.5);
  expect(() => parseNumber("1,500")).toThrow('"1,500" is ambiguous: it can be 1500 or 1.5.');
  expect(["1.500", "1,500", "1.500 €"].map((text) => listNumbers(text, { prefersPoint: true }).length)).toEqual([
    1, 2, 2,
  ]);
  expect(parseNumber("1,000", { decimalMark: ".", plausibleMaximum: 1 })).toBe(1);
});

test.each([
  ["7.5 mg/l", "mg/L", 7.5],
  ["7,5MG / L", "mg/L", 7.5],
  ["3 μg/m3", "µg/m³", 3],
  ["5 1/s", "1/s", 5],
  ["45%", "%", 45],
  ["€5", "EUR", 5],
  ["$5", "dollars", 5],
  ["5 kr.", "DKK", 5],
])("%s fits the unit %s", (text, unit, expected) => expect(parseNumber(text, { unit })).toBe(expected));

test.each([
  ["7.5 g/L", "mg/L"],
  ["5 MW", "mW"],
  ["$5", "€"],
  ["5 €", "k€"],
  ["45%", "kg"],
])("%s is refused for the unit %s", (text, unit) =>
  expect(() => parseNumber(text, { unit })).toThrow(`the unit is ${unit}`),
);

test("a column shows its decimal mark", () => {
  const columns = [["2.500 €", "900", "1.200,50"], ["1,500", "0.5"], ["1,500"], ["0,5", "0.5"]];
  expect(columns.map((column) => detectDecimalMark(column))).toEqual([",", ".", undefined, undefined]);
});

test("formatted numbers are read back unchanged", () => {
  const thousandths = fc.integer({ min: -2e6, max: 2e6 }).map((count) => count / 1000);
  const doubles = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  fc.assert(
    fc.property(fc.oneof(thousandths, doubles), fc.constantFrom(".", ","), (value, decimalMark) => {
      expect(parseNumber(formatEditable(value, decimalMark), { decimalMark })).toBe(value);
      expect(listNumbers(formatUnambiguous(value))).toEqual([value]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a count takes any thousands separator and no decimals", () => {
  expect(["1,000", "1.000", "1_000", "1 000", "1e3"].map(parseCount)).toEqual(Array(5).fill(1000));
  expect(["1.5", "-1", "", "ten", "1e30"].map(parseCount)).toEqual(Array(5).fill(Number.NaN));
});
