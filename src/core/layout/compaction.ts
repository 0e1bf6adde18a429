import type { Point } from "../network/network.ts";
import type { Vertex } from "./automatic/item-graph.ts";
import { AXES } from "./geometry.ts";

/** A box to place, and its centre in the source arrangement, which may have any scale. */
export interface AnchoredBox extends Vertex {
  readonly anchor: Point;
}

/** The canvas area of a 1280 × 720 window. */
const SCREEN = [1200, 580];
/** Anchors closer than this fraction of the typical spacing are in one row or column. */
const ALIGNMENT_TOLERANCE = 0.1;
/** The minimum distance in pixels between centres that were one typical spacing apart, so that their order shows. */
const ORDER_STEP = 36;
/** Initial values of the factor by which horizontal separation is preferred. */
const BIASES = [1, 2, 0.5, 4, 1.4, 0.7, 2.8, 8];
/** A link at least this steep, in vertical per horizontal distance, keeps one end entirely above the other. */
const MIN_VERTICAL_SLOPE = 0.7;
/** The axis that does not limit the zoom grows by up to this factor, which leaves more room for links. */
const MAX_STRETCH = 1.3;
/** Counts pair comparisons and not time, so that the result is deterministic. */
const WORK_BUDGET = 2_000_000;

/** The boxes along one axis. Those of one rank share a coordinate, and ranks keep their order. */
interface Axis {
  readonly ranks: Int32Array;
  readonly members: readonly (readonly number[])[];
  /** The minimum distance from the previous rank. */
  readonly steps: readonly number[];
  readonly anchors: readonly number[];
  /** Half of each box's extent, including the gap. */
  readonly radii: readonly number[];
  readonly maxRadius: number;
}

/** Whether the boxes `a` and `b` must be separated along the axis in question. */
type IsSeparated = (a: number, b: number) => boolean;

function getPairKey(a: number, b: number): number {
  return (Math.max(a, b) * (Math.max(a, b) - 1)) / 2 + Math.min(a, b);
}

/** The keys of the pairs that a steep link joins. */
function findVerticalPairs(boxes: readonly AnchoredBox[]): Set<number> {
  const indices = new Map(boxes.map(({ id }, index) => [id, index]));
  const isSteep = (a: Point, b: Point) => Math.abs(a.y - b.y) >= MIN_VERTICAL_SLOPE * Math.abs(a.x - b.x);
  return new Set(
    boxes.flatMap(({ parents, anchor }, child) =>
      parents
        .flatMap((id) => indices.get(id) ?? [])
        .filter((parent) => isSteep(boxes[parent].anchor, anchor))
        .map((parent) => getPairKey(parent, child)),
    ),
  );
}

/** The side of a square cell if the central 80% of the anchors were spread evenly over their extent. */
function estimateSpacing(boxes: readonly AnchoredBox[]): number {
  const [width, height] = AXES.map(({ axis }) => {
    const sorted = Float64Array.from(boxes, ({ anchor }) => anchor[axis]).sort();
    const trimmedCount = Math.floor(boxes.length / 10);
    return sorted[boxes.length - 1 - trimmedCount] - sorted[trimmedCount];
  });
  return Math.max(Math.sqrt((width * height) / boxes.length), Math.max(width, height) / boxes.length) || 1;
}

/** Boxes with equal `tieKeys` get different ranks. */
function createAxis(anchors: number[], radii: number[], tieKeys?: Int32Array): Axis {
  const ranks = new Int32Array(anchors.length);
  const members: number[][] = [];
  const steps: number[] = [];
  const keysInRank = new Set<number | undefined>();
  let start = -Infinity;
  for (const box of [...anchors.keys()].sort((a, b) => anchors[a] - anchors[b])) {
    if (anchors[box] - start > ALIGNMENT_TOLERANCE || (tieKeys && keysInRank.has(tieKeys[box]))) {
      steps.push(Math.ceil(ORDER_STEP * Math.min(2, anchors[box] - start)));
      members.push([]);
      keysInRank.clear();
      start = anchors[box];
    }
    keysInRank.add(tieKeys?.[box]);
    ranks[box] = members.length - 1;
    members[ranks[box]].push(box);
  }
  return { ranks, members, steps, anchors, radii, maxRadius: radii.reduce((a, b) => Math.max(a, b)) };
}

/** Longest paths in the constraint graph of one axis: the distance of each rank from the start, or from the end. */
function computeOffsets({ members, steps, radii, maxRadius }: Axis, isSeparated: IsSeparated, direction: 1 | -1) {
  const offsets = new Float64Array(members.length);
  const first = direction > 0 ? 0 : members.length - 1;
  let [length, work] = [0, 0];
  for (let rank = first; members[rank]; rank += direction) {
    let offset = rank === first ? 0 : offsets[rank - direction] + steps[Math.max(rank, rank - direction)];
    for (const box of members[rank]) {
      offset = Math.max(offset, radii[box]);
      // Offsets are monotonic, so the scan ends at the first rank that is out of range.
      for (let other = rank - direction; members[other]; other -= direction) {
        if (offsets[other] + maxRadius + radii[box] <= offset) break;
        work += members[other].length;
        for (const neighbour of members[other]) {
          const required = offsets[other] + radii[neighbour] + radii[box];
          if (required > offset && isSeparated(box, neighbour)) offset = required;
        }
      }
    }
    offsets[rank] = offset;
    for (const box of members[rank]) length = Math.max(length, offset + radii[box]);
  }
  return { offsets, length, work };
}

