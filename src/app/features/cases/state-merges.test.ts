import { beforeEach, expect, test } from "vitest";
import { matchSheet } from "../../../core/dataset/cases/column-matching.ts";
import { applyStateChange, planRemoval } from "../../../core/document/edits/state-edits.ts";
import { readCases } from "../../../core/formats/cases/read-cases.ts";
import { createTestNetwork } from "../../../core/network/network.fixture.ts";
import { applyEdit, getCurrentNetwork, redo, replaceDocument, undo } from "../../document/document.ts";
import { listStateMerges, recordStateMerge } from "./merge-history.ts";
import { followStateMerges } from "./state-merges.ts";

const network = createTestNetwork({ Risk: ["low mid high"] });
const sheet = await readCases(new TextEncoder().encode("Risk\nlow\nmid\nhigh\nsevere\n"), "cases.csv", network);

function removeState(state, mergeInto) {
  const [node] = getCurrentNetwork().nodes;
  const change = planRemoval(node, state, mergeInto);
  applyEdit((current) => applyStateChange(current, node.id, change));
  recordStateMerge(node, change);
}

/** The state of each case, or "?" where it is unmatched. */
function getMatchedStates(overrides = {}) {
  const current = getCurrentNetwork();
  const followed = followStateMerges(current, sheet, overrides, listStateMerges());
  const [{ meanings }] = matchSheet(current, sheet, followed).matches;
  return Array.from(sheet.columns[0].codes, (code) => current.nodes[0].states[meanings[code]]?.name ?? "?").join(" ");
}

beforeEach(() => replaceDocument(network));

test("values follow consecutive merges, undo and redo", () => {
  removeState("high", "mid");
  expect(getMatchedStates()).toBe("low mid mid ?");
  removeState("mid", "low");
  expect(getMatchedStates()).toBe("low low low ?");
  undo();
  undo();
  expect(getMatchedStates()).toBe("low mid high ?");
  redo();
  expect(getMatchedStates()).toBe("low mid mid ?");
});

test("a state that is removed without a merge is unmatched, even after an undone merge", () => {
  removeState("high", "mid");
  undo();
  removeState("high");
  expect(getMatchedStates()).toBe("low mid ? ?");
});

test("a value that the user mapped to a merged state follows the merge", () => {
  removeState("high", "mid");
  const overrides = { columns: new Map([[0, { values: new Map([["severe", { state: "high" }]]) }]]) };
  expect(getMatchedStates(overrides)).toBe("low mid mid mid");
});
