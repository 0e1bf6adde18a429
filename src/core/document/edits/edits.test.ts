import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { setFindings } from "../../evidence/findings.ts";
import { arbitraryChanceNetwork, PROPERTY_OPTIONS } from "../../inference/arbitraries.fixture.ts";
import { enumerateWeightedConfigurations } from "../../inference/brute-force.fixture.ts";
import { areInferenceEquivalent } from "../../network/inference-equality.ts";
import { findDirectedPath, getLinks } from "../../network/links.ts";
import { createTestNetwork, meatTest } from "../../network/network.fixture.ts";
import { getNode } from "../../network/network.ts";
import { validateNetwork } from "../../network/validate.ts";
import { addLink, moveParent, removeLinks, reverseLink } from "./link-edits.ts";
import { removeItems, renameNode } from "./node-edits.ts";
import { addState, moveState, removeState, renameStates } from "./state-edits.ts";

const getCells = (network, id) => getNode(network, id).definition.cells;
const MEAT_TO_TEST = { parent: "Meat", child: "Test" };

/** The joint distribution keyed by state ids, which is invariant under reordering. */
function computeJoint(network) {
  const getKey = ({ states }) => network.nodes.map((node, index) => node.states[states[index]].id).join();
  return new Map(
    enumerateWeightedConfigurations(network).map((configuration) => [getKey(configuration), configuration.weight]),
  );
}

/** `edit` receives a network, a random selector and a random integer. It returns a falsy value if it does not apply. */
function expectJointPreserved(edit) {
  let appliedCount = 0;
  const property = fc.property(arbitraryChanceNetwork({ maxNodes: 5 }), fc.nat(), fc.nat(), (network, a, b) => {
    const edited = edit(network, (items) => items[a % items.length], b);
    if (!edited) return;
    appliedCount++;
    validateNetwork(edited);
    const [before, after] = [computeJoint(network), computeJoint(edited)];
    for (const [configuration, weight] of after) expect(weight).toBeCloseTo(before.get(configuration) ?? 0, 12);
  });
  fc.assert(property, PROPERTY_OPTIONS);
  expect(appliedCount).toBeGreaterThan(30);
}

describe("edits that change no belief", () => {
  test("adding a parent", () =>
    expectJointPreserved((network, pick, randomInteger) => {
      const [child, parent] = [pick(network.nodes), network.nodes[randomInteger % network.nodes.length]];
      if (child.parents.includes(parent.id) || findDirectedPath(network, child.id, parent.id)) return;
      return addLink(network, { parent: parent.id, child: child.id });
    }));

  test("reversing a link", () =>
    expectJointPreserved((network, pick) => {
      const link = pick(getLinks(network));
      return link && !findDirectedPath(network, link.parent, link.child, link) && reverseLink(network, link);
    }));

  test("reordering parents", () =>
    expectJointPreserved((network, pick, randomInteger) => {
      const link = pick(getLinks(network));
      return link && moveParent(network, link, randomInteger % getNode(network, link.child).parents.length);
    }));

  test("reordering states", () =>
    expectJointPreserved((network, pick, randomInteger) => {
      const { id, states } = pick(network.nodes);
      return moveState(network, id, states[0].id, randomInteger % states.length);
    }));

  test("adding a state", () =>
    expectJointPreserved((network, pick) => {
      const { id } = pick(network.nodes);
      const edited = addState(network, id, { id: "new", name: "new" });
      // The children's new rows have probability zero, so their values are arbitrary.
      const fill = (node) => node.definition.cells.map((cell) => cell ?? 1 / node.states.length);
      return {
        ...edited,
        nodes: edited.nodes.map((node) => ({ ...node, definition: { type: "table", cells: fill(node) } })),
      };
    }));

  test("renaming", () => {
    const renamed = renameStates(renameNode(meatTest, "Meat", "Beef"), "Meat", new Map([["Clean", "Safe"]]));
    expect(areInferenceEquivalent(meatTest, renamed)).toBe(true);
    expect(areInferenceEquivalent(meatTest, removeLinks(meatTest, [MEAT_TO_TEST]))).toBe(false);
  });
});

