import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { mpe, sensitivityToFindings, sensitivityToParameters } from "../../analysis/sensitivity/by-name.ts";
import { computeSensitivityToFindings } from "../../analysis/sensitivity/mutual-information.ts";
import { setBounds } from "../../document/edits/range-edits.ts";
import { resolveCase } from "../../evidence/case.ts";
import { Warnings } from "../../formats/common/messages.ts";
import { readChoices } from "../../formats/native/native-choices.ts";
import { writeChoices } from "../../formats/native/native-fields.ts";
import { parseNetwork } from "../../formats/parse.ts";
import { compile } from "../../inference/compile.ts";
import { Engine } from "../../inference/engine.ts";
import { inferByMethod } from "../../inference/method-dispatch.ts";
import { spreadNodes } from "../../layout/layout.ts";
import { createTestNetwork, meatTest } from "../../network/network.fixture.ts";
import { drawSvg } from "../svg/svg.ts";
import { computeReport } from "./report-content.ts";
import { writeReport } from "./report-html.ts";

const readNetwork = (path) =>
  parseNetwork(readFileSync(new URL(`${path}.bayes.json`, import.meta.url), "utf8")).network;
const setEvidence = (network, evidence) => ({ ...network, findings: resolveCase(network, { evidence }) });
const stripMarkup = (markup) => markup.replace(/(<[^>]*>|\s)+/g, " ");
const getReportText = (network, options) => stripMarkup(writeReport(computeReport(spreadNodes(network), options)));
const getFigureText = (network) =>
  stripMarkup(drawSvg(spreadNodes(network), new Engine(network).infer(network.findings)));

describe("qualifiers", () => {
  test("a local optimum is marked in every output", () => {
    const network = readNetwork("../../analysis/fixtures/local-optimum");
    expect(compile(network).infer().qualifiers).toEqual(["local-optimum"]);
    expect(mpe(network).qualifiers).toEqual(["local-optimum"]);
    expect(sensitivityToFindings(network, "N0").qualifiers).toEqual(["local-optimum", "fixed-policy"]);
    expect(sensitivityToParameters(network, "N0", "s0").qualifiers).toEqual(["local-optimum", "fixed-policy"]);
    expect(getFigureText(network)).toContain("Expected utility (a local optimum): −33.85");
    const report = getReportText({ ...network, scenarios: [{ id: "a", name: "A", findings: [] }] });
    expect(report).toContain("Every column. This is a local optimum");
    expect(report).not.toContain("Maximum");
  });

  test("the utility is a maximum, and a policy is held, only while a decision is open", () => {
    const open = readNetwork("../../../examples/umbrella");
    const fixed = setEvidence(open, { Umbrella: "Take" });
    for (const getText of [getFigureText, getReportText]) {
      expect(getText(open)).toContain("Maximum expected utility: 77");
      expect(getText(fixed)).toContain("Expected utility: 35");
      expect(getText(fixed)).not.toMatch(/Maximum|held fixed/);
    }
    expect(getReportText(open)).toMatch(/Policy for Umbrella.*Rainy Take 25.0%.*The policy is held fixed/);
  });

  test("an open range gives a bound on the mean and no variance", () => {
    const network = readNetwork("../../analysis/fixtures/open-range");
    const found = sensitivityToFindings(network, "Nitrate");
    expect(found).toMatchObject({ mean: null, variance: null, meanBounds: [null, null], qualifiers: ["bound-only"] });
    expect(found.findings.Lab.varianceReduction).toBeUndefined();
    expect(sensitivityToFindings(network, "Nitrate", { evidence: { Lab: "hi" } }).meanBounds).toEqual([5, null]);
    expect(getReportText(network)).toContain("Mean unknown ≤ 5 ≥ 5");
  });

  test("the report shows the sampled answer that it is given", () => {
    const outcome = inferByMethod(meatTest, [], { method: "likelihood-weighting", samples: 1000 });
    expect(getReportText(meatTest, { outcome })).toMatch(/1,000 trials kept.*States and beliefs \(approximate\)/);
  });
});

