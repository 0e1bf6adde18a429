import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { TEXTS } from "../../../examples/catalogue.fixture.ts";
import { resolveCase } from "../../evidence/case.ts";
import { parseNetwork } from "../../formats/parse.ts";
import { ALL_KINDS, arbitraryProblem, PROPERTY_OPTIONS } from "../../inference/arbitraries.fixture.ts";
import { inferByBruteForce } from "../../inference/brute-force.fixture.ts";
import { generateNetwork } from "../../inference/generated.fixture.ts";
import { createTestNetwork, meatTest } from "../../network/network.fixture.ts";
import { describeEffect, summariseEvidenceImpact } from "./descriptions.ts";
import { influence } from "./evidence-impact.ts";

const loadExample = (id) => parseNetwork(TEXTS[id], "a.bayes.json").network;
const [clinic, burglary, sprinkler] = ["chest-clinic", "burglary", "sprinkler"].map(loadExample);

/** Explains the first state of a node. `getEffect` gives the effect of the finding on a node, with its sentences. */
function explainNode(network, name, given) {
  const getNodeId = (nodeName) => network.nodes.find((node) => node.name === nodeName).id;
  const { id, states } = network.nodes.find((node) => node.name === name);
  const impact = influence(network, resolveCase(network, given), { node: id, state: states[0].id });
  const getEffect = (nodeName) => {
    const effect = impact.effects.find(({ finding }) => finding.node === getNodeId(nodeName));
    return { ...effect, text: describeEffect(network, impact, effect).join(" ") };
  };
  const away = () =>
    network.nodes.filter((node) => impact.effects.some((e) => e.explainsAway && e.finding.node === node.id));
  return {
    impact,
    getEffect,
    summary: () => summariseEvidenceImpact(network, impact).join(" "),
    away: () => away().map((node) => node.name),
  };
}

const toBinaryRows = (...chances) => chances.flatMap((p) => [p, 1 - p]);
const createTwoCauseNetwork = (...chances) =>
  createTestNetwork({
    A: ["y n", "", toBinaryRows(0.3)],
    B: ["y n", "", toBinaryRows(0.2)],
    C: ["y n", "A B", toBinaryRows(...chances)],
  });

describe("explaining away", () => {
  test("the visit to Asia explains away the X-ray", () => {
    const { getEffect, summary, away } = explainNode(clinic, "Cancer", {
      evidence: { XRay: "Abnormal", VisitAsia: "Visit" },
    });
    expect(away()).toEqual(["VisitAsia"]);
    expect(summary()).toContain("Lung cancer = Present rose from 5.5% to 37.1%.");
    expect(getEffect("VisitAsia").text).toContain("X-ray = Abnormal had raised it from 5.5% to 48.9%.");
    expect(getEffect("VisitAsia").text).toContain("lowers it from 48.9% to 37.1%: this is explaining away.");
  });

  test.each([
    [burglary, "Burglary", { evidence: { Alarm: "true", Earthquake: "true" } }, "Earthquake"],
    [burglary, "Burglary", { evidence: { JohnCalls: "true", MaryCalls: "true", Earthquake: "true" } }, "Earthquake"],
    [burglary, "Burglary", { fixed: { Alarm: [0.9, 0.1] }, likelihood: { Earthquake: [99, 1] } }, "Earthquake"],
    [sprinkler, "Rain", { evidence: { WetGrass: "true", Sprinkler: "true" } }, "Sprinkler"],
    [sprinkler, "Rain", { evidence: { WetGrass: "true" }, do: { Sprinkler: "true" } }, "Sprinkler"],
    [clinic, "Bronchitis", { evidence: { Dyspnea: "Present", XRay: "Abnormal" } }, "XRay"],
  ])("is named in case %#", (network, name, given, competingCause) => {
    expect(explainNode(network, name, given).away()).toEqual([competingCause]);
  });

  test.each([
    ["nothing is there to explain", sprinkler, "Rain", { Sprinkler: "true" }],
    ["the rival is absent", burglary, "Burglary", { Alarm: "true", Earthquake: "false" }],
    ["two symptoms disagree", burglary, "Burglary", { JohnCalls: "true", MaryCalls: "false" }],
    ["a cause speaks against a symptom", clinic, "Cancer", { Dyspnea: "Present", Smoking: "Non-smoker" }],
    ["the causes work together", createTwoCauseNetwork(0.9, 0.1, 0.1, 0.1), "A", { C: "y", B: "y" }],
    ["a needed helper is missing", createTwoCauseNetwork(0.9, 0.15, 0.1, 0.1), "A", { C: "y", B: "n" }],
    ["the causes multiply", createTwoCauseNetwork(0.8, 0.4, 0.2, 0.1), "A", { C: "y", B: "y" }],
  ])("is not named when %s", (_, network, name, evidence) => {
    expect(explainNode(network, name, { evidence }).away()).toEqual([]);
  });
});

