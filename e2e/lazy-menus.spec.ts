import { expect, test } from "./editor.fixture.ts";

/** Holds back the menus' module until the returned function is called. */
async function delayMenus(page) {
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(/\/menus-[^/]*\.js$/, (route) => released.then(() => route.continue()));
  return release;
}

test("a click before the menus have loaded opens the menu", async ({ editor, page }) => {
  const release = await delayMenus(page);
  await editor.getButton("Main menu").click();
  await expect(page.getByRole("menu")).toHaveCount(0);
  release();
  await expect(page.getByRole("menu", { name: "Main menu" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(editor.getButton("Main menu")).toBeFocused();
});

test("keys pressed before the menus have loaded reach the menu", async ({ editor, page }) => {
  const release = await delayMenus(page);
  await editor.getButton("Other kinds of node").press("Enter");
  await page.keyboard.press("ArrowDown");
  release();
  await expect(page.getByRole("menuitem", { name: /utility/i })).toBeFocused();
});

test("a tooltip opens on hover and closes when the pointer leaves", async ({ editor, page }) => {
  await editor.getButton("Zoom in").hover();
  await expect(page.getByRole("tooltip")).toContainText("Zoom in");
  await page.mouse.move(600, 20);
  await expect(page.getByRole("tooltip")).toHaveCount(0);
});
