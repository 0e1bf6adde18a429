import { expect, test } from "vitest";
import { computeFitViewport, findCoveringOverlay } from "./fit-viewport.ts";

const AREA = { x: 0, y: 0, width: 1000, height: 500 };
const cards = [
  { x: 0, y: 0, width: 200, height: 80 },
  { x: 1800, y: 900, width: 200, height: 80 },
];
const request = { bounds: { x: 0, y: 0, width: 2000, height: 1000 }, cards, minZoom: 0.01, maxZoom: 1 };

test("an overlay over an empty corner takes no space", () => {
  const overlays = [{ x: 0, y: 450, width: 200, height: 50 }];
  expect(computeFitViewport(AREA, { ...request, overlays })).toEqual({ x: 0, y: 0, zoom: 0.5 });
});

test("an overlay over a card is avoided on the side that keeps the highest zoom", () => {
  const overlays = [{ x: 700, y: 450, width: 300, height: 50 }];
  const viewport = computeFitViewport(AREA, { ...request, overlays });
  expect(viewport.zoom).toBe(0.45);
  expect(findCoveringOverlay(cards, overlays, viewport)).toBeUndefined();
});

test("an overlay that covers the whole area is ignored", () => {
  expect(computeFitViewport(AREA, { ...request, overlays: [AREA] }).zoom).toBe(0.5);
});
