import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parseNetwork } from "../../formats/parse.ts";
import { createTestNetwork, meatTest } from "../../network/network.fixture.ts";
import { parseQuery } from "../../query/query-parser.ts";
import { deriveAnswer } from "./derive.ts";
import { getBlocks, getLines, getPlainTextLines } from "./reading.fixture.ts";

const loadExample = (name) =>
  parseNetwork(readFileSync(new URL(`../../../examples/${name}.bayes.json`, import.meta.url))).network;
const fiveNode = loadExample("five-node");
const deriveText = (network, text, method, options) =>
  deriveAnswer(network, parseQuery(network, text), method, options);
const getTitles = ({ steps }) => steps.map(({ title }) => title);

describe("enumeration", () => {
  it("does the Meat Test by Bayes' theorem with the denominator expanded", () => {
    const outcome = deriveText(meatTest, "P(Meat=Infected | Test=Positive)", "enumeration");
    expect(getTitles(outcome)).toEqual(["Bayes' theorem", "The numerator", "The denominator", "Divide"]);
    expect(getPlainTextLines(outcome).slice(-3)).toEqual([
      "= P(Positive|Infected) P(Infected) + P(Positive|Clean) P(Clean)",
      "= 0.998 × 0.0017 + 0.002 × 0.9983 = 0.0036932",
      "P(Infected|Positive) = 0.0016966/0.0036932 = 0.45938",
    ]);
  });

  it("keeps fractions as they were typed", () => {
    const network = createTestNetwork({
      Meat: ["Infected Clean", "", ["1/600", { remainder: "599/600" }]],
      Test: ["Positive Negative", "Meat", ["499/500", "1/500", "1/500", "499/500"]],
    });
    expect(getPlainTextLines(deriveText(network, "P(Test=Positive)", "enumeration"))).toContain(
      "= 499/500 × 1/600 + 1/500 × 599/600 = 0.00366",
    );
  });

  it.each([
    ["P(D=T)", 3, "= 0.7 × 0.3 × 0.6 + 0.8 × 0.3 × 0.4 + 0.1 × 0.7 × 0.6 + 0.2 × 0.7 × 0.4 = 0.32"],
    [
      "P(D=F, C=T)",
      3,
      "= 0.8 × 0.3 × 0.3 × 0.6 + 0.8 × 0.2 × 0.3 × 0.4 + 0.4 × 0.9 × 0.7 × 0.6 + 0.4 × 0.8 × 0.7 × 0.4 = 0.3032",
    ],
    ["P(A=T | C=T)", 6, "= 0.8 × 0.3 + 0.4 × 0.7 = 0.52"],
    ["P(A=T | D=F)", 8, "P(A|¬D) = 0.078/0.68 = 0.11471"],
    ["P(A=T, D=T | B=F)", 2, "= 0.8 × 0.3 = 0.24"],
    ["P(C=T | A=F, E=T)", 7, "= 0.7 × 0.4 + 0.2 × 0.6 = 0.4"],
  ])("does %s in %i lines", (text, count, line) => {
    const lines = getPlainTextLines(deriveText(fiveNode, text, "enumeration"));
    expect(lines).toContain(line);
    expect(lines).toHaveLength(count);
  });

  it("names the independence that it uses, and fades what it drops", () => {
    const outcome = deriveText(fiveNode, "P(C=T | A=F, E=T)", "enumeration");
    expect(getLines(outcome).map(({ reason }) => reason)).toContainEqual(["since E is independent of A given C"]);
    const faded = outcome.steps[0].marks.nodes.filter(({ role }) => role === "faded");
    expect(faded.map(({ node }) => node)).toEqual([fiveNode.nodes[1].id, fiveNode.nodes[3].id]);
  });

  it("gives the likelihood that stands for fixed probabilities", () => {
    const findings = [{ node: "Test", kind: "fixed", weights: { Positive: 0.0036932 * 2, Negative: 0.9963068 } }];
    const [first] = deriveAnswer(meatTest, { targets: [{ node: "Meat" }], findings }, "enumeration").steps;
    expect(JSON.stringify(first)).toMatch(/likelihood that has the same effect.*= 1 : 0\.5"/);
  });
});

it("passes the polytree's messages as conditional probabilities", () => {
  const network = loadExample("polytree");
  const outcome = deriveText(network, "P(B | E)", "polytree");
  expect(getPlainTextLines(outcome)).toEqual(
    expect.arrayContaining([
      "P(A|B) = 0.9 × 0.02 + 0.95 × 0.98 = 0.949",
      "P(A|¬B) = 0.7 × 0.02 + 0.03 × 0.98 = 0.0434",
      "P(E|B) = 0.4 × 0.949 + 0.6 × 0.051 = 0.4102",
      "P(E|¬B) = 0.4 × 0.0434 + 0.6 × 0.9566 = 0.59132",
      "P(B|E) = 1.7121 × 0.016408 = 0.028092",
    ]),
  );
  const name = (id) => network.nodes.find((node) => node.id === id).name;
  const messages = outcome.steps.flatMap(({ marks }) => marks.links ?? []).filter(({ role }) => role === "message");
  expect(new Set(messages.map(({ from, to }) => name(from) + name(to)))).toEqual(new Set(["CA", "EA", "AB"]));
});

it("sets an order's cost beside the best found and enumeration", () => {
  const order = [2, 0, 1].map((index) => fiveNode.nodes[index].id);
  const outcome = deriveText(fiveNode, "P(E | D)", "elimination", { order });
  const [enumeration, best] = ["enumeration", "elimination"].map((method) =>
    deriveAnswer(fiveNode, parseQuery(fiveNode, "P(E | D)"), method),
  );
  expect(outcome.order).toEqual(order);
  expect(outcome.cost.operations).toBeGreaterThan(best.cost.operations);
  const costs = outcome.steps.at(-1).blocks[0].rows.map((row) => Number(row[1]));
  expect(costs).toEqual([outcome, best, enumeration].map(({ cost }) => cost.operations));
});

it("clusters the chest clinic as drawn: two marriages, one fill-in link and six supernodes", () => {
  const network = loadExample("chest-clinic");
  const [first] = network.nodes;
  const outcome = deriveAnswer(network, { targets: [{ node: first.id }], findings: [] }, "clustering");
  expect(
    outcome.steps.slice(0, 2).map(({ marks }) => marks.links.filter(({ role }) => role === "added").length),
  ).toEqual([2, 3]);
  const trees = getBlocks(outcome).filter(({ type }) => type === "tree");
  expect(trees[0].clusters.map(({ members }) => members.length).sort()).toEqual([2, 2, 3, 3, 3, 3]);
  expect(trees.filter(({ message }) => message)).toHaveLength(5);
});
