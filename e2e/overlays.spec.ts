import { createNativeFile, expect, test } from "./editor.fixture.ts";

const GRID = Object.fromEntries(
  Array.from({ length: 56 }, (_, i) => [`N${i}`, ["y n", "", [[1, 0]], [260 * (i % 8), 170 * Math.floor(i / 8)]]]),
);

/** The names of the cards that intersect the toolbar, a message or a control. */
const getCoveredCards = (page) =>
  page.evaluate(() => {
    const overlays = [...document.querySelectorAll(".island, .popup, [data-overlays] > *")].map((each) =>
      each.getBoundingClientRect(),
    );
    const isCovered = (card) => {
      const { left, right, top, bottom } = card.getBoundingClientRect();
      return overlays.some((box) => box.left < right && box.right > left && box.top < bottom && box.bottom > top);
    };
    return [...document.querySelectorAll(".react-flow__node")].filter(isCovered).map((card) => card.textContent);
  });

test("a fit uses the height of the window, and avoids the pill and banner that appear later", async ({
  editor,
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await editor.open(createNativeFile(GRID));
  await editor.expectBar("N55", "y", "100%");
  const { y, height } = await editor.getNode("N55").boundingBox();
  expect(y + height).toBeGreaterThan(645);
  expect(await getCoveredCards(page)).toEqual([]);

  await editor.getState("N20", "n").dispatchEvent("click");
  await editor.update();
  await expect(page.getByRole("alert")).toContainText("Retract");
  await expect.poll(() => getCoveredCards(page)).toEqual([]);
});

test("import remarks are one line that expands, and cover no card", async ({ editor, page }) => {
  const nodes = Array.from(
    { length: 40 },
    (_, i) => `node N${i} { kind = NATURE; discrete = TRUE; states = (y, n); parents = (); };`,
  );
  await editor.open(`bnet Blank { ${nodes.join("\n")} };`, "blank.dne");
  const remarks = page.getByRole("status").filter({ hasText: "Opened blank.dne" });
  expect((await remarks.boundingBox()).height).toBeLessThanOrEqual(44);
  await expect.poll(() => getCoveredCards(page)).toEqual([]);
  await remarks.getByText("Opened blank.dne").click();
  await expect(remarks.getByRole("listitem").first()).toBeVisible();
});

test("the table dialog widens to show the names of the parents in full", async ({ editor, page }) => {
  await page.setViewportSize({ width: 1920, height: 1080 });
  const parents = ["North", "South", "East", "West"].map((name) => `${name}_Meadow_Song_Sparrow_Density_Measured`);
  const lines = Object.fromEntries(parents.map((name) => [name, ["y n", "", [[0.5, 0.5]]]]));
  await editor.open(createNativeFile({ ...lines, Total: ["y n", parents.join(" "), Array(16).fill([0.5, 0.5])] }));
  await editor.chooseFromNodeMenu("Total", "Probabilities");
  const headings = page.getByRole("columnheader").locator(".truncate");
  await expect(headings).toHaveCount(4);
  expect(await headings.evaluateAll((all) => all.some((each) => each.scrollWidth > each.clientWidth))).toBe(false);
});

test("on a phone, import remarks leave the view controls free", async ({ editor, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await editor.open(createNativeFile({ A: ["y n"] }, { unknown: 1 }), "a model with a long file name.bayes.json");
  const notice = await page.locator("summary", { hasText: "Opened" }).locator("xpath=../../..").boundingBox();
  const view = await editor.getButton("View").boundingBox();
  expect(notice.x).toBeGreaterThanOrEqual(view.x + view.width);
});
