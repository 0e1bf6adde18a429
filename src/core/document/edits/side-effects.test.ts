import { describe, expect, test } from "vitest";
import { namedCase, resolveCase } from "../../evidence/case.ts";
import { describeFinding } from "../../evidence/findings.ts";
import { writeNative } from "../../formats/native/native-writer.ts";
import { parseNetwork } from "../../formats/parse.ts";
import { assertNoNewDuplicateLabel, findDuplicateLabels } from "../../network/labels.ts";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { getNode, replaceNodes } from "../../network/network.ts";
import { getLessonSteps } from "../lesson/follow-renames.ts";
import { resolveStep } from "../lesson/resolve-step.ts";
import { addLink, isLinkRemovalLossy, moveParent, removeLinks, reverseLink } from "./link-edits.ts";
import { addItems, copyItems, relabelNode, removeItems, renameNode, setAppearance } from "./node-edits.ts";
import { setBounds, setStateNumbers } from "./range-edits.ts";
import { listSideEffects } from "./side-effects.ts";
import { addState, moveState, removeState } from "./state-edits.ts";

const weather = createTestNetwork({
  Weather: ["Sun Drizzle Storm", "", [0.5, 0.1, 0.4]],
  Flood: ["yes no", "Weather", [0, 1, 0.1, 0.9, 0.9, 0.1]],
});
const ranged = setBounds(
  createTestNetwork({ N: ["a b", "", [0.4, 0.6]], C: ["y n", "N", [0.9, 0.1, 0.2, 0.8]] }),
  "N",
  [0, 5, 20],
);

/** Uses `given` as the findings, a scenario and a lesson step. */
function useEverywhere(network, given, step = {}) {
  const findings = resolveCase(network, given);
  const steps = [{ id: "1", title: "First", text: "", findings: namedCase(network, findings), ...step }];
  const scenarios = [{ id: "s", name: "Saved", findings }];
  return { ...network, findings, scenarios, lesson: { steps, referenceNodes: network.nodes } };
}

function expectEverywhere(network, expected) {
  const lists = [
    network.findings,
    network.scenarios[0].findings,
    resolveStep(network, getLessonSteps(network)[0]).findings,
  ];
  for (const findings of lists) expect(findings.map((each) => describeFinding(network, each))).toEqual(expected);
}

describe("findings, scenarios and lessons", () => {
  test("follow a merged state, as do tasks and live values", () => {
    const task = { type: "predict", node: "Weather", state: "Storm", tolerance: 0.05 };
    const before = useEverywhere(weather, { evidence: { Weather: "Storm" } }, { task, text: "{{P(Weather=Storm)}}" });
    const after = removeState(before, "Weather", "Storm", "Drizzle");
    expectEverywhere(after, ["Weather = Drizzle"]);
    expect(getLessonSteps(after)[0]).toMatchObject({ task: { state: "Drizzle" }, text: "{{P(Weather=Drizzle)}}" });
    expect(listSideEffects(before, after)).toContain('Scenario "Saved": Weather = Storm is now Weather = Drizzle.');
  });

  test("add fixed probabilities, average likelihoods, and rule out only a state that was wholly ruled out", () => {
    const merge = (given) =>
      removeState(useEverywhere(weather, given), "Weather", "Storm", "Drizzle", { marginal: [0.5, 0.1, 0.4] });
    expectEverywhere(merge({ fixed: { Weather: [0.2, 0.3, 0.5] } }), ["Weather fixed at 0.2, 0.8"]);
    expectEverywhere(merge({ likelihood: { Weather: [1, 0.5, 0] } }), ["Weather with likelihood 1 : 0.1"]);
    expectEverywhere(merge({ ruledOut: { Weather: ["Storm", "Drizzle"] } }), ["Weather ≠ Drizzle"]);
    expectEverywhere(merge({ ruledOut: { Weather: ["Drizzle"] } }), []);
  });

  test("keep a typed number through new bounds and a saved file", () => {
    const before = useEverywhere(ranged, { evidence: { N: 15.125 } });
    const reopened = parseNetwork(writeNative(before)).network;
    const after = setBounds(reopened, reopened.nodes[0].id, [0, 5, 10, 20]);
    expectEverywhere(after, ["N = 15.125 (10 to 20)"]);
    expect(listSideEffects(reopened, after)).toEqual([]);
    expectEverywhere(setBounds(before, "N", [0, 16, 20]), ["N = 15.125 (0 to 16)"]);
    expectEverywhere(setBounds(before, "N", [0, 20]), ["N = 15.125 (0 to 20)"]);
    expectEverywhere(removeState(before, "N", "b", "a"), ["N = 15.125 (0 to 20)"]);
    expectEverywhere(setBounds(before, "N", [0, 5, 10]), []);
  });

  test("keep the meaning of an observed range that is split", () => {
    const before = useEverywhere(ranged, { evidence: { N: "5 to 20" } });
    expectEverywhere(setBounds(before, "N", [0, 5, 10, 20]), ["N ≠ 0 to 5"]);
  });

  test("are named when their node is deleted, and not after a rename or a reordering", () => {
    const before = useEverywhere(weather, { evidence: { Weather: "Storm" } });
    expect(listSideEffects(before, removeItems(before, new Set(["Weather"])))).toEqual([
      'Scenario "Saved": Weather = Storm was removed.',
      expect.stringContaining('Lesson step "First" can no longer be played'),
    ]);
    expect(listSideEffects(before, moveState(renameNode(before, "Weather", "Sky"), "Weather", "Sun", 2))).toEqual([]);
  });
});