describe("choices", () => {
  // Rare settles most of the variance of Loss, and Common most of its entropy.
  const plain = createTestNetwork({
    Loss: ["none small huge", "", [0.49, 0.49, 0.02]],
    Common: ["y n", "Loss", [1, 0, 0, 1, 0.5, 0.5]],
    Rare: ["y n", "Loss", [0, 1, 0, 1, 1, 0]],
  });
  const states = plain.nodes[0].states.map((state, index) => ({ ...state, value: [0, 1, 100][index] }));
  const createScenario = (id) => ({ id, name: "Survey", findings: [{ node: "Common", kind: "observed", state: id }] });
  const choices = {
    comparedNodes: ["Common"],
    baselineScenario: "n",
    target: { node: "Loss", state: "huge" },
    spread: { amount: 0.5, isRelative: true },
  };
  const nodes = plain.nodes.with(0, { ...plain.nodes[0], states });
  const network = { ...plain, nodes, scenarios: ["y", "n"].map(createScenario), choices };

  test("the report follows them", () => {
    const report = getReportText(network, { digits: 2 });
    expect(report).toContain("y 50.00% (+50.00) 100% (+100.00) 0% n");
    expect(report).toContain("Share of variance Rare");
    expect(report).toMatch(/Loss = huge.*by ±50% of its size.*0.02 1.00% 3.00%/);
    expect(getReportText({ ...network, choices: { ...choices, measure: "entropy" } })).toContain("of entropy Common");
  });

  test("they survive the file, even where scenarios share a name", () => {
    expect(readChoices(writeChoices(network), network, new Warnings())).toEqual(choices);
  });

  test("an unknown name is ignored with a warning", () => {
    const warnings = new Warnings();
    expect(readChoices({ compared: ["Gone", "Rare"] }, network, warnings)).toEqual({ comparedNodes: ["Rare"] });
    expect(warnings.list()).toEqual(['Unknown names in "choices" were ignored: "Gone".']);
  });
});

test("a typed finding is reported as entered, and not as the mean of its state", () => {
  const plain = createTestNetwork({ N: ["a b c", "", [0.5, 0.3, 0.2]] });
  const nodes = [{ ...setBounds(plain, "N", [0, 5, 20, 50]).nodes[0], unit: "mg/L" }];
  const network = setEvidence({ ...plain, nodes, choices: { comparedNodes: ["N"] } }, { N: 15 });
  const report = getReportText({ ...network, scenarios: [{ id: "a", name: "A", findings: network.findings }] });
  expect(getFigureText(network)).toContain("Entered 15 mg/L");
  expect(report).toContain("Entered: 15 mg/L");
  expect(report).toContain("Mean (mg/L) 12 15 (+3)");
  expect(report).not.toContain("12.5");
});

test("each type of definition is listed by its own parameters", () => {
  const plain = createTestNetwork({ A: ["y n", "", [0.5, 0.5]], B: ["y n", "A", [0.75, 0.25, 0, 1]] });
  const createUtility = (id, parents, definition) => ({
    id,
    name: id,
    kind: "utility",
    states: [],
    parents,
    definition,
  });
  const definition = {
    type: "noisy-max",
    ranking: ["n", "y"],
    effects: [
      [
        [0.75, 0.25],
        [0, 1],
      ],
    ],
    leak: [0, 1],
  };
  const report = getReportText({
    ...plain,
    nodes: [
      ...plain.nodes.with(1, { ...plain.nodes[1], definition }),
      createUtility("U", ["B"], { type: "table", cells: [3, 4] }),
      createUtility("Total", ["U"], { type: "sum", weights: [2] }),
    ],
  });
  expect(report).toMatch(/the strongest wins \(n &#60; y\)\. Cause y n A = y 0.75 0.25/);
  expect(report).toMatch(/ y 3 n 4 .* 2 × U/);
});

test("a target of 10,000 states takes one propagation for each state of its child", () => {
  const names = Array.from({ length: 10_000 }, (_, index) => `s${index}`);
  const network = createTestNetwork({
    Large: [names.join(" "), "", names.map(() => 1e-4)],
    Parity: ["even odd", "Large", names.flatMap((_, index) => [1 - (index % 2), index % 2])],
  });
  let propagationCount = 0;
  const found = computeSensitivityToFindings(network, [], "Large", () => propagationCount++);
  expect(found.entries[0].mutualInformation).toBeCloseTo(1, 9);
  expect(propagationCount).toBe(2);
});