describe("findings that make no difference", () => {
  test("two that each suffice are redundant", () => {
    const { getEffect, summary } = explainNode(clinic, "TbOrCa", {
      evidence: { Cancer: "Present", Tuberculosis: "Present" },
    });
    expect(summary()).toMatch(/No one finding is needed for that: .* would each move it alone/);
    expect(getEffect("Cancer").text).toMatch(
      /adds nothing to the other findings.*Alone it would raise it from 6.5% to 100%/,
    );
  });

  test("two that nearly suffice are not credited to one of them", () => {
    const sure = ["y n", "A", toBinaryRows(0.99, 0.01)];
    const network = createTestNetwork({ A: ["y n", "", toBinaryRows(0.3)], B: sure, C: sure });
    expect(explainNode(network, "A", { evidence: { B: "y", C: "y" } }).summary()).toMatch(
      /No one finding accounts for that.*would be at 97.70%/,
    );
  });

  test("each is given its reason", () => {
    const getReason = (name, given, other) => explainNode(clinic, name, given).getEffect(other).text;
    const xRay = { XRay: "Abnormal" };
    expect(getReason("Cancer", { evidence: { VisitAsia: "Visit" } }, "VisitAsia")).toMatch(
      /no effect.*is a collider, and nothing/,
    );
    expect(getReason("Cancer", { evidence: { ...xRay, TbOrCa: "True" } }, "XRay")).toMatch(
      /chain, and its state is known/,
    );
    expect(getReason("Cancer", { do: xRay }, "XRay")).toMatch(/says nothing about its causes/);
    expect(getReason("Tuberculosis", { evidence: xRay, do: { TbOrCa: "True" } }, "XRay")).toMatch(
      /intervention has cut every path/,
    );
    expect(getReason("Cancer", { evidence: xRay, fixed: { Cancer: [0.5, 0.5] } }, "XRay")).toMatch(
      /decided by its own finding/,
    );
  });
});

