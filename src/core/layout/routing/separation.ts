import type { Point } from "../../network/network.ts";
import { type Box, expandBox } from "../geometry.ts";
import { clipToBorder, type Obstacles } from "./obstacles.ts";
import type { Path, Waypoint } from "./path-search.ts";
import { getDistance } from "./route.ts";

/** A path whose waypoints are being adjusted. */
export interface Polyline {
  readonly path: Path;
  readonly points: Waypoint[];
}

const AXES = [
  ["x", "y"],
  ["y", "x"],
] as const;
const LANE_SPACING = 8;
const MAX_LANE_SHIFT = 48;
/** A blocked lane is tried nearer, and then inside the first lane. */
const LANE_SCALES = [1, 0.5, -0.6, 0.25];
const ARROWHEAD_SPACING = 18;
/** An arrowhead that is moved stays this far from the corners of its card. */
const CORNER_INSET = 8;
const MARGIN = 3;

/** Whether the segment clears every box, apart from the parent if `isFirst` and the child if `isLast`. */
export function isSegmentClear(
  obstacles: Obstacles,
  { covering, parent, child }: Path,
  from: Point,
  to: Point,
  isFirst: boolean,
  isLast: boolean,
): boolean {
  const ignored = isFirst || isLast ? [...covering, isFirst ? parent : child, isLast ? child : parent] : covering;
  return !obstacles.findFirstHit(from, to, MARGIN, ignored);
}

/** Replaces the waypoint at `index` if the segments on both sides of it stay clear. */
function tryMoveWaypoint(obstacles: Obstacles, { path, points }: Polyline, index: number, point: Waypoint): boolean {
  const last = points.length - 1;
  const isClear =
    isSegmentClear(obstacles, path, points[index - 1], point, index === 1, index === last) &&
    (index === last || isSegmentClear(obstacles, path, point, points[index + 1], false, index + 1 === last));
  if (isClear) points[index] = point;
  return isClear;
}

function appendTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  (lists.get(key) ?? lists.set(key, []).get(key))?.push(value);
}

/** The interval of a horizontal or vertical line that a turn and its collinear neighbours occupy. */
interface LaneInterval {
  readonly path: Path;
  readonly min: number;
  readonly max: number;
  readonly lane: number;
}

/**
 * Gives separate lanes to detours that share a corner or run along one line. Shorter links are inside at every corner,
 * so lanes run parallel.
 */
export function separateDetours(polylines: readonly Polyline[], obstacles: Obstacles): void {
  const getSpan = ({ points }: Polyline) => getDistance(points[0], points[points.length - 1]);
  const occupied = { x: new Map<number, LaneInterval[]>(), y: new Map<number, LaneInterval[]>() };
  for (const polyline of polylines.filter(({ points }) => points.length > 2).sort((a, b) => getSpan(a) - getSpan(b))) {
    const { path } = polyline;
    path.waypoints.forEach((point, index, waypoints) => {
      const { x, y, outward } = point;
      if (!outward) return;
      const usedLanes = new Set<number>();
      const intervals = AXES.map(([along, across]) => {
        const collinear = waypoints.slice(index - 1, index + 2).filter((other) => other[across] === point[across]);
        const positions = collinear.map((other) => other[along]);
        const [min, max] = [Math.min(...positions), Math.max(...positions)];
        for (const other of occupied[across].get(point[across]) ?? [])
          if (other.path !== path && other.min <= max && min <= other.max) usedLanes.add(other.lane);
        return { across, min, max };
      });
      let lane = 0;
      while (usedLanes.has(lane)) lane++;
      for (const { across, min, max } of intervals) appendTo(occupied[across], point[across], { path, min, max, lane });
      if (lane === 0) return;
      // Outer lanes are closer together, so that any number of them fits.
      const shift = MAX_LANE_SHIFT * (1 - Math.exp((-lane * LANE_SPACING) / MAX_LANE_SHIFT));
      LANE_SCALES.some((scale) =>
        tryMoveWaypoint(obstacles, polyline, index, {
          x: x + outward.x * scale * shift,
          y: y + outward.y * scale * shift,
        }),
      );
    });
  }
}

/** Moves the ends from inside their boxes to the borders. The tip stops a pixel short, outside the card's outline. */
export function clipEnds({ path, points }: Polyline): void {
  const last = points.length - 1;
  const tip = clipToBorder(expandBox(path.child, 1), points[last], points[last - 1]);
  points[0] = clipToBorder(path.parent, points[0], points[1]);
  points[last] = tip;
}

/** The nearest values to the sorted `positions` that are `spacing` apart and within `min` and `max`. */
function spreadPositions(positions: readonly number[], spacing: number, min: number, max: number): number[] {
  const clusters: { start: number; count: number }[] = [];
  for (const position of positions) {
    let [start, count] = [position, 1];
    for (;;) {
      start = Math.max(min, Math.min(start, max - (count - 1) * spacing));
      const previous = clusters.at(-1);
      if (!previous || previous.start + previous.count * spacing <= start) break;
      clusters.pop();
      start = (previous.start * previous.count + (start - previous.count * spacing) * count) / (previous.count + count);
      count += previous.count;
    }
    clusters.push({ start, count });
  }
  return clusters.flatMap(({ start, count }) => Array.from({ length: count }, (_, index) => start + index * spacing));
}

/** Slides the tips along each side of a card where two arrowheads would touch. */
export function separateArrowheads(polylines: readonly Polyline[], obstacles: Obstacles): void {
  const getTip = ({ points }: Polyline) => points[points.length - 1];
  const byChild = new Map<Box, Polyline[]>();
  for (const polyline of polylines) appendTo(byChild, polyline.path.child, polyline);
  for (const [child, incoming] of byChild) {
    const tips = incoming.map(getTip);
    if (!tips.some((a) => tips.some((b) => a !== b && getDistance(a, b) < ARROWHEAD_SPACING))) continue;
    const { x, y, width, height } = expandBox(child, 1);
    const sides = [
      ["x", "y", y, x, width],
      ["x", "y", y + height, x, width],
      ["y", "x", x, y, height],
      ["y", "x", x + width, y, height],
    ] as const;
    for (const [along, across, level, start, length] of sides) {
      const onSide = incoming
        .filter((polyline) => Math.abs(getTip(polyline)[across] - level) < 1e-6)
        .sort((a, b) => getTip(a)[along] - getTip(b)[along]);
      const spacing = Math.min(ARROWHEAD_SPACING, (length - 2 * CORNER_INSET) / onSide.length);
      const positions = onSide.map((polyline) => getTip(polyline)[along]);
      const [min, max] = [start + CORNER_INSET, start + length - CORNER_INSET];
      const tryMoveTip = (polyline: Polyline, position: number) =>
        tryMoveWaypoint(obstacles, polyline, polyline.points.length - 1, { ...getTip(polyline), [along]: position });
      const targets = spreadPositions(positions, spacing, min, max);
      const blocked = onSide.filter((polyline, index) => !tryMoveTip(polyline, targets[index]));
      if (blocked.length === 0) continue;
      // Where an obstacle pins a tip, its neighbours take the nearest free position instead.
      for (const polyline of onSide) {
        const tip = getTip(polyline);
        for (const step of [0, 1, -1, 2, -2, 3, -3, 4, -4]) {
          const position = tip[along] + (step * spacing) / 2;
          const isFree = onSide.every(
            (other) => other === polyline || Math.abs(getTip(other)[along] - position) > 0.7 * spacing,
          );
          if (isFree && (step === 0 || (position >= min && position <= max && tryMoveTip(polyline, position)))) break;
        }
      }
    }
  }
}
