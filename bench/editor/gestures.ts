import type { Page } from "@playwright/test";

const STEPS = 60;

interface Point {
  x: number;
  y: number;
}

/** The mean length of a frame while `step` runs once a frame. */
async function measureFrameTime(page: Page, step: (index: number) => Promise<void>): Promise<number> {
  await step(0);
  await page.evaluate(() => {
    probes.frames = [];
  });
  for (let index = 1; index <= STEPS; index++) await step(index);
  const frames = await page.evaluate(() => probes.frames ?? []);
  return frames.reduce((sum, frame) => sum + frame, 0) / frames.length;
}

/** Drags round a circle, which ends where it began. */
async function dragInCircle(page: Page, from: Point, button: "left" | "middle"): Promise<number> {
  await page.mouse.move(from.x, from.y);
  await page.waitForTimeout(100);
  await page.mouse.down({ button });
  const time = await measureFrameTime(page, (index) => {
    const angle = (2 * Math.PI * index) / STEPS;
    return page.mouse.move(from.x + 150 * Math.sin(angle), from.y + 100 * (1 - Math.cos(angle)));
  });
  await page.mouse.up({ button });
  return time;
}

export function measurePan(page: Page): Promise<number> {
  return dragInCircle(page, { x: 640, y: 300 }, "middle");
}

/** Out by a factor of about two, and back in. */
export async function measureZoom(page: Page): Promise<number> {
  await page.mouse.move(640, 360);
  return measureFrameTime(page, (index) => page.mouse.wheel(0, index === 0 ? 0 : index <= STEPS / 2 ? 16 : -16));
}

/** Drags the node nearest the middle of the window by its title. */
export async function measureDrag(page: Page): Promise<number> {
  const card = page.locator(".card-header");
  // Zoomed out there are no cards until the pointer is over one.
  for (let x = 500; x < 1000 && (await card.count()) === 0; x += 3) await page.mouse.move(x, 300 + (x % 50));
  const from = await card.evaluateAll((headers) => {
    const points = headers
      .map((header) => header.getBoundingClientRect())
      .map(({ x, y, width, height }) => ({ x: x + width / 3, y: y + height / 2 }));
    const getDistance = ({ x, y }: Point) => Math.hypot(x - 640, y - 300);
    return points.sort((a, b) => getDistance(a) - getDistance(b))[0];
  });
  return dragInCircle(page, from, "left");
}
