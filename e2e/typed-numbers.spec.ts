import { expect, test } from "./editor.fixture.ts";

const NETWORK = JSON.stringify({
  format: "bayesboard",
  version: 1,
  nodes: [
    {
      name: "Flow",
      unit: "L/s",
      states: ["low", "high"],
      ranges: [
        [0, 1.234],
        [1.234, 5000],
      ],
      table: [[0.5, 0.5]],
    },
    { name: "Plan", kind: "decision", states: ["a", "b", "c", "d"] },
    { name: "Cost", kind: "utility", unit: "€", parents: ["Plan"], table: [0, 0, 0, 1.234] },
  ],
});

test.describe("in a German browser", () => {
  test.use({ locale: "de-DE" });

  test("utilities are read with a decimal comma, echoed, and survive editing", async ({ editor, page }) => {
    await editor.open(NETWORK);
    await editor.chooseFromNodeMenu("Cost", "Utilities");
    await expect(page.getByLabel("U(Cost | Plan = a)")).toBeFocused();
    await page.keyboard.type("2.500 €");
    await expect(page.getByText("Read as 2500 €.")).toBeVisible();
    await page.keyboard.type("\n900\n1.200,50\n");
    await page.keyboard.press("F2");
    await expect(page.getByLabel("U(Cost | Plan = d)")).toHaveValue("1,234");
    await page.keyboard.press("End");
    await page.keyboard.press("Backspace");
    await page.keyboard.type("5\n");
    expect((await editor.readSavedFile()).byName.Cost.table.flat()).toEqual([2500, 900, 1200.5, 1.235]);
  });

  test("a typed finding is echoed, and the card shows its number", async ({ editor, page }) => {
    await editor.open(NETWORK);
    await editor
      .getNode("Flow")
      .getByRole("button", { name: /Enter a number/ })
      .click();
    await page.keyboard.type("1.500");
    await expect(page.getByText("Read as 1500 L/s")).toBeVisible();
    await page.keyboard.press("Enter");
    await expect(editor.getNode("Flow").getByRole("button", { name: /^Entered 1500 L\/s/ })).toBeVisible();
    await expect(page.getByText(/^Read as/)).toBeHidden();
  });

  test("bounds are shown as they are read, and a new bound is echoed", async ({ editor, page }) => {
    await editor.open(NETWORK);
    await editor.select("Flow");
    await page.keyboard.press("d");
    await expect(page.getByLabel("Value or range of low")).toHaveValue("0 to 1,234");
    const bounds = page.getByLabel("Bounds of ranges");
    await expect(bounds).toHaveValue("0; 1,234; 5000");
    await bounds.fill("0; 1,234; 6.000");
    await expect(page.getByText("Read as 0, 1.2340, 6000")).toBeVisible();
    await bounds.press("Enter");
    expect((await editor.readSavedFile()).byName.Flow.ranges.flat()).toEqual([0, 1.234, 1.234, 6000]);
  });
});
