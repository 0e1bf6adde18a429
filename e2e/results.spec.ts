import { readFileSync } from "node:fs";
import { getExamplePath, ROOT, runCommand } from "./command.fixture.ts";
import { expect, test } from "./editor.fixture.ts";

const getFixturePath = (name) => `${ROOT}src/core/analysis/fixtures/${name}.bayes.json`;

test("choices are saved and undoable, and the report follows them", async ({ editor, page }) => {
  await editor.open(readFileSync(getFixturePath("open-range"), "utf8"));
  await editor.expectBar("Lab", "lo", "50.0%");
  await editor.runCommand("Scenarios");
  const comparison = page.getByRole("table", { name: "Scenarios compared" });
  await expect(comparison.getByRole("row", { name: /Mean/ }).getByRole("cell")).toHaveText(["unknown", "≤ 5", "≥ 5"]);
  await editor.getButton("Leave Coin out").click();
  await page.getByLabel("Baseline").selectOption("lo");
  await page.getByLabel("Baseline").selectOption("hi");
  await editor.getButton("Undo").click();
  await editor.runCommand("Which numbers matter?");
  await page.getByLabel("Vary each entry").selectOption("by ±0.01");
  expect((await editor.readSavedFile()).choices).toEqual({ compared: ["Nitrate"], baseline: "lo", spread: 0.01 });

  await editor.runCommand("Report");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    editor.getButton("Download the report").click(),
  ]);
  const report = readFileSync(await download.path(), "utf8");
  expect(report).toMatch(/the baseline, lo.*by ±0.01/s);
  expect(report).not.toContain("<h3>Coin</h3>");

  await page.reload();
  await editor.expectBar("Lab", "lo", "50.0%");
  await editor.runCommand("Scenarios");
  await expect(page.getByLabel("Baseline").locator(":checked")).toHaveText("lo");
});

test("the editor's tools mark a local optimum, and a fixed decision gives no maximum", async ({ editor, page }) => {
  await editor.open(readFileSync(getFixturePath("local-optimum"), "utf8"));
  await expect(page.getByRole("button", { name: "Expected utility (a local optimum)" })).toBeVisible();
  for (const tool of ["Most probable explanation", "What should I find out next?", "Which numbers matter?"]) {
    await editor.runCommand(tool);
    await expect(page.getByRole("heading", { name: tool })).toBeVisible();
    await expect(page.getByText("This is a local optimum")).toBeVisible();
  }
  const umbrella = JSON.parse(readFileSync(getExamplePath("umbrella"), "utf8"));
  await editor.open(JSON.stringify({ ...umbrella, findings: { evidence: { Umbrella: "Take" } } }));
  await page.getByRole("button", { name: "Expected utility 35", exact: true }).click();
  await expect(page.getByText("Expected utility: 35", { exact: true })).toBeVisible();
});

test("the command prints qualifiers", () => {
  expect(runCommand("mpe", getFixturePath("local-optimum")).stdout).toContain("This is a local optimum");
  const { stdout } = runCommand("sensitivity", getFixturePath("open-range"), "--target", "Nitrate");
  expect(stdout).toContain("Mean: unknown\nVariance: unknown");
  expect(runCommand("query", getExamplePath("umbrella"), "-e", "Umbrella=Take").stdout).toContain(
    "\nExpected utility: 35",
  );
});
