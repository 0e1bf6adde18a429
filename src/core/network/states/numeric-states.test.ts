import { expect, test } from "vitest";
import { setBounds, setStateNumbers } from "../../document/edits/range-edits.ts";
import { resolveCase } from "../../evidence/case.ts";
import { createTestNetwork } from "../network.fixture.ts";
import { validateNetwork } from "../validate.ts";
import { computeMoments, findStateForNumber, getStateValues } from "./numeric-states.ts";
import { describeRangeProblems, formatBounds, parseBounds, parseStateNumbers } from "./range-parser.ts";
import { formatMoments, formatStateNumbers, resolveState } from "./state-format.ts";

const INF = Infinity;
const plain = createTestNetwork({ N: ["a b c", "", [0.5, 0.3, 0.2]], F: ["y n", "N", [0.9, 0.1, 0.5, 0.5, 0.2, 0.8]] });
const ranged = setBounds(plain, "N", [0, 5, 20, 50]);
const [node] = ranged.nodes;
const getCells = (network) => network.nodes.map(({ definition }) => definition.cells);
const withStates = (...states) => ({
  ...node,
  states: states.map((state, i) => ({ id: `${i}`, name: `s${i}`, ...state })),
});

test("moments count the spread within ranges, and an open range as its bound", () => {
  const square = (0.5 * 25 + 0.3 * (25 + 100 + 400) + 0.2 * (400 + 1000 + 2500)) / 3;
  expect(computeMoments(node, [0.5, 0.3, 0.2])).toEqual({ mean: 12, variance: expect.closeTo(square - 144, 10) });
  expect(formatMoments({ ...node, unit: "mg/L" }, [0.5, 0.3, 0.2])).toBe("12 ± 13.1 mg/L");
  const open = { ...node, states: node.states.with(2, { ...node.states[2], range: [20, Infinity] }) };
  expect([formatMoments(open, [0, 0.5, 0.5]), formatMoments(open, [1, 0, 0])]).toEqual(["≥ 16.3", "2.5 ± 1.44"]);
  expect(getStateValues(withStates({ range: [-INF, 2] }, { range: [2, 8], value: 3 }, { range: [8, INF] }))).toEqual([
    2, 3, 8,
  ]);
  expect(computeMoments(withStates({ value: 1e9 }, { value: 1e9 + 2 }), [0.5, 0.5]).variance).toBe(1);
  expect(computeMoments(withStates({ value: 1 }, {}), [1, 0])).toBeUndefined();
});

test("a bound belongs to the range above it, and the last to the last range", () => {
  expect([-1, 0, 5, 19.9, 50, 51].map((x) => findStateForNumber(node, x)?.id)).toEqual([
    undefined,
    "a",
    "b",
    "b",
    "c",
    undefined,
  ]);
});

test("a finding may be a number, but a name wins", () => {
  expect(resolveCase(ranged, { evidence: { N: 7 } })[0].state).toBe("b");
  expect(resolveState({ ...node, unit: "%" }, "22,5 %").id).toBe("c");
  expect(resolveState(withStates({ range: [0, 5] }, { name: "2", range: [5, 9] }), 2).name).toBe("2");
  expect(() => resolveState(node, 70)).toThrow("No state of N holds 70. Its states hold 0 to 5, 5 to 20 and 20 to 50.");
  expect(() => resolveState(plain.nodes[0], 1)).toThrow(/has no state "1"/);
});

test.each([
  ["0, 5, 20", [0, 5, 20]],
  ["0,5,20", [0, 5, 20]],
  ["0,5; 1,5;2", [0.5, 1.5, 2]],
  ["-2\t0\t1e3, ", [-2, 0, 1000]],
  ["< 5, 20, 50+", [-INF, 5, 20, 50, INF]],
  ["-inf, 0, ...", [-INF, 0, INF]],
  ["0, 5 mg/L", [0, 5]],
])("the bounds %j are read, and written so that they are read again", (text, bounds) => {
  expect(parseBounds(text, "mg/L")).toEqual(bounds);
  expect(parseBounds(formatBounds(setBounds(plain, "N", bounds).nodes[0]))).toEqual(bounds);
});

test.each([
  ["5", /at least two/],
  ["0, 20, 5", /5 follows 20/],
  ["0, five", /"five" is not a number/],
])("the bounds %j are refused", (text, message) => expect(() => parseBounds(text)).toThrow(message));

test.each([
  ["-7", { value: -7 }],
  ["0-5", { range: [0, 5] }],
  ["-10 to -5", { range: [-10, -5] }],
  ["1e-7 – 0,5", { range: [1e-7, 0.5] }],
  ["<5", { range: [-INF, 5] }],
  ["50+ at 70", { range: [50, INF], value: 70 }],
])("%j is a state's numbers", (text, numbers) => {
  expect(parseStateNumbers(text)).toEqual(numbers);
  expect(parseStateNumbers(formatStateNumbers(numbers))).toEqual(numbers);
});

test("bounds keep tables by the rules for adding and removing states", () => {
  expect(node.states.map(({ name }) => name)).toEqual(["0 to 5", "5 to 20", "20 to 50"]);
  expect(getCells(ranged)).toEqual(getCells(plain));
  expect(getCells(setBounds(ranged, "N", [0, 6, 22, 50]))).toEqual(getCells(plain));
  const split = setBounds(ranged, "N", [0, 5, 10, 20, 50]);
  validateNetwork(split);
  expect(getCells(split)).toEqual([
    [0.5, 0.1, 0.2, 0.2],
    [0.9, 0.1, 0.5, 0.5, 0.5, 0.5, 0.2, 0.8],
  ]);
  expect(getCells(setBounds(ranged, "N", [0, 20, 50], { marginal: [0.5, 0.3, 0.2] }))).toEqual([
    [0.8, 0.2],
    [0.75, 0.25, 0.2, 0.8],
  ]);
  expect(getCells(setBounds(plain, "N", [0, 1, 2]))[0]).toEqual([0.625, 0.375]);
});

test("overlaps and gaps are named", () => {
  expect(describeRangeProblems(node)).toEqual([]);
  expect(describeRangeProblems(setStateNumbers(ranged, "N", "b", { range: [3, 15] }).nodes[0])).toEqual([
    '"0 to 5" and "3 to 15" overlap: both hold 3 to 5.',
    "No state holds 15 to 20.",
  ]);
});
