import { expect, test } from "vitest";
import { createGroupedNetwork } from "../export/figure/figure.fixture.ts";
import { drawSvg, writeFigure } from "./figures.ts";

const network = createGroupedNetwork();

test("only takes the names of nodes and groups", () => {
  const svg = drawSvg(network, undefined, { only: ["A", "inner"] });
  expect(svg.match(/(?<=data-node=")\w+/g)).toEqual(["A", "E"]);
  expect(() => drawSvg(network, undefined, { only: ["Z"] })).toThrow('No node is named "Z"');
  expect(() => drawSvg(network, undefined, { only: "A" })).toThrow("options.only must be an array");
});

test("the extension selects the format", () => {
  expect(writeFigure(network, "figure.TEX").text).toContain("\\begin{tikzpicture}");
  expect(writeFigure(network, "figure.dot").text).toContain('"A" -> "B"');
  expect(() => writeFigure(network, "figure.png")).toThrow("must end in .svg, .tex or .dot");
});
