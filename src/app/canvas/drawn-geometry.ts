import { type Box, expandBox } from "../../core/layout/geometry.ts";
import { clipToBorder, containsPoint } from "../../core/layout/routing/obstacles.ts";
import { getRouteLength, type Route } from "../../core/layout/routing/route.ts";
import type { Link, Point } from "../../core/network/network.ts";
import type { CardFace } from "./card/card-detail.ts";

type Boxes = ReadonlyMap<string, Box>;
type Faces = ReadonlyMap<string, Pick<CardFace, "box">>;

/** A route is not clipped to less than this, in canvas pixels, since its direction would be lost. */
const MIN_CLIPPED_LENGTH = 6;

/** The box of item `id` as it is drawn. A zoomed-out card may be larger than its node, to hold its title. */
export function getDrawnBox(boxes: Boxes, faces: Faces, id: string): Box | undefined {
  const [box, face] = [boxes.get(id), faces.get(id)?.box];
  return box && face ? { ...face, x: box.x + face.x, y: box.y + face.y } : box;
}

/** `points` without the part at their end that lies in `box`. */
function clipEnd(points: readonly Point[], box?: Box): readonly Point[] {
  const index = box ? points.findLastIndex((point) => !containsPoint(box, point, 0)) : -1;
  if (!box || index < 0 || index === points.length - 1) return points;
  return [...points.slice(0, index + 1), clipToBorder(box, points[index + 1], points[index])];
}

/** Shortens `route` to the drawn borders of its two cards, so that an enlarged card does not hide the arrowhead. */
export function clipRouteToFaces(route: Route, { parent, child }: Link, boxes: Boxes, faces: Faces): Route {
  if (faces.size === 0) return route;
  const [parentBox, childBox] = [parent, child].map((id) => getDrawnBox(boxes, faces, id));
  const points = clipEnd(route.points, childBox && expandBox(childBox, 1));
  const clipped = { points: clipEnd(points.toReversed(), parentBox).toReversed() };
  return getRouteLength(clipped) < MIN_CLIPPED_LENGTH ? { points } : clipped;
}