test("a representative value survives a change to other bounds", () => {
  const open = setStateNumbers(setBounds(ranged, "N", [0, 50, Infinity]), "N", "b", {
    range: [50, Infinity],
    value: 70,
  });
  const listValues = (bounds) => setBounds(open, "N", bounds).nodes[0].states.map(({ value }) => value);
  expect(listValues([0, 10, 50, Infinity])).toEqual([undefined, undefined, 70]);
  expect(listValues([0, 40, Infinity])).toEqual([undefined, 70]);
  expect(listValues([0, 50, 100, Infinity])).toEqual([undefined, 70, undefined]);
});

test("a reversal from a blank parent is known to lose numbers only if the child's rows differ", () => {
  const isLossy = (cells) =>
    isLinkRemovalLossy(createTestNetwork({ A: ["a b"], B: ["y n", "A", cells] }), { parent: "A", child: "B" });
  expect([[0.9, 0.1, 0.2, 0.8], [0.9, 0.1, 0.9, 0.1], undefined].map(isLossy)).toEqual([true, false, false]);
});

test("a duplicate label is refused, and a copy gets a unique one", () => {
  const titled = setAppearance(weather, new Set(["Flood"]), { title: "River" });
  for (const edited of [relabelNode(titled, "Flood", "Weather"), relabelNode(titled, "Weather", "River")])
    expect(() => assertNoNewDuplicateLabel(titled, edited)).toThrow("cannot both be labelled");
  const source = createTestNetwork({ River: ["a b"] });
  const { nodes } = copyItems(source, new Set(["River"]), titled, { x: 0, y: 0 });
  expect(findDuplicateLabels(addItems(titled, nodes))).toEqual([]);
});

test("experience follows structural edits", () => {
  const base = {
    ...weather,
    nodes: [...weather.nodes, ...createTestNetwork({ Tide: ["high low", "", [0.5, 0.5]] }).nodes],
  };
  const flood = getNode(base, "Flood");
  const network = replaceNodes(base, [{ ...flood, definition: { ...flood.definition, experience: [50, 10, 40] } }]);
  const getExperience = (edited, id = "Flood") => getNode(edited, id).definition.experience;
  const link = { parent: "Tide", child: "Flood" };
  const linked = addLink(network, link);
  expect(getExperience(linked)).toEqual([25, 25, 5, 5, 20, 20]);
  expect(getExperience(moveParent(linked, link, 0))).toEqual([25, 5, 20, 25, 5, 20]);
  expect(getExperience(removeLinks(linked, [link]))).toEqual([50, 10, 40]);
  expect(getExperience(moveState(network, "Weather", "Sun", 2))).toEqual([10, 40, 50]);
  expect(getExperience(removeState(network, "Weather", "Storm", "Drizzle"))).toEqual([50, 50]);
  expect(getExperience(addState(network, "Weather", { id: "Snow", name: "Snow" }))).toEqual([50, 10, 40, null]);
  expect(getExperience(addState(network, "Flood", { id: "maybe", name: "maybe" }))).toEqual([50, 10, 40]);
  const reversed = reverseLink(network, { parent: "Weather", child: "Flood" });
  expect([getExperience(reversed), getExperience(reversed, "Weather")]).toEqual([[100], [37, 63]]);
  const [copy] = copyItems(network, new Set(["Flood"]), network, { x: 0, y: 0 }).nodes;
  expect(copy.definition.experience).toEqual([50, 10, 40]);
});
