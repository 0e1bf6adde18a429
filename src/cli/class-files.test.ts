import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FARM_CLASS, FIELD_CLASS, PLANT_CLASS } from "../core/formats/hugin/classes.fixture.ts";
import { readNetwork } from "./files.ts";

test("classes are read from the file's directory, by file name or else by content", async () => {
  const directory = mkdtempSync(join(tmpdir(), "bayesboard-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const path = join(directory, "Farm.oobn");
  writeFileSync(path, FARM_CLASS);
  writeFileSync(join(directory, "field.net"), FIELD_CLASS);
  await expect(readNetwork(path)).rejects.toThrow("Plant.oobn");
  writeFileSync(join(directory, "library.oobn"), PLANT_CLASS);
  expect((await readNetwork(path)).nodes).toHaveLength(7);
});
