import { describeMethod, describeUnscored, formatScoreRows } from "../core/analysis/score-text.ts";
import { crossValidate } from "../core/learning/evaluation/test-predictions.ts";
import { nodeNamed } from "../core/network/names.ts";
import { formatCountWithNoun } from "../core/text/list-format.ts";
import { loadCases } from "./case-options.ts";
import { alignColumns } from "./columns.ts";
import { readNetwork } from "./files.ts";
import { readRepeatedOption } from "./finding-options.ts";
import type { FitOptions } from "./learn.ts";
import { printLines, printWarnings } from "./terminal.ts";

export interface ValidateCommandOptions extends FitOptions {
  readonly target: string;
  readonly folds?: number;
  readonly withhold?: readonly string[];
}

export async function runValidateCommand(file: string, path: string, options: ValidateCommandOptions): Promise<void> {
  const { priorWeight, seed, iterations: maxIterations, folds } = options;
  const network = await readNetwork(file);
  const getNodeId = (name: string) => nodeNamed(network, name).id;
  const [target] = readRepeatedOption("--target", [options.target], getNodeId);
  const keep = readRepeatedOption("--keep", options.keep, getNodeId);
  const withheld = readRepeatedOption("--withhold", options.withhold, getNodeId);
  const { sheet, cases } = await loadCases(path, network, options);
  const result = crossValidate(network, cases, target, {
    priorWeight,
    seed,
    maxIterations,
    keep,
    withheld,
    sheet,
    foldCount: folds,
  });
  const { errorRate, logLoss, brier, weight, foldCount, baseline, confusion, unscored } = result;
  printWarnings([...result.remarks, ...describeUnscored(result)]);
  printLines(
    options.json
      ? [JSON.stringify({ errorRate, logLoss, brier, cases: weight, folds: foldCount, baseline, confusion, unscored })]
      : [
          `${describeMethod(result)} Scored ${formatCountWithNoun(weight, "case", "cases")}.`,
          "",
          ...alignColumns([["", "Network", "Base rate alone"], ...formatScoreRows(result)]),
        ],
  );
}
