import type { Link, Point } from "../../network/network.ts";
import type { Box } from "../geometry.ts";
import type { Route } from "./route.ts";

/** A separating axis test, independent of the router's slab test. */
function intersectsBox(from: Point, to: Point, { x, y, width, height }: Box): boolean {
  if (Math.max(from.x, to.x) <= x || Math.min(from.x, to.x) >= x + width) return false;
  if (Math.max(from.y, to.y) <= y || Math.min(from.y, to.y) >= y + height) return false;
  const sides = [x, x + width].flatMap((cornerX) =>
    [y, y + height].map((cornerY) => (to.x - from.x) * (cornerY - from.y) - (to.y - from.y) * (cornerX - from.x)),
  );
  return Math.min(...sides) < 0 && Math.max(...sides) > 0;
}

/** How many routes pass behind a box other than their own ends. */
export function countObscuredLinks(
  boxes: ReadonlyMap<string, Box>,
  edges: readonly Link[],
  routes: readonly Route[],
): number {
  return routes.filter(({ points }, index) =>
    [...boxes].some(
      ([id, box]) =>
        id !== edges[index].parent &&
        id !== edges[index].child &&
        points.slice(1).some((point, step) => intersectsBox(points[step], point, box)),
    ),
  ).length;
}
