import { expect, test } from "vitest";
import { findKnownState, resolveEvidence } from "../../evidence/resolve-evidence.ts";
import { createTestNetwork } from "../../network/network.fixture.ts";

const network = createTestNetwork({ A: ["x y z"], B: ["y n", "A"] });

test("findings on one variable multiply, each scaled to a maximum of 1", () => {
  const { likelihoods, intervened, targets } = resolveEvidence(network, [
    { node: "A", kind: "likelihood", weights: { x: 0.5, y: 0.25, z: 0.5 } },
    { node: "A", kind: "ruled-out", states: ["z"] },
    { node: "A", kind: "fixed", weights: { x: 1, y: 3, z: 0 } },
    { node: "B", kind: "intervention", state: "n" },
  ]);
  expect(likelihoods.get(0).logWeights.map(Math.exp)).toEqual([1, expect.closeTo(0.5, 15), 0]);
  expect(likelihoods.get(0).logScale).toBe(Math.log(0.5));
  expect([...likelihoods.values()].map(({ logWeights }) => findKnownState(logWeights))).toEqual([-1, 1]);
  expect([...intervened]).toEqual([1]);
  expect(targets).toEqual([{ variable: 0, probabilities: [0.25, 0.75, 0] }]);
});

test("conflicting observations leave no state, and do not affect a later call", () => {
  const findings = ["y", "n"].map((state) => ({ node: "B", kind: "observed", state }));
  expect(resolveEvidence(network, findings).likelihoods.get(1).logWeights).toEqual([-Infinity, -Infinity]);
  expect(resolveEvidence(network, findings.slice(0, 1)).likelihoods.get(1).logWeights).toEqual([0, -Infinity]);
});

test.each([
  [{ node: "C", kind: "observed", state: "y" }, "unknown-node"],
  [{ node: "B", kind: "intervention", state: "x" }, "unknown-state"],
  [{ node: "B", kind: "likelihood", weights: { y: -1, n: 1 } }, "invalid-finding"],
])("%j is rejected as %s", (finding, code) => {
  expect(() => resolveEvidence(network, [finding])).toThrow(expect.objectContaining({ code }));
});
