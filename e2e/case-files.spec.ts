import { readFileSync } from "node:fs";
import { readFixture } from "../src/core/formats/cases/grid.fixture.ts";
import { createNativeFile, expect, test } from "./editor.fixture.ts";

const NETWORK = createNativeFile({ Région: ["Süd Côte", "", [[0.5, 0.5]]] });

for (const [name, secondCase] of [
  ["libreoffice-de.xlsx", "80%,900.00 €,03/03/2026 08:00,10:00,FALSE,0.9,1,0,ok"],
  ["libreoffice-de.csv", '80%,"900,00 €",03.03.2026 08:00,10:00,FALSCH,"0,9",0.5,0.5,ok'],
]) {
  test(`runs the cases of ${name}`, async ({ editor, page }) => {
    await editor.visit();
    await page.getByLabel("Open network").setInputFiles([
      { name: "pond.bayes.json", mimeType: "application/json", buffer: Buffer.from(NETWORK) },
      { name, mimeType: "application/octet-stream", buffer: readFixture(name) },
    ]);
    await expect(page.getByText("3 cases, for 1 of 1 node")).toBeVisible();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      editor.getButton("Run and save results").click(),
    ]);
    expect(readFileSync(await download.path(), "utf8")).toContain(secondCase);
  });
}
