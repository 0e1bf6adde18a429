import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { GARDEN_BIF } from "../src/core/formats/samples.fixture.ts";
import { ROOT, test } from "./command.fixture.ts";

const CONSUMER = `
import { compile, parseNetwork } from "bayesboard";
const { network } = parseNetwork(${JSON.stringify(GARDEN_BIF)}, "garden.bif");
const engine = compile(network);
console.log(engine.infer({ evidence: { Season: "autumn" } }).belief("Rain")?.yes.toFixed(3));
// @ts-expect-error: the types are real, and not any.
export const wrong = () => engine.infer({ evidence: 1 });
`;

test("the packed package works outside the checkout", async ({ page, serve }) => {
  const directory = mkdtempSync(join(tmpdir(), "bayesboard-"));
  const run = (command, cwd = directory) => execSync(command, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
  try {
    // Packed from a copy without scripts: npm would build again, emptying the site under the other tests.
    const copy = join(directory, "copy");
    const { scripts, ...manifest } = JSON.parse(readFileSync(`${ROOT}package.json`, "utf8"));
    cpSync(`${ROOT}dist`, join(copy, "dist"), { recursive: true });
    writeFileSync(join(copy, "package.json"), JSON.stringify(manifest));
    writeFileSync(join(directory, "package.json"), '{ "type": "module" }');
    run(`npm install --offline --no-audit ./${run("npm pack --silent ./copy")}`);

    writeFileSync(join(directory, "garden.bif"), GARDEN_BIF);
    expect(run("npm exec --offline -- bayesboard query garden.bif")).toMatch(/yes +38\.0%/);

    writeFileSync(join(directory, "consumer.ts"), CONSUMER);
    run(`node "${ROOT}node_modules/typescript/bin/tsc" --strict --module nodenext --target es2022 consumer.ts`);
    expect(run("node consumer.js")).toBe("0.700");

    await page.goto((await serve([], join(directory, "node_modules/bayesboard", manifest.bin.bayesboard))).href);
    await expect(page.getByRole("group", { name: "Meat" })).toBeVisible();
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
});
