import { expect, test } from "vitest";
import { changeKind } from "../document/edits/kind-edits.ts";
import { addLink, removeLinks } from "../document/edits/link-edits.ts";
import { parseCell } from "../network/cell.ts";
import { createTestNetwork, meatTest } from "../network/network.fixture.ts";
import { validateNetwork } from "../network/validate.ts";
import { formatUtility, joinSignToCurrency } from "./utility-format.ts";

test.each([
  ["-1,250", -1250],
  ["1,250,000.5", 1250000.5],
  ["1.250.000,5", 1250000.5],
  ["1 250", 1250],
  ["1'250.75", 1250.75],
  ["−$1,250", -1250],
  ["(300)", -300],
  ["12,5 €", 12.5],
  ["1.250", 1.25],
  ["0,250", 0.25],
  ["-2e6", -2e6],
])("%s is %d", (text, value) => expect(parseCell(text, { decimalMark: "." })).toBe(value));

test("a lone comma goes by the user's language", () => {
  expect(["1,250", "1,250,000"].map((text) => parseCell(text, { decimalMark: "," }))).toEqual([1.25, 1250000]);
});

test.each(["$", "1,25,0", "ten"])("%s is refused", (text) =>
  expect(() => parseCell(text, { decimalMark: "." })).toThrow("not a number"),
);

test("utilities are shown with their unit", () => {
  expect([formatUtility(-1250.004, "$"), formatUtility(729.225, "DKK"), formatUtility(1234567.8)]).toEqual([
    "−$1,250",
    "729.23 DKK",
    "1,234,568",
  ]);
});

test("a change of kind keeps links and the children's tables, or says which link is in the way", () => {
  const solvedDiagram = changeKind(meatTest, "Meat", "decision");
  expect(solvedDiagram.nodes[0]).not.toHaveProperty("definition");
  expect(solvedDiagram.nodes[1]).toBe(meatTest.nodes[1]);
  expect(changeKind(meatTest, "Test", "utility").nodes[1]).toMatchObject({
    states: [],
    definition: { cells: [null, null] },
  });
  expect(() => changeKind(meatTest, "Meat", "utility")).toThrow("linked with Test");
});

test("linking one utility node to an empty one makes a sum, and unlinking undoes that", () => {
  const utilities = ["A", "B"].reduce(
    (network, id) => changeKind(network, id, "utility"),
    createTestNetwork({ A: ["y n"], B: ["y n"], C: ["y n"] }),
  );
  const summed = addLink(utilities, { parent: "A", child: "B" });
  validateNetwork(summed);
  expect(summed.nodes[1].definition).toEqual({ type: "sum", weights: [1] });
  expect(() => addLink(summed, { parent: "C", child: "B" })).toThrow("adds up utility nodes");
  expect(removeLinks(summed, [{ parent: "A", child: "B" }])).toEqual(utilities);
});

test("a minus is joined to a currency sign, and to nothing else", () => {
  expect(joinSignToCurrency("−€5, −3 kg and −$2")).toBe("−\u2060€5, −3 kg and −\u2060$2");
});
