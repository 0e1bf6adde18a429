import type { Point } from "../network/network.ts";
import { AXES, type Box, getBoundingBox } from "./geometry.ts";

export type Guide = readonly [from: Point, to: Point];

/** Centres come first, so that they win a tie. */
const ANCHOR_FRACTIONS = [0.5, 0, 1];

/** The translation, at most `maxDistance` per axis, that aligns the edges or centre of `box` with one of `others`. */
export function snapToBoxes(box: Box, others: readonly Box[], maxDistance: number): { shift: Point; guides: Guide[] } {
  const matches = AXES.map(({ axis, extent }) => {
    let best: { shift: number; line: number; other: Box } | undefined;
    for (const fraction of ANCHOR_FRACTIONS) {
      for (const other of others) {
        const line = other[axis] + fraction * other[extent];
        const shift = line - (box[axis] + fraction * box[extent]);
        if (Math.abs(shift) < Math.abs(best?.shift ?? maxDistance)) best = { shift, line, other };
      }
    }
    return best;
  });
  const shift = { x: matches[0]?.shift ?? 0, y: matches[1]?.shift ?? 0 };
  const snapped = { ...box, x: box.x + shift.x, y: box.y + shift.y };
  const guides = matches.flatMap((match, index): Guide[] => {
    if (!match) return [];
    const { x, y, width, height } = getBoundingBox([snapped, match.other]);
    const line = { [AXES[index].axis]: match.line };
    return [
      [
        { x: x - 16, y: y - 16, ...line },
        { x: x + width + 16, y: y + height + 16, ...line },
      ],
    ];
  });
  return { shift, guides };
}
