import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { TEXTS } from "../../../examples/catalogue.fixture.ts";
import { parseNetwork } from "../../formats/parse.ts";
import { compile } from "../../inference/compile.ts";
import {
  createRandomDiagram,
  createRandomFindings,
  listInformationSets,
  solveByEnumeration,
} from "../../inference/decisions/diagrams.fixture.ts";
import { buildPolicyTable } from "../../inference/decisions/policy-table.ts";
import { solveDecisions } from "../../inference/decisions/under-policy.ts";
import { createSeededRandom } from "../../inference/generated.fixture.ts";
import { hasShared, SHARED_DIRECTORY } from "../../network/network.fixture.ts";
import { getNode } from "../../network/network.ts";
import { expandDecisionTree } from "./decision-tree.ts";
import { computeInformationValues, valueOfInformation } from "./information-value.ts";

function* generateSolvedDiagrams(seed, count) {
  const random = createSeededRandom(seed);
  for (let round = 0; round < count; round++) {
    const network = createRandomDiagram(random, { limited: round % 3 === 0 });
    const findings = createRandomFindings(network, random);
    const { solvedDiagram } = solveDecisions(network, findings);
    if (solvedDiagram) yield { network, findings, solvedDiagram, solution: solvedDiagram.solution };
  }
}

test.skipIf(!hasShared)("every decision check of the textbook (needs the shared directory)", () => {
  let checked = 0;
  for (const { id, network: file, checks } of JSON.parse(readFileSync(`${SHARED_DIRECTORY}textbook.json`, "utf8"))) {
    if (file.nodes.every(({ kind }) => kind === "chance")) continue;
    const { network } = parseNetwork(JSON.stringify(file));
    const engine = compile(network);
    for (const { kind, query, evidence, exact } of checks) {
      const fixed = () => engine.infer({ evidence: { ...evidence, ...query } });
      const matchesEvidence = ({ when }) => Object.entries(when).every(([node, state]) => evidence[node] === state);
      const answer = {
        meu: () => engine.infer({ evidence }).expectedUtility,
        probability: () => engine.probability(query, { evidence }),
        policy: () => engine.infer().policy(query).find(matchesEvidence).best[0],
        voi: () => valueOfInformation(network, query.before).find(({ node }) => node === query.observe).value,
        "expected-utility": () => fixed().expectedUtility,
        "weighted-utility": () => fixed().expectedUtility * Math.exp(fixed().logEvidence),
      }[kind]();
      expect(answer, `${id} ${kind}`).toEqual(kind === "policy" ? exact : expect.closeTo(exact, 10));
      checked++;
    }
  }
  expect(checked).toBe(45);
});

test("every node of the tree rolls back to the value above it", () => {
  let forks = 0;
  for (const { network, solvedDiagram, solution } of generateSolvedDiagrams(4, 200)) {
    const check = (fork, path, value) => {
      forks++;
      const { branches, node, isLast } = fork;
      expect(branches.reduce((sum, each) => sum + each.probability * each.value, 0)).toBeCloseTo(value, 9);
      if (getNode(network, node).kind === "decision" && !network.decisionMemory)
        expect(Math.max(...branches.map((each) => each.value))).toBeCloseTo(value, 9);
      for (const { state, next, value } of isLast ? [] : branches)
        check(next ?? expandDecisionTree(solvedDiagram, [...path, state]), [...path, state], value);
    };
    const root = expandDecisionTree(solvedDiagram, []);
    if (root) check(root, [], solution.expectedUtility);
  }
  expect(forks).toBeGreaterThan(300);
});

test("a policy's situations give the decision's beliefs", () => {
  let checkedCount = 0;
  for (const { network, findings, solvedDiagram, solution } of generateSolvedDiagrams(5, 200)) {
    for (const decision of solution.policies.keys()) {
      const { name, states } = network.nodes[decision];
      const belief = solveDecisions(network, findings).answer.beliefs.subarray(
        network.nodes.slice(0, decision).reduce((n, node) => n + node.states.length, 0),
      );
      const { rows } = buildPolicyTable(solvedDiagram, decision, 1000);
      for (const option of states.keys()) {
        const probability = rows.reduce(
          (sum, { best, probability }) => sum + (best[0] === option ? probability : 0),
          0,
        );
        checkedCount++;
        expect(probability, name).toBeCloseTo(belief[option], 9);
      }
    }
  }
  expect(checkedCount).toBeGreaterThan(100);
});

test("values of information agree with trying every policy", () => {
  let gains = 0;
  for (const { network, findings, solvedDiagram, solution } of generateSolvedDiagrams(6, 900)) {
    const [knowledge, another] = listInformationSets(network);
    if (another || network.decisionMemory) continue;
    for (const [turn, id] of [...knowledge.keys()].entries()) {
      for (const { node, value } of computeInformationValues(
        solvedDiagram,
        network.nodes.indexOf(getNode(network, id)),
      )) {
        const informed = [...knowledge].map(([each, known], i) => [each, i < turn ? known : [...known, node]]);
        const best = value === null ? undefined : solveByEnumeration(network, findings, new Map(informed));
        if (best === undefined) continue;
        expect(value).toBeCloseTo(best - solution.expectedUtility, 9);
        gains += Number(value > 0);
      }
    }
  }
  expect(gains).toBeGreaterThan(5);
});

test("unobservable nodes come last, with the reason", () => {
  const { network } = parseNetwork(TEXTS["oil-wildcatter"]);
  expect(valueOfInformation(network, "Test")).toEqual([
    { node: "Oil", value: expect.closeTo(32.5, 9) },
    { node: "Result", value: null, reason: expect.stringContaining("depends on Seismic test") },
  ]);
  expect(valueOfInformation(network, "Drill")[1].reason).toContain("already known");
});
