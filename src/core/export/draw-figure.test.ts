import { expect, test } from "vitest";
import { Engine } from "../inference/engine.ts";
import { areOverlapping, containsBox, getCentre } from "../layout/geometry.ts";
import { countObscuredLinks } from "../layout/routing/routing.fixture.ts";
import { createTestNetwork } from "../network/network.fixture.ts";
import { describeQualifiers } from "../query/results/qualifiers.ts";
import { drawFigure } from "./draw-figure.ts";
import { createGroupedNetwork } from "./figure/figure.fixture.ts";
import { createFigure } from "./figure/figure.ts";
import { layOutFigure } from "./figure/figure-layout.ts";
import { computeReport } from "./report/report-content.ts";
import { writeReport } from "./report/report-html.ts";

const FORMATS = ["svg", "tikz", "dot"];
const grouped = createGroupedNetwork();
const draw = (format, network, options) =>
  drawFigure(format, network, new Engine(network).infer(network.findings), options);
const getAttributes = (svg, name) => [...svg.matchAll(new RegExp(`${name}="([^"]*)"`, "g"))].map((match) => match[1]);
const getLinkNames = (svg) =>
  [...svg.matchAll(/<path data-parent="(\w+)" data-child="(\w+)"/g)].map(([, parent, child]) => `${parent}>${child}`);

function countObscured({ cards, links }) {
  return countObscuredLinks(
    new Map(cards.map(({ id, box }) => [id, box])),
    links.map(({ parent, child }) => ({ parent: parent.id, child: child.id })),
    links.map(({ route }) => route),
  );
}

test("an SVG names its cards, links and groups, and no link is behind a card", () => {
  const { text } = draw("svg", grouped);
  expect(getAttributes(text, "data-node")).toEqual(["A", "B", "C", "D", "E"]);
  expect(getAttributes(text, "data-group")).toEqual(["Outer", "Inner"]);
  expect(getLinkNames(text)).toEqual(["A>B", "A>C", "B>D", "A>E"]);
  expect(countObscured(layOutFigure(createFigure(grouped)))).toBe(0);
});

test("a collapsed group is one box with bundled links, and its findings are in the caption", () => {
  const findings = [{ node: "E", kind: "observed", state: "y" }];
  const { text } = draw("svg", { ...createGroupedNetwork({ isCollapsed: true }), findings });
  expect(getAttributes(text, "data-node")).toEqual(["A", "B", "D"]);
  expect(getLinkNames(text)).toEqual(["A>B", "A>Outer", "B>D"]);
  expect(text).toMatch(/2 nodes.*Findings on nodes not shown: E = y/s);
});

test.each(FORMATS)("a selection in %s has the beliefs of the whole network", (format) => {
  const network = { ...grouped, findings: [{ node: "A", kind: "observed", state: "n" }] };
  const { text } = draw(format, network, { selection: ["D"] });
  // P(D = y | A = n) = 0.2 * 0.9 + 0.8 * 0.2
  expect(text).toMatch(/34\.0\\?%/);
  expect(text).toContain("Findings on nodes not shown: A = n");
  expect(text).not.toContain("Outer");
});

test("a selection takes a group's members, and opens a collapsed group that it holds a part of", () => {
  const getNodeNames = (network, selection) => getAttributes(draw("svg", network, { selection }).text, "data-node");
  expect(getNodeNames(grouped, ["A", "outer"])).toEqual(["A", "C", "E"]);
  expect(getNodeNames(createGroupedNetwork({ isCollapsed: true }), ["A", "E"])).toEqual(["A", "E"]);
  expect(() => getNodeNames(grouped, [])).toThrow("selection contains no nodes");
});

