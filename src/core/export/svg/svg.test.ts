import { expect, test } from "vitest";
import { setBounds } from "../../document/edits/range-edits.ts";
import { CARD, getNodeSize } from "../../layout/geometry.ts";
import { placeNodes } from "../../layout/layout.ts";
import { createTestNetwork, meatTest } from "../../network/network.fixture.ts";
import { EMPTY_NETWORK } from "../../network/network.ts";
import { drawSvg } from "./svg.ts";

const meat = placeNodes(meatTest);
const createAnswer = (beliefs, needs = []) => ({ beliefs: Float64Array.from(beliefs), needs: new Map(needs) });
const getTexts = (svg) => [...svg.matchAll(/<text[^>]*>([^<]*)/g)].map((match) => match[1]);
const withFirstNode = (fields) => ({ ...meat, nodes: meat.nodes.with(0, { ...meat.nodes[0], ...fields }) });

test("shows each state with its percentage and a bar of that length", () => {
  const svg = drawSvg(meat, createAnswer([0.25, 0.75, 1, 0]));
  expect(getTexts(svg).join(" ")).toBe("Meat Infected 25.0% Clean 75.0% Test Positive 100% Negative 0%");
  expect([...svg.matchAll(/width="([\d.]+)" fill="#4f46e5"/g)].map((match) => match[1])).toEqual(["16", "48", "64"]);
});

test("shows no numbers without an answer, or for a node that needs probabilities", () => {
  expect(getTexts(drawSvg(meat)).join(" ")).toBe("Meat Infected Clean Test Positive Negative");
  const svg = drawSvg(meat, createAnswer([0.5, 0.5, Number.NaN, Number.NaN], [["Test", { node: "Test", row: 0 }]]));
  expect(getTexts(svg).slice(5)).toEqual(["Test", "needs probabilities", "Positive", "Negative"]);
  expect(svg).not.toContain("NaN");
});

test.each([
  [{ kind: "observed", state: "Positive" }, "Observed"],
  [{ kind: "ruled-out", states: ["Positive"] }, "Ruled out"],
  [{ kind: "likelihood", weights: { Positive: 3, Negative: 1 } }, "Likelihood 3 : 1"],
  [{ kind: "fixed", weights: { Positive: 0.7, Negative: 0.3 } }, "Fixed 0.7 : 0.3"],
  [{ kind: "intervention", state: "Positive" }, "Intervention"],
])("names the finding %j", (finding, label) => {
  const svg = drawSvg({ ...meat, findings: [{ node: "Test", ...finding }] });
  expect(getTexts(svg)).toContain(label);
  expect(svg.includes("stroke-dasharray")).toBe(finding.kind === "intervention");
  expect(svg.includes("line-through")).toBe(finding.kind === "ruled-out");
});

test("names the observed state of a collapsed card", () => {
  const findings = [{ node: "Meat", kind: "observed", state: "Clean" }];
  expect(
    getTexts(drawSvg({ ...withFirstNode({ display: "collapsed", title: "The meat in question" }), findings })),
  ).toContain("Observed: Clean");
});

test("lists the likeliest of many states", () => {
  const names = Array.from({ length: 20 }, (_, index) => `s${index}`);
  const shown = getTexts(
    drawSvg(placeNodes(createTestNetwork({ A: [names.join(" ")] })), createAnswer(names.map((_, i) => i / 190))),
  );
  expect(shown.filter((words) => names.includes(words))).toEqual(names.slice(12));
  expect(shown).toContain("12 more states");
});

test("keeps users' text as text", () => {
  const words = '<b a="&">\u0000\u000b\ud800\uffff😀';
  const note = { id: "n", text: words, position: { x: 0, y: 0 }, size: { width: 300, height: 60 } };
  const svg = drawSvg({ ...withFirstNode({ title: words }), title: words, description: words, notes: [note] });
  expect(svg.split("&#60;b a=&#34;&#38;&#34;&#62;\ufffd\ufffd\ufffd\ufffd😀")).toHaveLength(6);
  expect(svg).not.toContain("<b ");
});

test("moves a very long title to a footnote and wraps notes", () => {
  const note = {
    id: "n",
    text: "one two three\n\nfour five six",
    position: { x: 0, y: 0 },
    size: { width: 80, height: 90 },
  };
  const shown = getTexts(drawSvg({ ...withFirstNode({ title: "long ".repeat(100) }), notes: [note] }));
  expect(shown.slice(0, 4)).toEqual(["one two", "three", "", "four fiv…"]);
  expect(shown.slice(4, 6).join("|")).toMatch(/^long .{20,45}long\|long .{20,45}… \[1\]$/);
  expect(shown.join(" ")).toContain(`[1] ${"long ".repeat(100).trim()}`);
});

test("draws an empty network as an empty page", () => {
  expect(drawSvg({ ...EMPTY_NETWORK, notes: [] })).toContain('viewBox="-20 -20 40 40"');
});

test.each([30, 70, 120, 300])("shows the whole of a title and a state name of %i characters", (length) => {
  const createText = (word) => `${`${word} `.repeat(length / 5)}end`;
  const states = meat.nodes[0].states.with(0, { id: "Infected", name: createText("name") });
  for (const findings of [[], [{ node: "Meat", kind: "observed", state: "Infected" }]]) {
    const shown = getTexts(drawSvg({ ...withFirstNode({ title: createText("head"), states }), findings })).join(" ");
    expect(shown).toContain(createText("head"));
    expect(shown).toContain(createText("name"));
  }
});

test("shows percentages with the requested digits", () => {
  const shown = getTexts(drawSvg(meat, createAnswer([0.002516, 0.997484, 1, 0]), { digits: 4 }));
  expect(shown.slice(0, 5)).toEqual(["Meat", "Infected", "0.2516%", "Clean", "99.7484%"]);
});

test("a numeric card has a row for its mean, with the unit as text", () => {
  const plain = placeNodes(createTestNetwork({ N: ["a b c"] }));
  const node = { ...setBounds(plain, "N", [0, 5, 20, 50]).nodes[0], unit: "<b>" };
  expect(drawSvg({ ...plain, nodes: [node] }, createAnswer([0.5, 0.3, 0.2]))).toMatch(/12 ± 13\.1 &[^;]+;b/);
  expect(getNodeSize(node).height).toBe(getNodeSize(plain.nodes[0]).height + CARD.row);
});
