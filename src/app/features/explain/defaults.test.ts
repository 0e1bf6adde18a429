import { expect, test } from "vitest";
import { createTestNetwork } from "../../../core/network/network.fixture.ts";
import { resolveCauseAndFinding, resolveNodePair, resolveNodeState } from "./defaults.ts";

const chain = createTestNetwork({ C: ["y n", "B"], B: ["y n", "A"], A: ["y n"] });
const createObservedNetwork = (...nodes) => ({
  ...chain,
  findings: nodes.map((node) => ({ node, kind: "observed", state: "n" })),
});
const createSubjects = (...nodes) => ({ two: nodes.map((node) => ({ node })) });
const formatPair = (pair) => pair.map(({ node, state }) => `${node}=${state}`).join(" ");

test("with nothing selected, pairs the first cause with the finding", () => {
  expect(formatPair(resolveCauseAndFinding(chain, createSubjects()))).toBe("A=y C=y");
  expect(formatPair(resolveCauseAndFinding(createObservedNetwork("B"), createSubjects()))).toBe("A=y B=n");
  expect(resolveNodeState(createObservedNetwork("C"), createSubjects())).toEqual({ node: "A", state: "y" });
  expect(resolveNodeState(createObservedNetwork("A"), createSubjects()).node).toBe("B");
  expect(resolveNodePair(createObservedNetwork("C"), createSubjects())).toEqual(["A", "B"]);
});

test("the cause comes first whichever was clicked first, unless the pickers say otherwise", () => {
  expect(formatPair(resolveCauseAndFinding(chain, createSubjects("C", "B")))).toBe("B=y C=y");
  expect(formatPair(resolveCauseAndFinding(createObservedNetwork("A"), createSubjects("A")))).toBe("A=n B=y");
  expect(formatPair(resolveCauseAndFinding(chain, { ...createSubjects("C", "B"), isOrdered: true }))).toBe("C=y B=y");
});

test("deleted nodes and states are replaced, and the two always differ", () => {
  expect(resolveNodeState(chain, { one: { node: "B", state: "gone" }, two: [] })).toEqual({ node: "B", state: "y" });
  expect(resolveNodePair(chain, createSubjects("gone", "A"))).toEqual(["A", "C"]);
  expect(formatPair(resolveCauseAndFinding(createObservedNetwork("A", "B", "C"), createSubjects("gone")))).toBe(
    "A=n B=n",
  );
});