test.each(FORMATS)("%s shows qualifiers, and has only greys in greyscale", (format) => {
  const answer = {
    ...new Engine(grouped).infer([]),
    approximate: { method: "likelihood-weighting", seed: 1, trials: 1000, kept: 1000, effective: 1000, margin: 0.03 },
  };
  const { text } = drawFigure(format, grouped, answer, { greyscale: true });
  expect(text).toContain(describeQualifiers(answer)[0].slice(0, 20));
  const colors = text.match(/(?<=#|HTML\}\{)[\da-f]{6}/gi);
  expect(colors.filter((color) => !/^(..)\1\1$/.test(color))).toEqual([]);
});

test("a width scales the figure and its type", () => {
  const natural = draw("svg", grouped);
  const { text, size, fontSize } = draw("svg", grouped, { width: "127 mm" });
  expect(getAttributes(text, " width")[0]).toBe("127mm");
  expect(size.width).toBeCloseTo(480);
  expect(fontSize).toBeCloseTo((9.75 * 480) / natural.size.width);
  expect(draw("tikz", grouped, { width: "5in" }).text).toContain("\\resizebox{360bp}");
  expect(draw("dot", grouped, { width: "480px" }).text).toContain('size="5.000,');
});

test.each(["85", "-3mm", "0mm", "1e9px", "99999px", "wide", ""])("the width %j is refused", (width) => {
  expect(() => draw("svg", grouped, { width })).toThrow("The width must be");
});

test.each([1, 2, 3, 4, 5])("names-only layout %i is compact, ordered and free of overlaps", (seed) => {
  let state = seed;
  const nextRandom = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  const names = Array.from({ length: 30 }, (_, index) => `N${"x".repeat(index % 9)}${index}`);
  const network = createTestNetwork(
    Object.fromEntries(
      names.map((name, index) => [name, ["y n", index > 0 ? names[Math.floor(nextRandom() * index)] : ""]]),
    ),
  );
  const nodes = network.nodes.map((node, index) => ({
    ...node,
    position: { x: 340 * (index % 6) + 60 * nextRandom(), y: 200 * Math.floor(index / 6) + 40 * nextRandom() },
  }));
  const groups = [{ id: "g", name: "A group with a long name", nodes: [names[0], names[6]] }];
  const [bars, labels] = [false, true].map((namesOnly) =>
    layOutFigure(createFigure({ ...network, nodes, groups }, undefined, { namesOnly })),
  );
  expect(labels.page.width * labels.page.height).toBeLessThan((bars.page.width * bars.page.height) / 4);
  expect(countObscured(labels)).toBe(0);
  const frame = labels.frames[0].box;
  labels.cards.forEach(({ id, box }, index) => {
    expect(labels.cards.filter((other) => areOverlapping(box, other.box, 10))).toHaveLength(1);
    expect(groups[0].nodes.includes(id) ? containsBox(frame, box) : !areOverlapping(frame, box)).toBe(true);
    if (index % 6 > 0) expect(getCentre(box).x).toBeGreaterThan(getCentre(labels.cards[index - 1].box).x);
  });
});

test("groups are nested clusters in DOT and fitted frames in TikZ", () => {
  expect(draw("dot", grouped).text).toMatch(/cluster_1 \{[^}]*"Outer"[^}]*"C" [^}]*cluster_2 \{[^}]*"Inner"[^}]*"E" /);
  expect(draw("tikz", grouped).text).toMatch(/fit=\{\(n5\) .*\(g2\).*fit=\{\(n3\) \(g2\)/s);
});

test("the report names each node's group", () => {
  expect(writeReport(computeReport(grouped))).toContain("<td>E</td><td>Outer › Inner</td>");
  expect(writeReport(computeReport({ ...grouped, groups: undefined }))).not.toContain("<th>Group</th>");
});

test("TikZ does not depend on the position on the canvas, and refuses a figure that exceeds TeX's dimensions", () => {
  const mapX = (getX) => ({
    ...grouped,
    nodes: grouped.nodes.map((node) => ({ ...node, position: { ...node.position, x: getX(node.position.x) } })),
  });
  const options = { selection: ["B", "outer"] };
  expect(
    draw(
      "tikz",
      mapX((x) => x + 50_000),
      options,
    ).text,
  ).toBe(draw("tikz", grouped, options).text);
  expect(() =>
    draw(
      "tikz",
      mapX((x) => x * 100),
    ),
  ).toThrow("TeX's limit is 19000 px");
});