describe("links", () => {
  test("rows are averaged by the lost parent's priors, or else uniformly", () => {
    const priors = new Map([["Meat", [0.0017, 0.9983]]]);
    expect(getCells(removeItems(meatTest, new Set(["Meat"]), priors), "Test")).toEqual([0.0036932, 0.9963068]);
    expect(getCells(removeLinks(meatTest, [MEAT_TO_TEST]), "Test")).toEqual([0.5, 0.5]);
  });

  test("a parent added and removed again leaves fractions as typed", () => {
    const network = createTestNetwork({ A: ["a b c", ""], B: ["y n", "", ["1/3", { remainder: "2/3" }]] });
    const link = { parent: "A", child: "B" };
    expect(removeLinks(addLink(network, link), [link])).toEqual(network);
  });

  test("an average over a blank row is blank", () => {
    const network = createTestNetwork({ A: ["a b", ""], B: ["y n", "A", [0.5, 0.5, null, null]] });
    expect(getCells(removeLinks(network, [{ parent: "A", child: "B" }]), "B")).toEqual([null, null]);
  });

  test("with blank tables only the direction changes", () => {
    const reversed = reverseLink(createTestNetwork({ A: ["a b", "", [0.3, 0.7]], B: ["y n", "A"] }), {
      parent: "A",
      child: "B",
    });
    expect([getCells(reversed, "A"), getCells(reversed, "B")]).toEqual([
      [0.3, 0.7, 0.3, 0.7],
      [null, null],
    ]);
  });

  test("an incomplete row blocks a reversal that would lose numbers, unless it cannot be reached", () => {
    const createIncompleteNetwork = (prior) =>
      createTestNetwork({ A: ["a b", "", prior], B: ["y n", "A", [0.9, 0.1, 0.7, 0.002]] });
    const link = { parent: "A", child: "B" };
    expect(() => reverseLink(createIncompleteNetwork([0.3, 0.7]), link)).toThrow("row of B where A = b");
    expect(getCells(reverseLink(createIncompleteNetwork([1, 0]), link), "B")).toEqual([0.9, 0.1]);
  });

  test("a cycle is refused by name, whether a link is added or reversed", () => {
    const network = createTestNetwork({ A: ["a b", ""], B: ["a b", "A"], C: ["a b", "A B"] });
    expect(() => addLink(network, { parent: "C", child: "B" })).toThrow("B → C → B");
    expect(() => reverseLink(network, { parent: "A", child: "C" })).toThrow("A → B → C → A");
  });

  test("a parent that would make the table too large is refused", () => {
    const states = Array.from({ length: 200 }, (_, index) => `s${index}`).join(" ");
    const network = createTestNetwork({ A: [states, ""], B: [states, ""], C: [states, "A"] });
    expect(() => addLink(network, { parent: "B", child: "C" })).toThrow("8,000,000");
  });
});

describe("removing a state", () => {
  const network = createTestNetwork({ A: ["a b c", "", [0.2, 0.3, 0.5]], B: ["y n", "A", [1, 0, "1/2", "1/2", 0, 1]] });

  test("rescales or merges, and leaves the children's other rows", () => {
    expect(getCells(removeState(network, "A", "c"), "A")).toEqual([0.4, 0.6]);
    expect(getCells(removeState(network, "A", "a", "b"), "A")).toEqual([0.5, 0.5]);
    expect(getCells(removeState(network, "A", "a"), "B")).toEqual(["1/2", "1/2", 0, 1]);
  });

  test("leaves a row blank if the state had probability 1", () => {
    expect(getCells(removeState(network, "B", "y"), "B")).toEqual([null, 1, 1]);
  });

  test("updates findings", () => {
    const after = (finding) => removeState(setFindings(network, [{ node: "A", ...finding }]), "A", "c").findings;
    expect(after({ kind: "observed", state: "c" })).toEqual([]);
    expect(after({ kind: "ruled-out", states: ["a", "c"] })).toMatchObject([{ states: ["a"] }]);
    expect(after({ kind: "fixed", weights: { a: 0.1, b: 0.3, c: 0.6 } })[0].weights).toEqual({ a: 0.25, b: 0.75 });
  });
});