/**
 * Separates each pair along the axis on which its anchors are further apart, weighted by `bias`. Then repeatedly
 * transfers a pair from the critical path of the axis that limits the zoom to the other axis, while that has slack.
 */
function solveConstraints(axes: readonly Axis[], verticalPairs: ReadonlySet<number>, bias: number) {
  const [columns, rows] = axes;
  const transferred = new Map<number, number>();
  const getSeparation = ({ anchors, radii }: Axis, a: number, b: number) =>
    Math.abs(anchors[a] - anchors[b]) / (radii[a] + radii[b]);
  const getPairAxis = (a: number, b: number) => {
    if (columns.ranks[a] === columns.ranks[b]) return 1;
    if (rows.ranks[a] === rows.ranks[b]) return 0;
    if (verticalPairs.has(getPairKey(a, b))) return 1;
    return transferred.get(getPairKey(a, b)) ?? Number(bias * getSeparation(columns, a, b) < getSeparation(rows, a, b));
  };
  let work = 0;
  for (;;) {
    const paths = axes.map((axis, index) => {
      const isSeparated: IsSeparated = (a, b) => getPairAxis(a, b) === index;
      const [head, tail] = [computeOffsets(axis, isSeparated, 1), computeOffsets(axis, isSeparated, -1)];
      work += head.work + tail.work;
      return { head: head.offsets, tail: tail.offsets, length: head.length };
    });
    const [scaleX, scaleY] = paths.map(({ length }, index) => length / SCREEN[index]);
    const scale = Math.max(scaleX, scaleY);
    const [long, short] = scaleX > scaleY ? [0, 1] : [1, 0];
    const getPathLength = (index: number, a: number, b: number) => {
      const [{ ranks, radii }, { head, tail }] = [axes[index], paths[index]];
      return head[Math.min(ranks[a], ranks[b])] + radii[a] + radii[b] + tail[Math.max(ranks[a], ranks[b])];
    };
    let best: { key: number; length: number } | undefined;
    if (scale > 1 && work < WORK_BUDGET / 2) {
      const { head, tail, length: total } = paths[long];
      const critical = axes[long].members.flatMap((boxes, rank) => (head[rank] + tail[rank] >= total ? boxes : []));
      work += critical.length ** 2 / 2;
      for (const [index, a] of critical.entries()) {
        for (const b of critical.slice(0, index)) {
          if (getPathLength(long, a, b) !== total || axes[short].ranks[a] === axes[short].ranks[b]) continue;
          if (verticalPairs.has(getPairKey(a, b))) continue;
          const length = getPathLength(short, a, b);
          if (length < (best?.length ?? scale * SCREEN[short] - 1) && getPairAxis(a, b) === long)
            best = { key: getPairKey(a, b), length };
        }
      }
    }
    if (!best) return { paths, work, scale, cost: Math.max(1, scale) * (scaleX * scaleY) ** 0.1 };
    transferred.set(best.key, short);
  }
}

/**
 * Top left corners at which `boxes` are at least `gap` apart, their centres keep the horizontal and vertical order
 * of their anchors, and the whole fits a screen at as large a zoom as the search finds. Only a top level is stretched.
 */
export function compactBoxes(boxes: readonly AnchoredBox[], gap: Point, isTopLevel: boolean): Point[] {
  if (boxes.length === 0) return [];
  const spacing = estimateSpacing(boxes);
  const getAnchors = (axis: "x" | "y") => boxes.map(({ anchor }) => anchor[axis] / spacing);
  const rows = createAxis(
    getAnchors("y"),
    boxes.map(({ height }) => Math.ceil((height + gap.y) / 2)),
  );
  const columns = createAxis(
    getAnchors("x"),
    boxes.map(({ width }) => Math.ceil((width + gap.x) / 2)),
    rows.ranks,
  );
  const verticalPairs = findVerticalPairs(boxes);
  let best = solveConstraints([columns, rows], verticalPairs, BIASES[0]);
  let { work } = best;
  for (const bias of BIASES.slice(1)) {
    if (work > WORK_BUDGET) break;
    const next = solveConstraints([columns, rows], verticalPairs, bias);
    work += next.work;
    if (next.cost < best.cost) best = next;
  }
  const [xs, ys] = best.paths.map(({ head, tail, length }, index) => {
    const stretch = isTopLevel && best.scale > 1 ? Math.min(MAX_STRETCH, (best.scale * SCREEN[index]) / length) : 1;
    // The mean of the two extreme solutions also satisfies the constraints, and distributes the slack evenly.
    return head.map((offset, rank) => (stretch * (offset + length - tail[rank])) / 2);
  });
  return boxes.map(({ width, height }, box) => ({
    x: Math.round(xs[columns.ranks[box]] - width / 2),
    y: Math.round(ys[rows.ranks[box]] - height / 2),
  }));
}
