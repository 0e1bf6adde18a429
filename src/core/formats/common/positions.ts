import type { Point } from "../../network/network.ts";

type Positioned = { readonly position?: Point };

function reduceCoordinates(
  items: readonly Positioned[],
  axis: keyof Point,
  reducer: (a: number, b: number) => number,
  initialValue: number,
): number {
  return items.reduce((best, { position }) => (position ? reducer(best, position[axis]) : best), initialValue);
}

/** Moves points to non-negative integer coordinates, for programs whose page starts at the origin. */
export function translateToOrigin(items: readonly Positioned[]): (point: Point) => Point {
  const [left, top] = [reduceCoordinates(items, "x", Math.min, 0), reduceCoordinates(items, "y", Math.min, 0)];
  return ({ x, y }) => ({ x: Math.round(x - left), y: Math.round(y - top) });
}

/** Mirrors y within the bounding box of `items`, so that the flip is its own inverse. */
export function createVerticalFlip(items: readonly Positioned[]): (point: Point) => Point {
  const sum = reduceCoordinates(items, "y", Math.min, Infinity) + reduceCoordinates(items, "y", Math.max, -Infinity);
  return ({ x, y }) => ({ x, y: sum - y });
}
