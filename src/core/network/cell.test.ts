import { expect, test } from "vitest";
import { formatLogProbability, formatPercents } from "../text/number-format.ts";
import { cellValue, formatCell, parseCell, parseProbability } from "./cell.ts";
import { fillRemainderCell, isSumWithinTolerance } from "./row.ts";

test.each(["0.998", ".998", "0,998", "99.8%", " 99,8 % ", "499/500", "499 / 500", "9.98e-1", "998E-3"])(
  "%s is 0.998",
  (text) => {
    expect(cellValue(parseCell(text))).toBe(0.998);
  },
);

test("a fraction stays a fraction, and the unit applies only to bare numbers", () => {
  expect(parseProbability("1/600", "percent")).toBe("1/600");
  expect(parseProbability("0.17", "percent")).toBe(0.0017);
  expect(formatCell(0.0017, "percent")).toBe("0.17");
  expect(parseCell(" ")).toBeNull();
});

test.each(["abc", "1/0", "1/2/3", "0x10", "1e999", "Infinity", "1,2,3", "%", "-0.1", "1/-2"])(
  "%s is refused by name",
  (text) => {
    expect(() => parseProbability(text)).toThrow(text);
  },
);

test("the last blank fills itself and follows the row", () => {
  expect(fillRemainderCell([0.998, null])).toEqual([0.998, { remainder: 0.002 }]);
  expect(fillRemainderCell([0.9, { remainder: 0.002 }])).toEqual([0.9, { remainder: 0.1 }]);
  expect(fillRemainderCell(["1/600", null])).toEqual(["1/600", { remainder: "599/600" }]);
  expect(fillRemainderCell([0.7, 0.6, null])).toEqual([0.7, 0.6, { remainder: 0 }]);
  expect(fillRemainderCell([0.5, null, { remainder: 0.2 }])).toEqual([0.5, null, null]);
});

test("rounding is 0.005 a cell and 0.05 in all", () => {
  expect([
    isSumWithinTolerance(0.99, 2),
    isSumWithinTolerance(0.989, 2),
    isSumWithinTolerance(1.05, 20),
    isSumWithinTolerance(1.06, 20),
  ]).toEqual([true, false, true, false]);
});

test("nothing possible reads 0% and nothing uncertain reads 100%", () => {
  expect(formatPercents([1, 0])).toEqual(["100%", "0%"]);
  expect(formatPercents([1, 1e-300])).toEqual([">99.9%", "<0.1%"]);
  expect(formatPercents([0.996, 0.004], 0)).toEqual([">99%", "<1%"]);
  expect(formatPercents([0.45938, 0.54062], 2)).toEqual(["45.94%", "54.06%"]);
});

test("a probability is shown from its logarithm however small it is", () => {
  expect(
    [0, Math.log(0.0036932), Math.log(0.9999), Math.log(9.999e-9), -2000 * Math.LN2].map(formatLogProbability),
  ).toEqual(["1", "0.00369", ">0.999", "1.00e-8", "8.71e-603"]);
});
