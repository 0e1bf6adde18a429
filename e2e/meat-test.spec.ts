import { expect, test } from "./editor.fixture.ts";

test("a first visit shows the Meat Test, computed, with a hint", async ({ editor, page }) => {
  await editor.expectBar("Test", "Positive", "0.4%");
  await expect(page.getByText(/Positive.*Update/)).toBeVisible();
  await expect(page.getByRole("switch", { name: "Auto-update" })).not.toBeChecked();
  await expect(page.getByRole("complementary")).toHaveCount(0);
});

test("the Meat Test takes at most 8 mouse gestures and 75 keys from a blank page", async ({ editor, page }) => {
  await editor.getButton("New network").click();
  await expect(page.getByText("anywhere to add a node")).toBeVisible();
  await page.evaluate(() => {
    window.effort = { gestures: 0, keys: 0 };
    // The second press of a double-click is part of the same gesture; a capital letter also costs Shift.
    addEventListener("mousedown", (event) => (effort.gestures += Number(event.detail < 2)), true);
    addEventListener("keydown", (event) => (effort.keys += /^[A-Z]$/.test(event.key) ? 2 : 1), true);
  });

  await page.mouse.dblclick(500, 220);
  await page.keyboard.type("Meat\nInfected\nClean\n\n");
  await editor.drag(await editor.getEdgePoint("Meat"), { x: 500, y: 420 });
  await page.keyboard.type("Test\nPositive\nNegative\n\n");
  await expect(editor.getNode("Test")).toContainText("needs probabilities");

  for (const [node, numbers] of [
    ["Meat", ".0017\n"],
    ["Test", ".998\n.002\n"],
  ]) {
    await editor.getButton(`${node} menu`).click();
    await expect(page.getByRole("menuitem").first()).toHaveText("Probabilities");
    await page.getByRole("menuitem").first().click();
    await expect(page.getByRole("dialog").getByRole("grid")).toBeVisible();
    await page.keyboard.type(numbers);
    await page.keyboard.press("Escape");
  }
  await editor.getState("Test", "Positive").click();
  await editor.update();

  await editor.expectBar("Meat", "Infected", "45.9%");
  await expect(editor.getState("Test", "Positive")).toHaveAttribute("aria-pressed", "true");
  const { gestures, keys } = await page.evaluate(() => effort);
  expect(gestures).toBeLessThanOrEqual(8);
  expect(keys).toBeLessThanOrEqual(75);
  expect(keys).toBeGreaterThan(40);
});
