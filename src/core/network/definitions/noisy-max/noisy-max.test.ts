import { expect, test } from "vitest";
import { addLink, moveParent, removeLinks } from "../../../document/edits/link-edits.ts";
import { addState, moveState } from "../../../document/edits/state-edits.ts";
import { createTestNetwork } from "../../network.fixture.ts";
import { getNode, replaceNodes } from "../../network.ts";
import { getIncompleteRows, getTable } from "../../table.ts";
import { validateNetwork } from "../../validate.ts";

const plain = createTestNetwork({
  Cold: ["y n"],
  Flu: ["bad mild no"],
  Sun: ["y n"],
  Fever: ["high none low", "Cold Flu"],
});
const definition = {
  type: "noisy-max",
  ranking: ["none", "low", "high"],
  effects: [
    [
      [0.1, 0.6, 0.3],
      [0, 1, 0],
    ],
    [
      [0.7, 0.1, 0.2],
      [0.2, 0.3, 0.5],
      [0, 1, 0],
    ],
  ],
  leak: [0.01, 0.9, 0.09],
};
const getFever = (network) => getNode(network, "Fever");
const compact = replaceNodes(plain, [{ ...getFever(plain), definition }]);
const expanded = replaceNodes(plain, [{ ...getFever(plain), definition: getTable(getFever(compact)) }]);

test("a row is the distribution of the strongest effect", () => {
  const [none, upToLow] = [0.6 * 0.1 * 0.9, 0.9 * 0.3 * 0.99];
  const row = [1 - upToLow, none, upToLow - none];
  expect(getTable(getFever(compact)).cells.slice(0, 3)).toEqual(row.map((p) => expect.closeTo(p, 14)));
  expect(getTable(getFever(compact)).cells.slice(-3)).toEqual(definition.leak);
});

test.each([
  ["adding a parent", (network) => addLink(network, { parent: "Sun", child: "Fever" })],
  [
    "removing one",
    (network) => removeLinks(network, [{ parent: "Flu", child: "Fever" }], new Map([["Flu", [0.2, 0.3, 0.5]]])),
  ],
  ["reordering parents", (network) => moveParent(network, { parent: "Flu", child: "Fever" }, 0)],
  ["reordering its states", (network) => moveState(network, "Fever", "low", 0)],
  ["reordering a parent's", (network) => moveState(network, "Flu", "no", 0)],
  ["adding a state", (network) => addState(network, "Fever", { id: "new", name: "new" })],
])("%s keeps it a noisy-MAX, with the table that editing the full one gives", (_, edit) => {
  const edited = edit(compact);
  validateNetwork(edited);
  expect(getFever(edited).definition.type).toBe("noisy-max");
  expect(getTable(getFever(edited)).cells).toEqual(
    getTable(getFever(edit(expanded))).cells.map((p) => expect.closeTo(p, 13)),
  );
});

test("a parent's new state leaves only its own effect incomplete", () => {
  expect(getIncompleteRows(getFever(addState(compact, "Cold", { id: "new", name: "new" })))).toEqual([2]);
});
