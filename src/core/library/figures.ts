import { type DrawnFigure, drawFigure, type FigureFormat, findFigureFormat } from "../export/draw-figure.ts";
import type { FigureOptions as CoreFigureOptions } from "../export/figure/figure-options.ts";
import { resolveSelectedIds } from "../export/figure/selection.ts";
import type { Answer } from "../query/results/results.ts";
import { InputError } from "../text/input-error.ts";
import { placeNodes } from "./files.ts";
import type { Network } from "./public-network.ts";
import { type NodeReference, resolveNode } from "./references.ts";

/** The options of `drawSvg` and `writeFigure`. */
export interface FigureOptions extends Omit<CoreFigureOptions, "selection"> {
  /** The nodes and the names of the groups to draw; all by default. */
  readonly only?: readonly NodeReference[];
}

function drawPlacedFigure(format: FigureFormat, network: Network, answer?: Answer, options: FigureOptions = {}) {
  const placed = placeNodes(network);
  const { only } = options;
  if (only !== undefined && !Array.isArray(only))
    throw new InputError(`options.only must be an array of nodes or group names; got ${only}.`, "invalid-argument", {
      argument: "only",
    });
  const selection = only?.flatMap((item) => resolveSelectedIds(placed, item, () => resolveNode(placed, item)));
  return drawFigure(format, placed, answer, { ...options, selection });
}

/**
 * Draws a network, with `network.findings` marked. Nodes without a position are laid out first.
 * @param network The network.
 * @param answer The beliefs to draw, from `Engine.infer`.
 * @param options What to draw, and at which width.
 * @returns A standalone SVG document.
 */
export function drawSvg(network: Network, answer?: Answer, options?: FigureOptions): string {
  return drawPlacedFigure("svg", network, answer, options).text;
}

/**
 * Draws a network as `drawSvg` does, in SVG, TikZ or DOT.
 * @param network The network.
 * @param filename Its extension selects the format: `.svg`, `.tex` or `.dot`. No file is written.
 * @param answer The beliefs to draw, from `Engine.infer`.
 * @param options What to draw, and at which width.
 * @returns The text and any warnings, and for SVG and TikZ the figure's size and type size.
 */
export function writeFigure(network: Network, filename: string, answer?: Answer, options?: FigureOptions): DrawnFigure {
  const format = findFigureFormat(filename);
  if (!format)
    throw new InputError(`filename must end in .svg, .tex or .dot; got "${filename}".`, "unknown-format", { filename });
  return drawPlacedFigure(format, network, answer, options);
}
