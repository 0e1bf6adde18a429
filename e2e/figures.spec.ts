import { readFileSync } from "node:fs";
import { test as commandTest, runCommand } from "./command.fixture.ts";
import { createNativeFile, expect, test } from "./editor.fixture.ts";

const TABLE = [
  [0.9, 0.1],
  [0.2, 0.8],
];
const CHAIN = createNativeFile({
  Rain: ["y n", "", [[0.3, 0.7]], [0, 0]],
  Grass: ["y n", "Rain", TABLE, [300, 0]],
  Shoes: ["y n", "Grass", TABLE, [600, 0]],
});

async function downloadFigure(editor, format) {
  const [download] = await Promise.all([
    editor.page.waitForEvent("download"),
    editor.getButton(`Download as ${format}`).click(),
  ]);
  return readFileSync(await download.path());
}

test("the figure's options apply to the preview and to every format", async ({ editor, page }) => {
  await editor.open(CHAIN);
  await editor.select("Grass");
  await editor.chooseFromMainMenu("Export…");
  const panel = page.getByRole("region", { name: "Figure" });
  const getPreviewWidth = () => panel.getByRole("img", { name: "The figure" }).evaluate((image) => image.naturalWidth);
  await expect.poll(getPreviewWidth).toBeGreaterThan(800);
  await panel.getByText("Names only").click();
  await expect.poll(getPreviewWidth).toBeLessThan(350);

  await panel.getByLabel("Width").fill("0");
  await expect(panel.getByRole("status")).toContainText("The width must be from");
  await expect(editor.getButton("Download as SVG")).toBeDisabled();
  await panel.getByLabel("Width").fill("127");
  await expect(panel.getByRole("status")).toHaveText(/^127 × \d+ mm, with [\d.]+ pt type/);
  const png = await downloadFigure(editor, "PNG");
  expect(png.readUInt32BE(16)).toBe(1500);
  expect(png.includes("pHYs")).toBe(true);
  expect(String(await downloadFigure(editor, "DOT"))).toContain('"Rain" -> "Grass"');

  await panel.getByText("Bars").click();
  await panel.getByRole("switch", { name: "Selection only" }).click();
  await panel.getByRole("switch", { name: "Greyscale" }).click();
  const svg = String(await downloadFigure(editor, "SVG"));
  expect(svg.match(/data-node="\w+"/g)).toEqual(['data-node="Grass"']);
  expect(svg).toMatch(/width="127mm".*41\.0%/s);
  expect(svg).not.toContain("#4f46e5");
  await editor.getButton("Copy as TikZ").click();
  await expect(page.getByText("copied as TikZ")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain("\\resizebox{360bp}");
});

commandTest("convert draws TikZ and DOT with the figure options", ({ scratch }) => {
  const input = scratch("chain.bayes.json", CHAIN);
  const [tex, dot] = [scratch("out.tex", ""), scratch("out.dot", "")];
  expect(runCommand("convert", input, tex, "-e", "Rain=y", "--width", "1in").stderr).toContain("too small to read");
  expect(readFileSync(tex, "utf8")).toContain("{90.0\\%}");
  expect(runCommand("convert", input, dot, "--names-only", "--only", "Grass", "--only", "Shoes").status).toBe(0);
  expect(readFileSync(dot, "utf8").match(/"\w+" -> "\w+"/g)).toEqual(['"Grass" -> "Shoes"']);
  expect(runCommand("convert", input, dot, "--only", "Snow").stderr).toContain('--only Snow: No node is named "Snow"');
  expect(runCommand("convert", input, input, "--greyscale").stderr).toContain("--greyscale applies only to");
});
