import { createNativeFile, expect, test } from "./editor.fixture.ts";

const PRIOR = [[0.5, 0.5]];
const NETWORK = createNativeFile({
  A: ["y n", "", PRIOR, [0, 0]],
  B: ["y n", "", PRIOR, [400, 300]],
  C: [
    "y n",
    "A",
    [
      [0.9, 0.1],
      [0.1, 0.9],
    ],
    [800, 0],
  ],
  D: ["y n", "C", undefined, [800, 300]],
});

test.beforeEach(async ({ editor }) => {
  await editor.open(NETWORK);
  await editor.expectBar("C", "y", "50.0%");
});

const countPathPoints = async (page) =>
  (
    await page.locator(".links .shafts").evaluateAll((paths) => paths.map((path) => path.getAttribute("d")).join(""))
  ).match(/[ML]/g).length;

test("a link curves around a card while that card is dragged onto it", async ({ editor, page }) => {
  expect(await countPathPoints(page)).toBe(4);
  const from = await editor.getTitlePoint("B");
  const to = { x: from.x, y: (await editor.getTitlePoint("A")).y };
  await editor.drag(from, to, () => expect.poll(() => countPathPoints(page)).toBeGreaterThan(4));
  expect(await countPathPoints(page)).toBeGreaterThan(4);
});

test("a bend is added, moved, removed and straightened, each in one undo step", async ({ editor, page }) => {
  const bends = page.locator(".bend-handle[data-bend]");
  const middle = await editor.getLinkPoint("A", "C");
  const [first, second] = [60, -60].map((offset) => ({ x: middle.x, y: middle.y + offset }));
  const getBendY = async () => {
    const { y, height } = await bends.boundingBox();
    return Math.round((y + height / 2 - middle.y) / 10) * 10;
  };
  await editor.click(middle);
  await expect(page.locator(".bend-handle")).toHaveCount(1);
  await editor.drag(middle, first);
  expect(await getBendY()).toBe(60);
  await editor.drag(first, second);
  expect(await getBendY()).toBe(-60);
  await editor.click(second, { clickCount: 2 });
  await expect(bends).toHaveCount(0);
  await page.keyboard.press("Control+z");
  expect(await getBendY()).toBe(-60);
  await page.keyboard.press("Control+z");
  expect(await getBendY()).toBe(60);
  await editor.runCommand("Straighten");
  await expect(bends).toHaveCount(0);
  expect((await editor.readSavedFile()).nodes).toHaveLength(4);
});

test("a node's neighbours are emphasised, and its links are reached by keyboard", async ({ editor, page }) => {
  await editor.getNode("A").hover();
  await expect(page.locator("[data-relation]")).toHaveCount(1);
  await editor.select("C");
  await expect(page.locator("[data-relation]")).toHaveCount(2);
  await page.keyboard.press("k");
  await expect(page.locator("[aria-live]", { hasText: "Link from A to C, 1 of 2" })).toBeAttached();
  await page.keyboard.press("Shift+K");
  await expect(page.locator("[aria-live]", { hasText: "Link from C to D, 2 of 2" })).toBeAttached();
  await page.keyboard.press("Delete");
  await expect(editor.getArrows("plain")).toHaveAttribute("data-count", "1");
  expect((await editor.readSavedFile()).byName.D.parents ?? []).toEqual([]);
});

test("links are drawn by influence, and dotted without numbers", async ({ editor, page }) => {
  await editor.runCommand("Link thickness by influence");
  await expect(editor.getArrows("unquantified")).toHaveAttribute("data-count", "1");
  await expect(editor.getArrows("plain")).toHaveAttribute("stroke-width", "5.5");
  await editor.click(await editor.getLinkPoint("A", "C"));
  await expect(page.getByText("Influence 0.80")).toBeVisible();
  await editor.runCommand("Link thickness by influence");
  await expect(editor.getArrows("unquantified")).toHaveCount(0);
});
