import { FARM_CLASS, FIELD_CLASS, PLANT_CLASS } from "../src/core/formats/hugin/classes.fixture.ts";
import { expect, test } from "./editor.fixture.ts";

const createFile = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const FARM = createFile("Farm.oobn", FARM_CLASS);
const FIELD = createFile("Field.oobn", FIELD_CLASS);
const PLANT = createFile("Plant.oobn", PLANT_CLASS);

test("a Hugin file asks for its classes until none is missing", async ({ editor, page }) => {
  await page.getByLabel("Open network").setInputFiles(FARM);
  const dialog = page.getByRole("dialog", { name: "Add the missing classes" });
  await expect(dialog.getByRole("listitem")).toContainText(["Field"]);
  await dialog.getByLabel("Class files").setInputFiles(createFile("Other.oobn", "class Other {}"));
  await expect(dialog.getByRole("alert")).toContainText("Other.oobn");
  await dialog.getByLabel("Class files").setInputFiles(FIELD);
  await expect(dialog.getByRole("listitem")).toContainText(["Plant"]);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "Plant.oobn"));
    return transfer;
  }, PLANT_CLASS);
  await dialog.dispatchEvent("drop", { dataTransfer });
  await expect(dialog).toBeHidden();
  await expect(editor.getState("Wet (North field)", "yes")).toHaveAccessibleName(/31\.0%/);
});

test("a Hugin file that is opened together with its classes needs no dialog", async ({ editor, page }) => {
  await page.getByLabel("Open network").setInputFiles([FARM, FIELD, PLANT]);
  await expect(editor.getState("Wet (south)", "yes")).toHaveAccessibleName(/52\.0%/);
});
