import type { Point } from "../../network/network.ts";
import { areOverlapping, type Box } from "../geometry.ts";

const TILE = 400;
/** Enough for a finding's tag, or an arrowhead and a little of its link. */
const MARGIN = 26;
const SEARCH_STEP = 32;
const SEARCH_RADIUS = 20;
/** Tile coordinates are taken modulo this, which bounds the cost of very large or distant boxes. */
const TILES = 256;

let searchOffsets: Point[] | undefined;

function createSearchOffsets(): Point[] {
  const line = Array.from({ length: 2 * SEARCH_RADIUS + 1 }, (_, index) => (SEARCH_RADIUS - index) * SEARCH_STEP);
  const offsets = line.flatMap((y) => line.map((x) => ({ x, y })));
  // Cards are about twice as wide as tall, so a step up or down changes the layout more.
  return offsets.sort((a, b) => Math.hypot(a.x, 2 * a.y) - Math.hypot(b.x, 2 * b.y));
}

function getCoveredTiles(box: Box, margin: number): number[] {
  const [left, top] = [Math.floor((box.x - margin) / TILE), Math.floor((box.y - margin) / TILE)];
  const columnSpans = Math.min(TILES, Math.floor((box.x + box.width + margin) / TILE) - left + 1);
  const rowSpans = Math.min(TILES, Math.floor((box.y + box.height + margin) / TILE) - top + 1);
  const tiles: number[] = [];
  for (let row = 0; row < rowSpans; row++) {
    for (let column = 0; column < columnSpans; column++) {
      tiles.push(((top + row) & (TILES - 1)) * TILES + ((left + column) & (TILES - 1)));
    }
  }
  return tiles;
}

/** A spatial hash of boxes, for overlap queries. */
export class SpatialGrid {
  private readonly tiles = new Map<number, Box[]>();

  insert(box: Box): void {
    for (const tile of getCoveredTiles(box, 0)) (this.tiles.get(tile) ?? this.tiles.set(tile, []).get(tile))?.push(box);
  }

  /** A box within `margin` of `box` that `isMatch` accepts. */
  findOverlapping(box: Box, margin: number, isMatch: (other: Box) => boolean = () => true): Box | undefined {
    for (const tile of getCoveredTiles(box, margin)) {
      const match = this.tiles.get(tile)?.find((other) => areOverlapping(box, other, margin) && isMatch(other));
      if (match) return match;
    }
    return undefined;
  }

  isFree(box: Box): boolean {
    return !this.findOverlapping(box, MARGIN);
  }

  /** Inserts and returns the free box nearest to `target`, if there is one within the search radius. */
  insertNearest(target: Box): Box | undefined {
    searchOffsets ??= createSearchOffsets();
    for (const { x, y } of searchOffsets) {
      const box = {
        x: Math.round(target.x + x),
        y: Math.round(target.y + y),
        width: target.width,
        height: target.height,
      };
      if (!this.isFree(box)) continue;
      this.insert(box);
      return box;
    }
    return undefined;
  }
}
