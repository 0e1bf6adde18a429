import { createNativeFile, expect, test } from "./editor.fixture.ts";

const createRoot = (x, y) => ["y n", "", [[0.5, 0.5]], [x, y]];

async function readPositions(editor) {
  return (await editor.readSavedFile()).nodes.map(({ position }) => position);
}

test("aligns a selection from its menu and distributes it from the palette, one undo step each", async ({
  editor,
  page,
}) => {
  await editor.visit();
  await editor.open(createNativeFile({ A: createRoot(0, 0), B: createRoot(250, 40), C: createRoot(800, 200) }));
  await editor.select("A");
  const original = await readPositions(editor);
  await page.keyboard.press("Control+a");
  await editor.click(await editor.getTitlePoint("A"), { button: "right" });
  await editor.chooseMenuItems("Arrange", "Align top");
  await expect.poll(async () => (await readPositions(editor)).map(({ y }) => y)).toEqual([0, 0, 0]);
  await editor.runCommand("Distribute horizontally");
  await expect.poll(async () => (await readPositions(editor)).map(({ x }) => x)).toEqual([0, 400, 800]);
  await page.keyboard.press("Control+z");
  await page.keyboard.press("Control+z");
  expect(await readPositions(editor)).toEqual(original);
});

test("a card that grows displaces its neighbour, which returns on cancel and on undo", async ({ editor, page }) => {
  await editor.visit();
  await editor.open(createNativeFile({ A: createRoot(0, 0), B: createRoot(240, 0) }));
  const typeLongName = async () => {
    await editor.chooseFromNodeMenu("A", "Edit name and states");
    await expect(page.locator("input:focus")).toHaveValue("A");
    await page.keyboard.type("A much longer name than the card holds");
  };
  await typeLongName();
  await page.keyboard.press("Escape");
  expect((await readPositions(editor))[1]).toEqual({ x: 240, y: 0 });

  await typeLongName();
  expect((await readPositions(editor))[1]).toEqual({ x: 332, y: 0 });
  await page.keyboard.press("Control+z");
  await expect(editor.getNode("A")).toBeVisible();
  expect((await readPositions(editor))[1]).toEqual({ x: 240, y: 0 });
});