test("every figure, in data and in sentences, is one that brute force gives", () => {
  const seen = { sentences: 0, idle: 0 };
  const checkProperty = ([network, findings]) => {
    const [node] = network.nodes;
    const target = { node: node.id, state: node.states[0].id };
    const getExpected = (subset, event = target) => inferByBruteForce(network, subset, 200).probability?.([event]);
    if (getExpected(findings) === undefined) return;
    const impact = influence(network, findings, target);
    const checkProbability = (value, subset, event) => {
      const exact = getExpected(subset, event);
      if (exact !== undefined) expect(value).toBeCloseTo(exact, 7);
      return exact ?? value;
    };
    const checkText = (sentences, figures) => {
      const text = sentences.join(" ");
      const isAmong = (shown) => figures.some((p) => Math.abs(100 * p - shown) <= 0.1);
      for (const [, shown] of text.matchAll(/([\d.]+)%/g)) expect(isAmong(Number(shown)), text).toBe(true);
      for (const [, verb, from, to] of text.matchAll(
        /(raise|rose|lower|fell)\w*(?: it)? from ([\d.]+)% to ([\d.]+)%/g,
      )) {
        expect(Math.sign(to - from), text).toBe(verb.startsWith("r") ? 1 : -1);
        seen.sentences++;
      }
    };
    const ends = [checkProbability(impact.prior, []), checkProbability(impact.posterior, findings)];
    checkText(summariseEvidenceImpact(network, impact), [...ends, ...impact.effects.map((effect) => effect.without)]);
    for (const effect of impact.effects) {
      const { finding, explainsAway: away } = effect;
      const others = findings.toSpliced(findings.indexOf(finding), 1);
      const figures = [...ends, checkProbability(effect.without, others), checkProbability(effect.alone, [finding])];
      if (away) {
        const rest = others.filter((other) => !away.explained.includes(other));
        const common = { node: away.collider, state: away.state };
        figures.push(
          checkProbability(away.withNeither, rest),
          checkProbability(away.withFindingOnly, [...rest, finding]),
        );
        figures.push(
          checkProbability(away.expected[0], rest, common),
          checkProbability(away.expected[1], [...rest, finding], common),
        );
      }
      checkText(describeEffect(network, impact, effect), figures);
      if (effect.noEffectReason) seen.idle++;
      else expect(effect.paths[0]).toMatchObject({ isOpen: true });
    }
    const cardinalities = impact.effects.map(({ without = impact.posterior }) => Math.abs(without - impact.posterior));
    expect(cardinalities).toEqual(cardinalities.toSorted((a, b) => b - a));
  };
  for (const zeros of [true, false])
    fc.assert(fc.property(arbitraryProblem({ maxNodes: 5, zeros }, ALL_KINDS), checkProperty), PROPERTY_OPTIONS);
  expect(Math.min(seen.sentences, seen.idle)).toBeGreaterThan(200);
});

test("a small change is given the digits that show it", () => {
  const { getEffect } = explainNode(burglary, "Burglary", { evidence: { Alarm: "false" } });
  expect(getEffect("Alarm").text).toBe("Alarm = false lowers it from 0.10% to 0.01%.");
  expect(explainNode(createTwoCauseNetwork(0.5001, 0.5, 0.5, 0.5), "A", { evidence: { C: "y" } }).summary()).toBe(
    "A = y rose from 30.000% to 30.001%.",
  );
});

test("hundreds of findings are ranked, with progress", () => {
  const createRow = (node, row) => (node === 0 ? [0.5, 0.5] : toBinaryRows(0.5 + (row === 0 ? node : -node) / 5000));
  const network = generateNetwork(301, 2, (node) => (node > 0 ? [0] : []), createRow);
  const findings = network.nodes.slice(1).map(({ id }, i) => ({ node: id, kind: "observed", state: `s${i % 2}` }));
  const fractions = [];
  const { effects } = influence(network, findings, { node: "n0", state: "s0" }, (done) => fractions.push(done));
  expect(effects).toHaveLength(300);
  expect([effects[0].finding.node, effects[299].finding.node]).toEqual(["n300", "n1"]);
  expect(fractions.length).toBeGreaterThan(20);
  expect(fractions.at(-1)).toBeGreaterThan(0.98);
});

test("impossible findings and incomplete rows are reported, not explained", () => {
  expect(explainNode(clinic, "Smoking", { evidence: { Cancer: "Present", TbOrCa: "False" } }).impact.status).toBe(
    "impossible",
  );
  const draft = createTestNetwork({
    Meat: ["Infected Clean"],
    Test: ["Positive Negative", "Meat", meatTest.nodes[1].definition.cells],
  });
  expect(explainNode(draft, "Test", {}).impact).toEqual({ status: "needs", row: { node: "Meat", row: 0 } });
  const { getEffect, summary } = explainNode(draft, "Test", { evidence: { Meat: "Infected" } });
  expect(summary()).toMatch(/is at 99.8%. Where it began depends on probabilities that are not filled in/);
  expect(getEffect("Meat").text).toBe("Without Meat = Infected there is no answer to compare with.");
});
