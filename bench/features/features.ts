import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { build } from "vite";
import { writeCasesCsv } from "../../src/core/formats/cases/write-cases.ts";
import { writeNative } from "../../src/core/formats/native/native-writer.ts";
import { createRandomRow, createSeededRandom, generateNetwork } from "../../src/core/inference/generated.fixture.ts";
import { placeNodes, simulateCases } from "../../src/index.ts";
import { openPage } from "../editor/measure.ts";
import { withSite } from "../editor/site.ts";
import { formatMeasurement, printHeader, printRow, type Section } from "../section.ts";
import { FEATURES, type Subject } from "./feature-table.ts";

const SIZES = [30, 1000, 10_000];

/** Three states a node, two parents among the six before it, and ten findings spread along the network. */
function createSubject(size: number, directory: string): Subject {
  const random = createSeededRandom(2027);
  const getParents = (node: number) =>
    [0, 1].map(() => node - 1 - Math.floor(6 * random())).filter((parent) => parent >= 0);
  const plain = generateNetwork(size, 3, getParents, () => createRandomRow(3, random));
  const findings = Array.from(
    { length: 10 },
    (_, i) => ({ node: `n${((i + 1) * size) / 10 - 1}`, kind: "observed", state: "s1" }) as const,
  );
  const cases = simulateCases(plain, { count: 50, missing: 0.2 });
  const casesFile = join(directory, "cases.csv");
  writeFileSync(casesFile, [...writeCasesCsv(plain, cases)].join(""));
  const network = { ...plain, findings };
  return {
    network: placeNodes(network),
    text: writeNative(network),
    target: plain.nodes[size / 2 - 2],
    cases,
    casesFile,
  };
}

function measureTime(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** When the page was last busy, once no worker is running and nothing has changed for a while. */
async function waitUntilIdle(page: Page): Promise<number> {
  for (;;) {
    await page.waitForTimeout(400);
    const { pending, lastBusy, now } = await page.evaluate(() => ({ ...probes, now: performance.now() }));
    if (pending === 0 && now - lastBusy > 400) return lastBusy;
  }
}

/** Each feature once through each interface, on generated networks that nothing was tuned on. */
export const runFeaturesSection: Section = ({ only, capSeconds }) =>
  withSite(async (browser, address, directory) => {
    await build({ mode: "command", logLevel: "error", build: { outDir: join(directory, "cli") } });
    writeFileSync(join(directory, "package.json"), '{ "type": "module" }');
    const sizes = only?.map(Number) ?? SIZES;
    const rows = FEATURES.map(({ name }) => [name]);
    for (const size of sizes) {
      const subject = createSubject(size, directory);
      writeFileSync(join(directory, "network.json"), writeNative(subject.network));
      const page = await openPage(browser, address);
      page.setDefaultTimeout(1000 * capSeconds);
      for (const [row, feature] of FEATURES.entries()) {
        const inLibrary = formatMeasurement(measureTime(() => feature.library(subject)));
        const [verb, ...words] = feature.command?.(subject) ?? [];
        const runCommand = () => {
          const { status, stderr } = spawnSync(
            process.execPath,
            ["cli/bayesboard.js", verb, "network.json", ...words],
            { cwd: directory, maxBuffer: 2 ** 30 },
          );
          if (status !== 0) throw new Error(`${feature.name}: ${stderr}`);
        };
        const inCommand = verb ? formatMeasurement(measureTime(runCommand)) : "–";

        const act = await feature.editor(page, subject);
        await waitUntilIdle(page);
        const start = await page.evaluate(() => performance.now());
        await act();
        rows[row].push(`${inLibrary} / ${inCommand} / ${formatMeasurement((await waitUntilIdle(page)) - start)}`);
      }
      await page.close();
    }
    printHeader(["Library / command / editor (ms)", ...sizes.map((size) => `${size.toLocaleString("en")} nodes`)]);
    for (const row of rows) printRow(row);
  });
