import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { parseNetwork } from "../../formats/parse.ts";
import { hasShared, SHARED_DIRECTORY } from "../../network/network.fixture.ts";
import { mpe, sensitivityToFindings, sensitivityToParameters } from "./by-name.ts";

const read = (file) => parseNetwork(JSON.stringify({ format: "bayesboard", version: 1, ...file })).network;

describe.skipIf(!hasShared)("the textbook's checks (skipped without the shared directory)", () => {
  const getChecks = (...kinds) => {
    const all = JSON.parse(readFileSync(`${SHARED_DIRECTORY}textbook.json`, "utf8")).flatMap(({ network, checks }) =>
      checks.filter(({ kind }) => kinds.includes(kind)).map((check) => ({ ...check, network: read(network) })),
    );
    expect(all.length).toBeGreaterThan(0);
    return all;
  };

  it("of explanations hold", () => {
    for (const { network, evidence, query, exact, exactProbability } of getChecks("mpe", "map")) {
      const { states, probability } = mpe(network, { evidence }, { over: query ?? undefined });
      expect(states).toEqual(exact);
      expect(probability).toBeCloseTo(exactProbability, 12);
    }
  });

  it("of entropy and mutual information hold", () => {
    for (const { network, evidence, query, exact } of getChecks("entropy"))
      expect(sensitivityToFindings(network, query, { evidence }).entropy).toBeCloseTo(exact, 12);
    for (const { network, evidence, query, ...check } of getChecks("mutual-information")) {
      const result = sensitivityToFindings(network, query.target, { evidence }).findings[query.finding];
      expect(result.mutualInformation).toBeCloseTo(check.exact, 12);
      expect(100 * result.share).toBeCloseTo(check.percentOfEntropy, 10);
      expect(Object.values(result.ranges)[0]).toEqual(check.firstStateBeliefRange.map((p) => expect.closeTo(p, 12)));
    }
  });
});

describe("in a decision network", () => {
  const umbrella = (comfort) =>
    read({
      nodes: [
        { name: "Weather", kind: "chance", states: ["dry", "rain"], parents: [], table: [[0.7, 0.3]] },
        {
          name: "Forecast",
          kind: "chance",
          states: ["fair", "foul"],
          parents: ["Weather"],
          table: [
            [0.9, 0.1],
            [0.2, 0.8],
          ],
        },
        { name: "Umbrella", kind: "decision", states: ["take", "leave"], parents: ["Forecast"] },
        { name: "Comfort", kind: "utility", parents: ["Weather", "Umbrella"], table: comfort },
      ],
    });
  const network = umbrella([20, 100, 70, 0]);

  it("decisions follow the best policy", () => {
    expect(mpe(network, { evidence: { Weather: "dry" } }).states).toEqual({ Forecast: "fair", Umbrella: "leave" });
    expect(mpe(network).probability).toBeCloseTo(0.63, 14);
    const { findings } = sensitivityToFindings(network, "Weather");
    expect(Object.keys(findings)).toEqual(["Forecast", "Umbrella"]);
    expect(findings.Umbrella.mutualInformation).toBeCloseTo(findings.Forecast.mutualInformation, 14);
    const { belief, entries } = sensitivityToParameters(network, "Umbrella", "take");
    expect(belief).toBeCloseTo(0.31, 14);
    expect(entries.map(({ node }) => node).sort()).toEqual(["Forecast", "Forecast", "Weather"]);
  });

  it("a policy that needs a blank utility is refused, and so is a utility as the target", () => {
    const draft = umbrella([20, null, 70, 0]);
    expect(() => mpe(draft)).toThrow("Comfort");
    expect(() => sensitivityToParameters(draft, "Umbrella", "take")).toThrow("Comfort");
    expect(() => sensitivityToFindings(network, "Comfort")).toThrow("utility node");
  });
});
