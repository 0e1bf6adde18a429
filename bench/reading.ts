import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseNetwork } from "../src/index.ts";
import { createPyagrumCommand, runProcess } from "./processes.ts";
import {
  computeMedian,
  formatMeasurement,
  loadNetworkTexts,
  printHeader,
  printRow,
  printTarget,
  type Section,
} from "./section.ts";

const LARGE_BYTES = 400_000;
const ROUNDS = 7;

/** From a large BIF file on disk to a checked network, alternately with pyAgrum. */
export const runReadingSection: Section = (options) => {
  const texts = [...loadNetworkTexts(options)].filter(([, text]) => text.length >= LARGE_BYTES);
  const directory = mkdtempSync(join(tmpdir(), "bayesboard-bench-"));
  const ratios: number[] = [];
  printHeader(["File (times in ms)", "MB", "Reading", "pyAgrum", "Ratio"]);
  try {
    for (const [name, text] of texts) {
      const file = join(directory, `${name}.bif`);
      writeFileSync(file, text);
      const rounds = Array.from({ length: ROUNDS }, () => {
        const start = performance.now();
        parseNetwork(readFileSync(file, "utf8"), file);
        return [
          performance.now() - start,
          Number(runProcess<number>(createPyagrumCommand("read", file), options.capSeconds)),
        ];
      });
      const [ours, theirs] = [0, 1].map((side) => computeMedian(rounds.map((round) => round[side])));
      ratios.push(theirs / ours);
      printRow([
        name,
        (text.length / 1e6).toFixed(1),
        formatMeasurement(ours),
        formatMeasurement(theirs),
        formatMeasurement(theirs / ours),
      ]);
    }
  } finally {
    rmSync(directory, { recursive: true });
  }
  console.log();
  const worst = Math.min(...ratios);
  if (ratios.length > 0)
    printTarget("reading at least 2 times pyAgrum, worst file", worst >= 2, formatMeasurement(worst));
};
