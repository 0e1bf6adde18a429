import { readFileSync } from "node:fs";
import { expect, test } from "./editor.fixture.ts";

const readFixture = (name) => readFileSync(new URL(`version-1/${name}`, import.meta.url), "utf8");

async function expectRiverNetwork(editor) {
  await editor.expectBar("Algae", "bloom", "73.0%");
  await expect(editor.getNode("Total")).toContainText("−€14.6");
  const { version: _, ...content } = JSON.parse(readFixture("river.bayes.json"));
  expect(await editor.readSavedFile()).toMatchObject(content);
}

test("a file of version 1 opens whole", async ({ editor }) => {
  await editor.open(readFixture("river.bayes.json"));
  await expectRiverNetwork(editor);
});

test("a link of version 1 opens whole", async ({ editor, page }) => {
  await page.goto(`./${readFixture("link.txt").trim()}`);
  await expectRiverNetwork(editor);
});

test("browser storage of version 1 opens whole, with settings and a lesson's progress", async ({ editor, page }) => {
  // A page of the same origin that is not the editor, so that the database can be made as it was.
  await page.goto("./icon.svg");
  await page.evaluate(
    async (record) => {
      const waitForRequest = (request) => new Promise((onsuccess) => Object.assign(request, { onsuccess }));
      await waitForRequest(indexedDB.deleteDatabase("bayesboard"));
      const opening = indexedDB.open("bayesboard", 1);
      opening.onupgradeneeded = () => {
        const summaries = opening.result.createObjectStore("summaries", { keyPath: "id" });
        const texts = opening.result.createObjectStore("texts");
        for (const summary of record.summaries) summaries.put(summary);
        for (const [id, text] of Object.entries(record.texts)) texts.put(text, id);
      };
      await waitForRequest(opening);
      opening.result.close();
      Object.assign(localStorage, record.localStorage);
    },
    JSON.parse(readFixture("browser-storage.json")),
  );

  await page.goto("./");
  await expect(page.getByText("Step 2 of 6")).toBeVisible();
  await expect(page.getByRole("switch", { name: "Auto-update" })).toBeChecked();
  await editor.chooseFromMainMenu("Your networks…");
  await page.getByRole("button", { name: /^River health/ }).click();
  await expectRiverNetwork(editor);
});
