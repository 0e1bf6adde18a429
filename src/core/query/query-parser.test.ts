import fc from "fast-check";
import { expect, test } from "vitest";
import { createTestNetwork, meatTest } from "../network/network.fixture.ts";
import { completeQuery, formatBeliefQuery, parseQuery } from "./query-parser.ts";
import { QueryError } from "./query-tokenizer.ts";

const network = createTestNetwork({
  A: ["true false"],
  B: ["No YES"],
  C: ["absent present unknown"],
  Bit: ["1 0"],
  Door: ["1 2 3"],
  Size: ["<5 >=5"],
  "Age (years)": ["young old"],
});

/** Such as "A? B=No | C!absent do:Bit=1", where ? marks a distribution and its highlight. */
function summariseQuery(text, on = network) {
  const { targets, findings } = parseQuery(on, text);
  const target = ({ node, state, highlight }) => (state ? `${node}=${state}` : `${node}?${highlight ?? ""}`);
  const finding = ({ node, kind, state, states }) =>
    states ? `${node}!${states}` : `${kind === "intervention" ? "do:" : ""}${node}=${state}`;
  return [...targets.map(target), "|", ...findings.map(finding)].join(" ");
}

test.each([
  ["P(A=F, B=T)", "A=false B=YES |"],
  ["Prob( a = t ; b = f | bit = 0 )", "A=true B=No | Bit=0"],
  ["P(B | A, ¬Bit)", "B?YES | A=true Bit=0"],
  ["P(~B | not A, !Bit)", "B?No | A=false Bit=0"],
  ["P(Door, Size | ¬C)", "Door? Size? | C!present"],
  ["P(Door=1 | Size=>=5, Door != 2)", "Door=1 | Size=>=5 Door!2"],
  ["P(A | do(B, Door=3), C)", "A?true | do:B=YES do:Door=3 C=present"],
  ["P(Age (years) | do(A=false))", "Age (years)? | do:A=false"],
  ["old | unknown", "Age (years)=old | C=unknown"],
  ["P(A | B", "A?true | B=YES"],
])("%s", (text, expected) => expect(summariseQuery(text)).toBe(expected));

test.each([
  ["P(A | Door)", "Door", "Which state", ["Door=1", "Door=2", "Door=3"]],
  ["P(A | Size=T)", "T", "no state", ["<5", '">=5"']],
  ["P(B=1)", "1", "no state", ["No", "YES"]],
  ["P(Dor=1)", "Dor", "No node", ["Door"]],
  ["P(¬C)", "¬C", "not one state", ["C=absent", "C=present", "C=unknown"]],
  ["P(A, a)", "a", "twice", []],
  ["P(A | B | C)", "|", "one bar", []],
  ["P(do(A))", "do(", "after the bar", []],
  ["P(A) = 3", " = 3", "closing bracket", []],
])("%s points at %s", (text, getMatchOffset, message, expectedSuggestions) => {
  const error = (() => {
    try {
      parseQuery(network, text);
    } catch (thrown) {
      return thrown;
    }
  })();
  expect(error.message).toContain(message);
  expect(text.slice(error.span.start, error.span.end)).toBe(getMatchOffset);
  expect(error.suggestions.map((each) => each.text)).toEqual(expectedSuggestions);
});

test("completion offers nodes, then states, and replaces the whole word at the caret", () => {
  const completeAtCaret = (text) => completeQuery(meatTest, text.replace("^", ""), text.indexOf("^"));
  expect(completeAtCaret("P(^").map(({ text }) => text)).toEqual(["Meat", "Test"]);
  expect(completeAtCaret("P(Meat | t^)").map(({ text }) => text)).toEqual(["Test", "Meat"]);
  expect(completeAtCaret("P(Meat | Test=n^x)")).toEqual([{ label: "Negative", text: "Negative", start: 14, end: 16 }]);
  expect(completeAtCaret("P(Meat)^")).toEqual([]);
});

test("a belief query round-trips, whatever the names are", () => {
  const name = fc
    .string({ unit: fc.constantFrom(...'ab "()|,;=≠¬~!', "not ", "do", "findings"), minLength: 1 })
    .map((text) => text.trim())
    .filter(Boolean);
  const property = fc.property(
    fc.uniqueArray(name, { minLength: 4, maxLength: 4 }),
    fc.constantFrom("observed", "intervention"),
    (names, kind) => {
      const nodes = meatTest.nodes.map((node, i) => ({
        ...node,
        name: names[i],
        states: node.states.map((state, j) => ({ ...state, name: names[2 + j] })),
      }));
      const renamed = { nodes, notes: [], findings: [{ node: "Test", kind, state: "Negative" }] };
      expect(parseQuery(renamed, formatBeliefQuery(renamed, nodes[0], "Infected"))).toEqual({
        targets: [{ node: "Meat", state: "Infected" }],
        findings: renamed.findings,
      });
    },
  );
  fc.assert(property, { seed: 4, numRuns: 500 });
});

test("any text is read or refused with a span", () => {
  const text = fc.string({ unit: fc.constantFrom(...'AB "()|,=¬', "P(", "do(", "not ") });
  const property = fc.property(text, (source) => {
    completeQuery(network, source, source.length >> 1);
    try {
      expect(parseQuery(network, source).targets.length).toBeGreaterThan(0);
    } catch (error) {
      expect(error).toBeInstanceOf(QueryError);
      expect(error.span.end).toBeLessThanOrEqual(source.length);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});
