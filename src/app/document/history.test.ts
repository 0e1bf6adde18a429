import fc from "fast-check";
import { expect, test } from "vitest";
import { changeKind } from "../../core/document/edits/kind-edits.ts";
import { addLink, moveParent, removeLinks, reverseLink } from "../../core/document/edits/link-edits.ts";
import {
  addItems,
  copyItems,
  createDefaultNode,
  moveItems,
  removeItems,
  renameNode,
} from "../../core/document/edits/node-edits.ts";
import { addState, moveState, removeState, renameStates } from "../../core/document/edits/state-edits.ts";
import { addScenario } from "../../core/document/scenarios.ts";
import { createSoftFinding } from "../../core/evidence/case.ts";
import { setFindings, toggleRuledOut, toggleState } from "../../core/evidence/findings.ts";
import { writeNative } from "../../core/formats/native/native-writer.ts";
import { parseNetwork } from "../../core/formats/parse.ts";
import { arbitraryChanceNetwork } from "../../core/inference/arbitraries.fixture.ts";
import { Engine } from "../../core/inference/engine.ts";
import { getLinks } from "../../core/network/links.ts";
import { getTable } from "../../core/network/table.ts";
import { changeRows, createUniformRows } from "../../core/network/table-edits.ts";
import { getRowWidth } from "../../core/network/table-layout.ts";
import { validateNetwork } from "../../core/network/validate.ts";
import { InputError } from "../../core/text/input-error.ts";
import { applyEdit, getCurrentNetwork, redo, replaceDocument, undo, useDocument } from "./document.ts";

const KINDS = ["chance", "chance", "decision", "utility"];
const allRows = (node) => [...Array(getTable(node).cells.length / getRowWidth(node)).keys()];

/** Each receives the network and randomly selected items, and may be a no-op. */
const EDITS = [
  (n, { die }) => addItems(n, [createDefaultNode(n, KINDS[die % 4])]),
  (n, { node }) => removeItems(n, new Set([node.id])),
  (n, { node }) => addItems(n, copyItems(n, new Set([node.id]), n, { x: 9, y: 9 }).nodes),
  (n, { node, die }) => renameNode(n, node.id, `"${die % 5}" é`),
  (n, { node, die }) => moveItems(n, new Set([node.id]), { x: die % 50, y: 1 }),
  (n, { node, die }) => changeKind(n, node.id, KINDS[die % 4]),
  (n, { node, other }) => addLink(n, { parent: node.id, child: other.id }),
  (n, { link }) => link && removeLinks(n, [link]),
  (n, { link }) => link && reverseLink(n, link),
  (n, { link }) => link && moveParent(n, link, 0),
  (n, { node, state, die }) =>
    state && addState(n, node.id, { id: `x${die}${node.states.length}`, name: `x${die % 9}` }),
  (n, { node, state }) => state && removeState(n, node.id, state),
  (n, { node, state }) => state && removeState(n, node.id, state, node.states.find(({ id }) => id !== state)?.id),
  (n, { node, state }) => state && moveState(n, node.id, state, 0),
  (n, { node, state, die }) => state && renameStates(n, node.id, new Map([[state, String(die % 4)]])),
  (n, { node }) => node.definition?.type === "table" && changeRows(n, node, createUniformRows(node, allRows(node))),
  (n, { node, state, die }) => state && toggleState(n, node.id, state, die % 2 ? "observed" : "intervention"),
  (n, { node, state }) => state && toggleRuledOut(n, node.id, state),
  (n, { node }) =>
    node.kind === "chance" &&
    setFindings(n, [
      createSoftFinding(
        node,
        "likelihood",
        node.states.map((_, i) => i + 1),
      ),
    ]),
  (n, { node }) =>
    node.kind === "chance" &&
    setFindings(n, [
      createSoftFinding(
        node,
        "fixed",
        node.states.map(() => 1 / node.states.length),
      ),
    ]),
  (n) => addScenario(n),
];

function tryEdit([which, a, die]) {
  const network = getCurrentNetwork();
  const pick = (items, by) => items[by % items.length];
  const node = pick(network.nodes, a);
  const picked = {
    node,
    die,
    other: pick(network.nodes, die),
    link: pick(getLinks(network), a),
    state: node && pick(node.states, die)?.id,
  };
  try {
    applyEdit((current) => pick(node ? EDITS : EDITS.slice(0, 1), which)(current, picked) || current);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}

/** Which findings a refusal names may depend on their order, which a file does not keep. */
function summary({ status, beliefs = [], decisionValues }) {
  const round = (value) => value?.toFixed(8).replace("-0.00000000", "0.00000000");
  return { status, beliefs: Array.from(beliefs, round), decisionValues: round(decisionValues?.expectedUtility) };
}
const freshAnswer = (network) => summary(new Engine(network).infer(network.findings));

test("any edits leave a valid network that saves and reopens equal, and undo and redo retrace them", () => {
  const steps = fc.array(fc.tuple(fc.nat(999), fc.nat(999), fc.nat(999)), { minLength: 10, maxLength: 25 });
  const property = fc.property(arbitraryChanceNetwork({ maxNodes: 4 }), steps, (start, edits) => {
    replaceDocument(start);
    // One engine follows the document throughout, as the worker's does.
    const engine = new Engine(start);
    const followed = () => {
      engine.update(getCurrentNetwork());
      return summary(engine.infer(getCurrentNetwork().findings));
    };
    const trail = [[writeNative(start), followed()]];
    for (const step of edits) {
      tryEdit(step);
      if (useDocument.getState().past.length < trail.length) continue;
      validateNetwork(getCurrentNetwork());
      const text = writeNative(getCurrentNetwork());
      const { network: reopened, warnings } = parseNetwork(text);
      expect([writeNative(reopened), freshAnswer(reopened), warnings]).toEqual([text, followed(), []]);
      trail.push([text, freshAnswer(reopened)]);
    }
    const visit = (move) => (expected) => {
      move();
      expect([writeNative(getCurrentNetwork()), followed()]).toEqual(expected);
    };
    trail.toReversed().slice(1).forEach(visit(undo));
    trail.slice(1).forEach(visit(redo));
  });
  fc.assert(property, { seed: 9, numRuns: 150 });
});
