import type { Box } from "../../../../core/layout/geometry.ts";
import type { Point, Size } from "../../../../core/network/network.ts";

const CARD_SPACING = 24;
/** The camera keeps further from the window's edges than the dialog does. */
const CAMERA_MARGIN = { width: 36, height: 120 };

export function clampToArea(point: Point, size: Size, area: Box): Point {
  return {
    x: Math.max(area.x, Math.min(point.x, area.x + area.width - size.width)),
    y: Math.max(area.y, Math.min(point.y, area.y + area.height - size.height)),
  };
}

export function getOverlapArea(a: Box, b: Box): number {
  const getOverlapLength = (start: number, size: number, otherStart: number, otherSize: number) =>
    Math.max(0, Math.min(start + size, otherStart + otherSize) - Math.max(start, otherStart));
  return getOverlapLength(a.x, a.width, b.x, b.width) * getOverlapLength(a.y, a.height, b.y, b.height);
}

/** The position beside `card` that minimises the overlap with it and then with `others`. */
export function findPositionBeside(card: Box, others: readonly Box[], size: Size, area: Box): Point {
  const [right, left] = [card.x + card.width + CARD_SPACING, card.x - CARD_SPACING - size.width];
  const [below, above] = [card.y + card.height + CARD_SPACING, card.y - CARD_SPACING - size.height];
  const candidates = [
    { x: right, y: card.y },
    { x: left, y: card.y },
    { x: card.x, y: below },
    { x: card.x, y: above },
  ].map((point) => ({ ...size, ...clampToArea(point, size, area) }));
  const getOverlapCost = (candidate: Box) =>
    1e6 * getOverlapArea(candidate, card) + others.reduce((sum, box) => sum + getOverlapArea(candidate, box), 0);
  const { x, y } = candidates.reduce((best, candidate) =>
    getOverlapCost(candidate) < getOverlapCost(best) ? candidate : best,
  );
  return { x, y };
}

function getFreeSpace(card: Box, area: Box) {
  return {
    left: card.x - area.x - CARD_SPACING,
    right: area.x + area.width - card.x - card.width - CARD_SPACING,
    above: card.y - area.y - CARD_SPACING,
    below: area.y + area.height - card.y - card.height - CARD_SPACING,
  };
}

/** The largest size between `minSize` and `preferredSize` that fits on some side of `card`. */
export function getSizeBeside(card: Box, preferredSize: Size, minSize: Size, area: Box): Size {
  const { left, right, above, below } = getFreeSpace(card, area);
  const [width, height] = [Math.min(preferredSize.width, area.width), Math.min(preferredSize.height, area.height)];
  const sizes = [
    { width: Math.min(width, Math.max(left, right)), height },
    { width, height: Math.min(height, Math.max(above, below)) },
  ].filter((size) => size.width >= Math.min(minSize.width, width) && size.height >= Math.min(minSize.height, height));
  return sizes.sort((a, b) => b.width * b.height - a.width * a.height)[0] ?? { width, height };
}

/** The box of `card` and a dialog beside it, for the camera to reveal. Undefined if the dialog already fits. */
export function getCardAndDialogBox(card: Box, preferredSize: Size, minSize: Size, area: Box): Box | undefined {
  const { left, right, above, below } = getFreeSpace(card, area);
  if (Math.max(left, right) >= preferredSize.width || Math.max(above, below) >= preferredSize.height) return undefined;
  const width = Math.min(preferredSize.width + CARD_SPACING, area.width - card.width - CAMERA_MARGIN.width);
  if (width >= minSize.width + CARD_SPACING)
    return { ...card, x: left > right ? card.x - width : card.x, width: card.width + width };
  const height = Math.min(preferredSize.height + CARD_SPACING, area.height - card.height - CAMERA_MARGIN.height);
  return height > Math.max(above, below) ? { ...card, height: card.height + height } : undefined;
}
