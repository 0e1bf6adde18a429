import { expect, test } from "./editor.fixture.ts";

const getTotal = (page) => page.getByRole("button", { name: /xpected utility/ });

async function fillUtilities(editor, node, numbers) {
  await editor.chooseFromNodeMenu(node, "Utilities");
  await expect(editor.page.getByRole("grid")).toBeVisible();
  await editor.page.keyboard.type(numbers);
  await editor.page.keyboard.press("Escape");
}

async function drawLink(editor, parent, child) {
  await editor.drag(await editor.getEdgePoint(parent), await editor.getCentre(child));
}

test("the Meat Test gains a decision and a utility, and each option shows its worth", async ({ editor, page }) => {
  await page.mouse.click(1000, 500, { button: "right" });
  await editor.chooseMenuItems("Add decision node");
  await page.keyboard.type("Action\nSell\nDiscard\n\n");
  await page.mouse.move(1000, 220);
  await page.keyboard.press("Shift+V");
  await page.keyboard.type("Profit\n");
  for (const [parent, child] of [
    ["Meat", "Profit"],
    ["Action", "Profit"],
    ["Test", "Action"],
  ])
    await drawLink(editor, parent, child);
  await expect(editor.getArrows("informs")).toHaveAttribute("data-count", "1");
  await expect(editor.getNode("Profit")).toContainText("needs utilities");
  await fillUtilities(editor, "Profit", "-1,000\n0\n5\n0\n");
  await editor.update();

  await editor.expectBar("Action", "Sell", "3.2915 best");
  await editor.expectBar("Action", "Discard", "0");
  await expect(editor.getNode("Action")).toContainText("Look first, then decide4.9781");
  await expect(getTotal(page)).toHaveText("Maximum expected utility 4.9781");
  await editor.getState("Action", "Sell").click();
  await editor.update();
  await expect(editor.getNode("Action")).toContainText("Chosen");
  await expect(editor.getNode("Profit")).toContainText("3.2915");
  await page.reload();
  await expect(getTotal(page)).toContainText("3.2915");
});

test("a node changes kind and back by Undo, and utilities add up with weights and a unit", async ({ editor, page }) => {
  await editor.chooseFromNodeMenu("Test", "Kind of node", "Utility");
  await expect(page.getByText("its table is gone")).toBeVisible();
  await fillUtilities(editor, "Test", "-1000\n0\n");
  await editor.chooseFromNodeMenu("Test", "Add child");
  await page.keyboard.type("Total\n");
  await editor.chooseFromNodeMenu("Total", "Utilities");
  await page.getByLabel("Weight of Test").fill("2,5");
  await page.getByLabel("Unit").fill("$");
  await editor.update();
  await expect(editor.getNode("Total")).toContainText("−$4.25");
  await expect(getTotal(page)).toHaveText("Expected utility −$4.25");

  while (await editor.getButton("Undo").first().isEnabled()) await editor.getButton("Undo").first().click();
  await editor.update();
  await editor.expectBar("Test", "Positive", "0.4%");
});

test("an open order of decisions is asked for, and what the later one remembers is drawn faintly", async ({
  editor,
  page,
}) => {
  const createDecision = (name, parents) => ({ name, kind: "decision", states: ["heads", "tails"], parents });
  const nodes = [
    { name: "Coin", states: ["heads", "tails"], table: [[0.5, 0.5]] },
    createDecision("Seer", ["Coin"]),
    createDecision("Guess", []),
    { name: "Prize", kind: "utility", parents: ["Coin", "Guess"], table: [1, 0, 0, 1] },
  ];
  await editor.open(JSON.stringify({ format: "bayesboard", version: 1, nodes }));
  await editor.getButton("Guess comes first").click();
  await expect(getTotal(page)).toContainText("0.5");
  await editor.getButton("Undo").click();
  await editor.update();
  await editor.getButton("Seer comes first").click();
  await expect(getTotal(page)).toHaveText("Maximum expected utility 1");
  await expect(editor.getArrows("implied")).toHaveAttribute("data-count", "1");
});
