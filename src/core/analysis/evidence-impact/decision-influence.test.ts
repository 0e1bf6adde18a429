import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { resolveCase } from "../../evidence/case.ts";
import { parseNetwork } from "../../formats/parse.ts";
import { nodeNamed, stateNamed } from "../../network/names.ts";
import { describeEffect } from "./descriptions.ts";
import { influence } from "./evidence-impact.ts";

const { network } = parseNetwork(
  readFileSync(new URL("../../../examples/oil-wildcatter.bayes.json", import.meta.url), "utf8"),
);

function explainState(evidence, nodeName, stateName) {
  const node = nodeNamed(network, nodeName);
  return influence(network, resolveCase(network, { evidence }), {
    node: node.id,
    state: stateNamed(node, stateName).id,
  });
}

test("each comparison solves the policy for its own findings", () => {
  const result = explainState({ Oil: "Dry" }, "Result", "No structure");
  expect(describeEffect(network, result, result.effects[0])).toEqual([
    "Oil = Dry lowers it from 41.0% to 0%, because the best policy changes with it.",
  ]);
});

test("a finding moves a decision through its policy, without an open path", () => {
  const decision = network.nodes.find(({ kind, parents }) => kind === "decision" && parents.length === 0);
  const { effects, prior, posterior } = explainState({ Oil: "Dry" }, decision.name, decision.states[0].name);
  expect(Math.abs(prior - posterior)).toBe(1);
  expect(effects[0]).toMatchObject({ changesPolicy: true, without: prior, alone: posterior });
});
