import type { Point } from "../../network/network.ts";
import type { LayoutBlock } from "./arrange.ts";
import { GAP, SCREEN_ASPECT } from "./lattice.ts";

/** Shelves no wider than `limit`. A block goes under the one before it where the shelf is tall enough for both. */
function packShelves(
  blocks: readonly LayoutBlock[],
  limit: number,
): { positions: Point[]; width: number; height: number } {
  let [width, height, shelfTop, stackLeft, stackRight, stackBottom] = [0, 0, 0, 0, 0, Infinity];
  const positions = blocks.map((block) => {
    let y = stackBottom + GAP.y;
    if (y + block.height > height || stackLeft + block.width > limit) {
      stackLeft = stackRight && stackRight + 2 * GAP.x;
      if (stackLeft > 0 && stackLeft + block.width > limit) [stackLeft, stackRight, shelfTop] = [0, 0, height + GAP.y];
      y = shelfTop;
    }
    stackRight = Math.max(stackRight, stackLeft + block.width);
    stackBottom = y + block.height;
    width = Math.max(width, stackRight);
    height = Math.max(height, stackBottom);
    return { x: stackLeft, y };
  });
  return { positions, width, height };
}

/** The blocks as one, tallest first, on shelves of the width that shows them largest on a screen. */
export function packBlocks(unsorted: readonly LayoutBlock[]): LayoutBlock {
  const blocks = unsorted.toSorted((a, b) => b.height - a.height);
  const area = blocks.reduce((sum, block) => sum + (block.width + 2 * GAP.x) * (block.height + GAP.y), 0);
  const getScreenWidth = ({ width, height }: { width: number; height: number }) =>
    Math.max(width, height * SCREEN_ASPECT);
  const { positions, width, height } = [1, 0.9, 1.1, 1.2, 1.4, 1.7, 2.2]
    .map((slack) => packShelves(blocks, slack * Math.sqrt(area * SCREEN_ASPECT)))
    .reduce((best, next) => (getScreenWidth(next) < getScreenWidth(best) ? next : best));
  const corners = blocks.flatMap((block, index) =>
    block.corners.map(({ x, y }) => ({ x: x + positions[index].x, y: y + positions[index].y })),
  );
  return { nodes: blocks.flatMap((block) => block.nodes), corners, width, height };
}
