import type { Point } from "../../network/network.ts";
import type { Box } from "../geometry.ts";
import { interpolatePoint } from "./route.ts";

/** The fraction of the segment at which it enters `box` grown by `margin`, or Infinity if it does not. */
function getEntryFraction(from: Point, to: Point, box: Box, margin: number): number {
  const dx = to.x - from.x || 1e-9;
  const dy = to.y - from.y || 1e-9;
  const left = (box.x - margin - from.x) / dx;
  const right = (box.x + box.width + margin - from.x) / dx;
  const top = (box.y - margin - from.y) / dy;
  const bottom = (box.y + box.height + margin - from.y) / dy;
  const entry = Math.max(0, Math.min(left, right), Math.min(top, bottom));
  return entry < Math.min(1, Math.max(left, right), Math.max(top, bottom)) ? entry : Infinity;
}

/** Where the segment from `outer` to `inner` enters `box`, or `outer` if that is inside it too. */
export function clipToBorder(box: Box, inner: Point, outer: Point): Point {
  return interpolatePoint(outer, inner, Math.min(1, getEntryFraction(outer, inner, box, 0)));
}

export function containsPoint(box: Box, { x, y }: Point, margin: number): boolean {
  return x > box.x - margin && x < box.x + box.width + margin && y > box.y - margin && y < box.y + box.height + margin;
}

/** Answers segment queries. At a few hundred boxes, a linear scan of packed bounds needs no spatial index. */
export class Obstacles {
  readonly boxes: readonly Box[];
  private readonly bounds: number[];

  constructor(boxes: readonly Box[]) {
    this.boxes = boxes;
    this.bounds = [];
    for (const { x, y, width, height } of boxes) this.bounds.push(x, x + width, y, y + height);
  }

  /** The first box outside `ignored` that the segment passes within `margin` of. */
  findFirstHit(from: Point, to: Point, margin: number, ignored: readonly Box[] = []): Box | undefined {
    const { bounds, boxes } = this;
    const left = Math.min(from.x, to.x) - margin;
    const right = Math.max(from.x, to.x) + margin;
    const top = Math.min(from.y, to.y) - margin;
    const bottom = Math.max(from.y, to.y) + margin;
    let hit: Box | undefined;
    let nearest = Infinity;
    for (let index = 0; index < bounds.length; index += 4) {
      if (bounds[index] > right || bounds[index + 1] < left || bounds[index + 2] > bottom || bounds[index + 3] < top)
        continue;
      const box = boxes[index >> 2];
      const entry = getEntryFraction(from, to, box, margin);
      if (entry < nearest && !ignored.includes(box)) {
        nearest = entry;
        hit = box;
      }
    }
    return hit;
  }
}
