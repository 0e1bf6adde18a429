import type { Point } from "../../network/network.ts";
import { areOverlapping } from "../geometry.ts";
import { Obstacles } from "./obstacles.ts";
import { PROBE_MARGIN } from "./path-search.ts";
import { getDistance, interpolatePoint } from "./route.ts";
import { isSegmentClear, type Polyline } from "./separation.ts";

/** How far from a turn its curve may begin. */
export const MAX_CURVE_EXTENT = 140;
/** The length of the tangent through a user's bend, on each side of it. */
const BEND_TANGENT_LENGTH = 24;
/** The end of a link stays straight under its arrowhead. */
const STRAIGHT_END_LENGTH = 14;
const CURVE_SEGMENT_COUNT = 10;
/** Curves are tried at these scales until one clears the boxes. Otherwise the turn stays sharp. */
const CURVE_SCALES = [1, 0.7, 0.5, 0.35, 0.22, 0.12, 0.05];

function flattenQuadratic(from: Point, control: Point, to: Point): Point[] {
  return Array.from({ length: CURVE_SEGMENT_COUNT + 1 }, (_, index) => {
    const t = index / CURVE_SEGMENT_COUNT;
    return interpolatePoint(interpolatePoint(from, control, t), interpolatePoint(control, to, t), t);
  });
}

/** Two curves that meet in `bend` with a common tangent, so that the link passes through its handle. */
function flattenThroughBend(from: Point, bend: Point, to: Point): Point[] {
  const [before, after] = [getDistance(from, bend), getDistance(bend, to)];
  const extent = Math.min(before, after, 3 * BEND_TANGENT_LENGTH);
  const [start, end] = [
    interpolatePoint(bend, from, extent / (before || 1)),
    interpolatePoint(bend, to, extent / (after || 1)),
  ];
  const getControl = (sign: number) => ({
    x: bend.x + (sign * (end.x - start.x)) / 6,
    y: bend.y + (sign * (end.y - start.y)) / 6,
  });
  return [...flattenQuadratic(start, getControl(-1), bend), ...flattenQuadratic(bend, getControl(1), end).slice(1)];
}

/** Rounds each turn with the widest curve whose flattened segments clear the boxes. */
export function smoothPolyline({ path, points }: Polyline, obstacles: Obstacles): Point[] {
  const last = points.length - 1;
  return points.flatMap((point, index) => {
    const sharp = [{ x: point.x, y: point.y }];
    if (index === 0 || index === last) return sharp;
    const getCurveEnd = (neighbour: number, scale: number) => {
      const length = getDistance(point, points[neighbour]);
      const available = neighbour === 0 || neighbour === last ? Math.max(0, length - STRAIGHT_END_LENGTH) : length / 2;
      return interpolatePoint(point, points[neighbour], Math.min(available, scale * MAX_CURVE_EXTENT) / (length || 1));
    };
    const flatten = point.isBend ? flattenThroughBend : flattenQuadratic;
    const turn = { x: point.x, y: point.y, width: 0, height: 0 };
    const nearby = new Obstacles(
      obstacles.boxes.filter((box) => areOverlapping(box, turn, MAX_CURVE_EXTENT + PROBE_MARGIN)),
    );
    for (const scale of CURVE_SCALES) {
      const curve = flatten(getCurveEnd(index - 1, scale), point, getCurveEnd(index + 1, scale));
      const isClear = (to: Point, step: number) =>
        step === 0 || isSegmentClear(nearby, path, curve[step - 1], to, index === 1, index + 1 === last);
      if (curve.every(isClear)) return curve;
    }
    return sharp;
  });
}
