import type { NetworkDocument } from "../document/document.ts";
import type { Written } from "../formats/format.ts";
import { CARD } from "../layout/geometry.ts";
import type { Size } from "../network/network.ts";
import type { Answer } from "../query/results/results.ts";
import { formatList } from "../text/list-format.ts";
import { writeDot } from "./dot/dot.ts";
import { createFigure } from "./figure/figure.ts";
import { layOutFigure } from "./figure/figure-layout.ts";
import { type FigureOptions, PIXELS_PER_UNIT } from "./figure/figure-options.ts";
import { writeSvg } from "./svg/svg.ts";
import { findUnsupportedCharacters } from "./tikz/latex-text.ts";
import { writeTikz } from "./tikz/tikz.ts";

export type FigureFormat = "svg" | "tikz" | "dot";

const FORMATS_BY_EXTENSION = new Map<string, FigureFormat>([
  ["svg", "svg"],
  ["tex", "tikz"],
  ["tikz", "tikz"],
  ["dot", "dot"],
  ["gv", "dot"],
]);

export function findFigureFormat(filename: string): FigureFormat | undefined {
  return FORMATS_BY_EXTENSION.get(/\.(\w+)$/.exec(filename)?.[1].toLowerCase() ?? "");
}

/** The source text of a figure, with any warnings and its dimensions. */
export interface DrawnFigure extends Written {
  /** In CSS pixels, at the requested width. Absent for DOT, whose layout Graphviz computes. */
  readonly size?: Size;
  /** The size of the main text in points, at the requested width. Absent for DOT. */
  readonly fontSize?: number;
}

function describeUnsupportedCharacters(source: string): string[] {
  const characters = findUnsupportedCharacters(source);
  if (characters.length === 0) return [];
  return [
    `pdfLaTeX prints "?" for ${formatList(characters, 10, "commas")}. Use LuaLaTeX or XeLaTeX with a font that has these characters.`,
  ];
}

/** Draws a network whose nodes have positions, with the beliefs of `answer` if there is one. */
export function drawFigure(
  format: FigureFormat,
  network: NetworkDocument,
  answer?: Answer,
  options?: FigureOptions,
): DrawnFigure {
  const figure = createFigure(network, answer, options);
  if (format === "dot") return { text: writeDot(figure), warnings: [] };
  const layout = layOutFigure(figure);
  const { page, scale } = layout;
  const text = (format === "svg" ? writeSvg : writeTikz)(figure, layout);
  return {
    text,
    warnings: format === "tikz" ? describeUnsupportedCharacters(text) : [],
    size: { width: page.width * scale, height: page.height * scale },
    fontSize: (CARD.fontSize * scale) / PIXELS_PER_UNIT.pt,
  };
}
