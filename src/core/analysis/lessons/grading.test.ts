import { expect, test } from "vitest";
import { removeItems, renameNode } from "../../document/edits/node-edits.ts";
import { renameStates } from "../../document/edits/state-edits.ts";
import { captureGoal, findUnmetGoals } from "../../document/lesson/build-goal.ts";
import { addStep, editStep, moveStep, removeStep } from "../../document/lesson/edits.ts";
import { getLessonSteps } from "../../document/lesson/follow-renames.ts";
import { resolveStep } from "../../document/lesson/resolve-step.ts";
import { readNative } from "../../formats/native/native-reader.ts";
import { writeNative } from "../../formats/native/native-writer.ts";
import { createTestNetwork, meatTest } from "../../network/network.fixture.ts";
import { gradeAnswer } from "./grading.ts";
import { interpolateLiveValues } from "./live-values.ts";

const GUESS = {
  id: "guess",
  title: "Guess",
  text: "{{P(Meat=Infected | findings)}}, {{ P(Meat=Clean, Test=Positive) }}, \\frac{{a}}{b}",
  findings: { evidence: { Test: "Positive" } },
  task: { type: "predict", node: "Meat", state: "Infected", tolerance: 0.05 },
};
const withLesson = (network, ...steps) => ({ ...network, lesson: { steps, referenceNodes: network.nodes } });

test("a prediction is graded by the numbers as they are now, under the step's own findings", () => {
  const onCanvas = { ...meatTest, findings: [{ node: "Test", kind: "observed", state: "Negative" }] };
  expect([0.4, 0.41, 0.5, 0.51, null].map((reply) => gradeAnswer(onCanvas, GUESS, reply).isRight)).toEqual([
    false,
    true,
    true,
    false,
    false,
  ]);
  const commoner = createTestNetwork({
    Meat: ["Infected Clean", "", [0.5, 0.5]],
    Test: ["Positive Negative", "Meat", [0.9, 0.1, 0.1, 0.9]],
  });
  expect(gradeAnswer(commoner, GUESS, 0.46)).toMatchObject({ isRight: false, correctAnswer: "The answer is 90.0%." });
  expect(interpolateLiveValues(commoner, GUESS).text).toBe("90.0\\%, 5.0\\%, \\frac{{a}}{b}");
});

test("with no answer there is no verdict and no figure", () => {
  const blank = createTestNetwork({ Meat: ["Infected Clean"], Test: ["Positive Negative", "Meat"] });
  expect(() => gradeAnswer(blank, GUESS, 0.5)).toThrow("not filled in");
  expect(interpolateLiveValues(blank, GUESS).text).toMatch(/^\?, \?/);
  expect(interpolateLiveValues(meatTest, { ...GUESS, text: "{{P(Meat)}} {{EU}}" }).problems).toHaveLength(2);
});

test("steps follow renames through a file, and say so when a node is deleted", () => {
  const soft = {
    id: "soft",
    title: "",
    text: "",
    findings: { likelihood: { Meat: [3, 1] }, ruledOut: { Test: ["Negative"] } },
  };
  const named = renameNode(renameNode(withLesson(meatTest, GUESS, soft), "Meat", "Beef, $& raw"), "Test", "__proto__");
  const { network } = readNative(writeNative(renameStates(named, "Meat", new Map([["Infected", "Off"]]))));
  const [guess, other] = getLessonSteps(network);
  expect(guess.text).toContain('{{P("Beef, $& raw"=Off | findings)}}');
  expect(interpolateLiveValues(network, guess).text).toMatch(/^45\.9\\%, 0\.2\\%/);
  expect(other.findings.likelihood).toEqual({ "Beef, $& raw": { Off: 3, Clean: 1 } });
  expect(resolveStep(network, other).findings).toHaveLength(2);
  const cut = readNative(writeNative(removeItems(network, new Set([network.nodes[1].id])))).network;
  expect(resolveStep(cut, getLessonSteps(cut)[0]).problem).toBe(
    "This step is about __proto__, which is not in the network.",
  );
});

test("steps are captured, moved and removed, and another task forgets earlier answers", () => {
  const canvas = { ...withLesson(meatTest, GUESS), findings: [{ node: "Meat", kind: "intervention", state: "Clean" }] };
  const moved = moveStep(addStep(canvas, [meatTest.nodes[1]]), 1, 0);
  expect(getLessonSteps(moved)).toMatchObject([
    { findings: { do: { Meat: "Clean" } }, show: ["Test"] },
    { id: "guess" },
  ]);
  expect(getLessonSteps(editStep(moved, 1, { title: "New" }))[1].id).toBe("guess");
  expect(getLessonSteps(editStep(moved, 1, { task: undefined }))[1].id).not.toBe("guess");
  expect(removeStep(removeStep(moved, 0), 0).lesson).toBeUndefined();
});

test("a build is graded whatever the order and letter case, and each fault is named", () => {
  const [A, B] = [
    ["a b", "", ["1/3", "2/3"]],
    ["x y", "", [0.001, 0.999]],
  ];
  const solution = createTestNetwork({ A, B, C: ["t f", "A B", [0.1, 0.9, 0.2, 0.8, 0.3, 0.7, 0.4, 0.6]] });
  const getUnmetGoals = (lines) => findUnmetGoals(createTestNetwork(lines), captureGoal(solution, solution.nodes));
  const turned = [0.6, 0.4, 0.8, 0.2, 0.7, 0.3, 0.9, 0.1];
  expect(
    getUnmetGoals({
      c: ["F T", "b a", turned],
      b: ["Y X", "", [0.999, 0.001]],
      a: ["B A", "", [0.67, 0.33]],
      D: ["p q"],
    }),
  ).toEqual([]);
  expect(getUnmetGoals({ A: ["a c"], B: ["x y", "C"], C: ["t f", "A"] })).toEqual([
    "A needs the state b.",
    "There should be no link from C to B.",
    "The link between B and C points the wrong way.",
  ]);
  expect(getUnmetGoals({ B: ["x y", "", [0.002, 0.998]], C: ["t f", "B"] })).toEqual([
    "There is no node named A yet.",
    "The probabilities of B are not right yet.",
    "A link from A to C is missing.",
  ]);
  expect(getUnmetGoals({ A, B, C: ["t f", "A B", [0.1, 0.9, null, null, 0.5, 0.5, 0.4, 0.6]] })).toEqual([
    "The probabilities of C are not filled in where A = a, B = y.",
    "The probabilities of C are not right yet where A = b, B = x.",
  ]);
});

test.each([
  [{ task: { type: "quiz" } }, '"type" of the task of step 1 of the lesson must be one of'],
  [{ task: { type: "predict", node: "A", state: "a", tolerance: 5 } }, "must be from 0 to 1"],
  [{ task: { type: "build", nodes: [{ name: "A", states: ["a"], rows: [{ values: [1, 0] }] }] } }, "Row 1 of node 1"],
  [{ text: "x".repeat(20_001) }, "at most 20000 characters"],
])("a bad step is refused with its location (%#)", (step, message) => {
  expect(() => readNative(JSON.stringify({ nodes: [], lesson: [step] }))).toThrow(message);
});
