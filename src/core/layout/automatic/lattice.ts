import { type Component, computeLongestPathDepths, findSameRankNodes } from "./components.ts";

export const SCREEN_ASPECT = 16 / 9;
/** The default spacing between cards, and the minimum at which an arrowhead is visible. */
export const GAP = { x: 40, y: 56, min: 28 } as const;

/** A layout of this height is legible when fitted to the screen, so it is not compacted further. */
const LEGIBLE_HEIGHT = 900;
/** Eight cards wide, so that a small layout can keep siblings in one row. */
const MIN_SMALL_LAYOUT_WIDTH = 2050;
/** With a shorter longest path, height comes from tall cards, and a serpentine layout does not reduce it. */
const MIN_SERPENTINE_DEPTH = 16;
/** Bounds the lattice when one card lists thousands of states. */
const MAX_ROWS_PER_CARD = 64;

/**
 * In "rows" a child is entirely below its parents. In "steps" it may be beside them and half a card lower, which
 * halves the height. In "serpentine", for very deep graphs, horizontal bands alternate in direction.
 */
export type Flow = "rows" | "steps" | "serpentine";

/** A lattice in the shape of a screen, on which each card covers whole cells. */
export interface Lattice {
  readonly flow: Flow;
  readonly cellWidth: number;
  readonly cellHeight: number;
  readonly columns: number;
  readonly rows: number;
  /** The cells that each card covers, with its gap. */
  readonly columnSpans: Int32Array;
  readonly rowSpans: Int32Array;
  /** The minimum number of rows from a parent's top to its child's. */
  readonly getRowOffset: (parent: number, child: number) => number;
  /** The rows that must follow each card's top to hold its descendants. */
  readonly rowsBelow: Int32Array;
  /** In a small layout, the nodes that each node should be in one row with. */
  readonly sameRankNodes?: readonly (readonly number[])[];
}

/** The fraction of the lattice area that cards cover. Large layouts leave more space for edges. */
function getFillRatio(nodeCount: number): number {
  return 0.38 + 0.24 / (1 + nodeCount / 150);
}

function getQuantile(values: readonly number[], fraction: number): number {
  return Float64Array.from(values).sort()[Math.ceil(fraction * (values.length - 1))];
}

/** A uniform spacing for the typical card, increased by up to 30% if larger cards then fit too. */
function computePitch(lengths: readonly number[], gap: number): number {
  const typical = getQuantile(lengths, 0.7) + gap;
  return Math.max(typical, ...lengths.map((length) => length + GAP.min + 12).filter((need) => need <= 1.3 * typical));
}

function createLattice(component: Component, flow: Flow): Lattice & { readonly excess: number } {
  const { sizes } = component;
  const [widths, heights] = [sizes.map((size) => size.width), sizes.map((size) => size.height)];
  const inRows = flow === "rows";
  const isSmall = inRows && sizes.length <= 24;
  // A coarse lattice aligns a few cards; a fine one packs many and leaves channels for edges.
  const cellWidth = isSmall ? computePitch(widths, GAP.x) / 2 : Math.ceil((getQuantile(widths, 0.7) + GAP.x) / 4);
  const typicalHeight = isSmall ? computePitch(heights, GAP.y) : (getQuantile(heights, 0.7) + GAP.y) / 3;
  const cellHeight = Math.ceil(Math.max(typicalHeight, getQuantile(heights, 1) / MAX_ROWS_PER_CARD));
  const columnSpans = Int32Array.from(widths, (width) => Math.ceil((width + GAP.min) / cellWidth));
  const rowSpans = Int32Array.from(heights, (height) => Math.ceil((height + GAP.min) / cellHeight));
  const getRowOffset = (parent: number, child: number) => {
    if (flow === "serpentine") return -(2 ** 30);
    return inRows ? rowSpans[parent] : 1 + Math.max(0, Math.floor((heights[parent] - heights[child]) / 2 / cellHeight));
  };
  const rowsBelow = computeLongestPathDepths(component, getRowOffset);
  const deepest = rowsBelow.reduce((max, below, node) => Math.max(max, below + rowSpans[node]), 0);
  const area =
    (columnSpans.reduce((sum, cells, node) => sum + cells * rowSpans[node], 0) * cellWidth * cellHeight) /
    getFillRatio(sizes.length);
  const height = Math.max(Math.sqrt(area / SCREEN_ASPECT), LEGIBLE_HEIGHT);
  const rows = Math.max(deepest, Math.round(height / cellHeight));
  const width = Math.max(Math.max(height, rows * cellHeight) * SCREEN_ASPECT, isSmall ? MIN_SMALL_LAYOUT_WIDTH : 0);
  const columns = columnSpans.reduce((max, span) => Math.max(max, span), Math.ceil(width / cellWidth));
  const excess = (deepest * cellHeight) / height;
  const sameRankNodes = isSmall ? findSameRankNodes(component) : undefined;
  return {
    flow,
    cellWidth,
    cellHeight,
    columns,
    rows,
    columnSpans,
    rowSpans,
    getRowOffset,
    rowsBelow,
    sameRankNodes,
    excess,
  };
}

/** The first flow in which the longest path is not much taller than a layout with the screen's aspect ratio. */
export function chooseLattice(component: Component): Lattice {
  const rows = createLattice(component, "rows");
  if (rows.excess <= 1.25) return rows;
  const steps = createLattice(component, "steps");
  const isDeep =
    steps.excess > 1.6 && computeLongestPathDepths(component, () => 1).some((depth) => depth >= MIN_SERPENTINE_DEPTH);
  return isDeep ? createLattice(component, "serpentine") : steps;
}
