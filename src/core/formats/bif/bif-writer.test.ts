import { expect, test } from "vitest";
import { createTestNetwork, meatTest } from "../../network/network.fixture.ts";
import { parseNetwork } from "../parse.ts";
import { GARDEN_BIF, getCells, PICNIC_NATIVE } from "../samples.fixture.ts";
import { writeNetwork } from "../write.ts";

const writeText = (network) => writeNetwork(network, "out.BIF");
const roundTrip = (network) => parseNetwork(writeText(network).text, "out.bif").network;

test("a BIF network is written and read back unchanged", () => {
  const { network } = parseNetwork(GARDEN_BIF);
  expect(writeText(network).warnings).toEqual([]);
  expect(roundTrip(network)).toEqual(network);
});

test("names become legal and distinct, and legal ones keep their spelling", () => {
  const network = createTestNetwork({
    "a-b": ["<5 >5 01 1 1. -1 é", ""],
    a_b: ["雨 晴", "a-b"],
    table: ["};x", ""],
    "2nd": ["y", ""],
  });
  const { nodes } = roundTrip(network);
  expect(nodes.map((node) => node.name)).toEqual(["a_b_2", "a_b", "x_table", "x_2nd"]);
  expect(nodes.map((node) => node.states.map((state) => state.name).join(" "))).toEqual([
    "lt_5 gt_5 x_01 1 x_1 minus_1 e",
    "x x_2",
    "x",
    "y",
  ]);
  expect(writeText(network).warnings[0]).toContain("a-b as a_b_2");
});

test("fractions and remainders keep their values, and incomplete rows stay incomplete", () => {
  const network = createTestNetwork({
    A: ["a b", "", ["1/3", { remainder: "2/3" }]],
    B: ["y n", "A", [1, null, 1e-30, 1]],
  });
  expect(getCells(roundTrip(network), "A")).toEqual([1 / 3, 2 / 3]);
  expect(getCells(roundTrip(network), "B")).toEqual([null, null, 1e-30, 1]);
  expect(writeText(network).warnings).toEqual(["Rows with a blank cell are written as all zeros: B."]);
});

test("what BIF cannot carry is reported", () => {
  const findings = [{ node: "Test", kind: "observed", state: "Positive" }];
  const nodes = meatTest.nodes.map((node) => ({ ...node, color: "red" }));
  expect(writeText({ ...meatTest, nodes, findings }).warnings).toEqual(["BIF leaves out: findings, colours."]);
  expect(() => writeText(parseNetwork(PICNIC_NATIVE).network)).toThrow("cannot hold a decision node such as Umbrella");
});

test("an unknown extension is refused with the known ones", () => {
  expect(() => writeNetwork(meatTest, "out.doc")).toThrow("BIF (.bif)");
});
