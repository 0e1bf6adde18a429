import type { Box } from "../../core/layout/geometry.ts";

export interface Viewport {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

/** `bounds` and `cards` are in canvas coordinates, `overlays` in window coordinates. */
export interface FitRequest {
  readonly bounds: Box;
  readonly cards: readonly Box[];
  readonly overlays: readonly Box[];
  readonly minZoom: number;
  readonly maxZoom: number;
}

/** The height of the tag that hangs under a card with a finding, in canvas coordinates. */
export const TAG_HEIGHT = 20;

/** The first of `overlays` that intersects one of `cards` at `viewport`. */
export function findCoveringOverlay(cards: readonly Box[], overlays: readonly Box[], { x, y, zoom }: Viewport) {
  return overlays.find((overlay) =>
    cards.some(
      (card) =>
        x + zoom * card.x < overlay.x + overlay.width &&
        x + zoom * (card.x + card.width) > overlay.x &&
        y + zoom * card.y < overlay.y + overlay.height &&
        y + zoom * (card.y + card.height + TAG_HEIGHT) > overlay.y,
    ),
  );
}

/** The parts of `area` above, below, left and right of `overlay`. */
function splitArea(area: Box, overlay: Box): Box[] {
  const [bottom, right] = [overlay.y + overlay.height, overlay.x + overlay.width];
  return [
    { ...area, height: Math.min(area.height, overlay.y - area.y) },
    { ...area, y: Math.max(area.y, bottom), height: area.y + area.height - Math.max(area.y, bottom) },
    { ...area, width: Math.min(area.width, overlay.x - area.x) },
    { ...area, x: Math.max(area.x, right), width: area.x + area.width - Math.max(area.x, right) },
  ].filter(({ width, height }) => width > 0 && height > 0);
}

/**
 * The viewport that centres `bounds` in the part of `area` that allows the highest zoom with no card under an overlay.
 * An overlay over an empty part of the network takes no space. One that covers the whole of `area` is ignored.
 */
export function computeFitViewport(area: Box, request: FitRequest): Viewport {
  const { bounds, cards, overlays, minZoom, maxZoom } = request;
  const zoom = Math.max(minZoom, Math.min(maxZoom, area.width / bounds.width, area.height / bounds.height));
  const centred = {
    x: Math.round(area.x + area.width / 2 - zoom * (bounds.x + bounds.width / 2)),
    y: Math.round(area.y + area.height / 2 - zoom * (bounds.y + bounds.height / 2)),
    zoom,
  };
  const covering = findCoveringOverlay(cards, overlays, centred);
  if (!covering) return centred;
  const remaining = { ...request, overlays: overlays.filter((overlay) => overlay !== covering) };
  const candidates = splitArea(area, covering).map((part) => computeFitViewport(part, remaining));
  return candidates.sort((a, b) => b.zoom - a.zoom)[0] ?? centred;
}
