import { isModelFactor } from "../../compiler/conditioned-model.ts";
import { countConfigurations } from "../../factor/factor.ts";
import { estimateCollectCost, estimateEnumerationCost } from "../../inference/textbook/budget.ts";
import type { Plan } from "../../inference/textbook/cluster-tree.ts";
import { getEliminationOrder } from "../../inference/textbook/elimination.ts";
import type { Calculation } from "../../inference/textbook/factor-algebra.ts";
import type { Block, Step, TableCell } from "../../query/derivation/derivation.ts";
import { formatCount, formatCountWithNoun } from "../../text/list-format.ts";
import { createTableBlock } from "./arithmetic.ts";
import { createAnswerStep, createFactorBlocks } from "./collection-steps.ts";
import { createFactorHighlights, createFocusHighlights, createTruncatedSteps } from "./highlights.ts";
import { formatFunctionTex } from "./notation.ts";
import { createRelevanceSteps, formatProductFormula } from "./preparation.ts";
import { createParagraph, Symbols } from "./symbols.ts";
import { getLastDivision, type Run } from "./trace.ts";

const MAX_BUCKETS = 24;
const MAX_INPUT_TABLES = 4;

function createBucketsStep(symbols: Symbols, plan: Plan): Step {
  const { clusters } = plan;
  const order = getEliminationOrder(plan);
  const rows = clusters
    .slice(0, MAX_BUCKETS)
    .map(({ variables, factors, parent }): TableCell[] => [
      parent < 0 ? "The rest" : symbols.getLabel(variables[0]),
      factors.length > 0 ? { tex: symbols.formatProduct(factors) } : "empty so far",
    ]);
  const filling: Block[] = [
    createParagraph(
      "Each node to be summed out has a bucket. A table goes into the first bucket whose node it mentions.",
    ),
    { type: "table", head: ["Bucket", "Tables"], rows, omittedRows: clusters.length - rows.length },
  ];
  return {
    title: order.length > 0 ? "Fill the buckets" : "Write the product",
    blocks: [
      ...formatProductFormula(symbols, order),
      ...(order.length > 0 ? filling : [createParagraph("No node has to be summed out, so no bucket is needed.")]),
    ],
    marks: createFactorHighlights(symbols, symbols.prunedQuery.factors),
  };
}

function createBucketStep(symbols: Symbols, { clusters }: Plan, calculation: Calculation): Step {
  const { variables, parent } = clusters[calculation.at];
  const sources = calculation.inputs.filter(isModelFactor);
  const summary =
    sources.length > MAX_INPUT_TABLES
      ? `The first ${MAX_INPUT_TABLES} tables from the network`
      : "The tables from the network";
  const inputs = sources.slice(0, MAX_INPUT_TABLES).map((factor) => createTableBlock(symbols, factor));
  const blocks: Block[] = [
    ...createFactorBlocks(symbols, calculation),
    ...(inputs.length > 0 ? [{ type: "fold", summary, blocks: inputs } as const] : []),
  ];
  if (parent < 0) {
    const sentence = `What is left mentions only ${symbols.formatLabels(variables)}.`;
    return {
      title: "Multiply the rest",
      blocks: [createParagraph(sentence), ...blocks],
      marks: createFocusHighlights(symbols, variables),
    };
  }
  const node = symbols.getLabel(variables[0]);
  const action =
    calculation.inputs.length > 1
      ? `Multiply what is in the bucket and sum out ${node}.`
      : `Sum ${node} out of the bucket's one table.`;
  const destination =
    clusters[parent].parent < 0
      ? "joins the rest"
      : `goes into the bucket of ${symbols.getLabel(clusters[parent].variables[0])}`;
  return {
    title: `Bucket of ${node}`,
    blocks: [createParagraph(`${action} The new table ${destination}.`), ...blocks],
    marks: createFocusHighlights(symbols, [variables[0]], variables),
  };
}

function createCostStep(symbols: Symbols, run: Run, { clusters, best }: Plan): Step {
  const { cardinalities } = symbols.model;
  const normalising = 2 * (getLastDivision(run)?.input.values.length ?? 0.5) - 1;
  const estimateCost = (buckets: typeof clusters) => {
    const { operations, largestTable } = estimateCollectCost(cardinalities, buckets);
    return { operations: operations + normalising, largestTable };
  };
  const [cost, bestCost] = [estimateCost(clusters), estimateCost(best ?? clusters)];
  const enumeration = estimateEnumerationCost(run.prunedQuery).operations;
  const rows = [
    [best ? "Your order" : "This order", formatCount(cost.operations), formatCount(cost.largestTable)],
    ...(best ? [["Best order found", formatCount(bestCost.operations), formatCount(bestCost.largestTable)]] : []),
    ["Enumeration", formatCount(enumeration), "–"],
  ];
  const extra = cost.operations - bestCost.operations;
  const againstBest =
    extra > 0
      ? `Your order takes ${formatCountWithNoun(extra, "more operation", "more operations")} than the best found. `
      : `Your order is ${extra < 0 ? "better than" : "as good as"} the best found. `;
  const againstEnumeration =
    enumeration > cost.operations
      ? `Working out each partial sum only once saves ${formatCountWithNoun(enumeration - cost.operations, "operation", "operations")} over enumeration.`
      : "Nothing is saved over enumeration here, as too little of the sum repeats.";
  const largestCluster = clusters.find(
    ({ variables }) => countConfigurations(cardinalities, variables) === cost.largestTable,
  );
  return {
    title: "What it cost",
    blocks: [
      { type: "table", head: ["", "Operations", "Largest table"], rows, markedRows: [0] },
      createParagraph((best ? againstBest : "") + againstEnumeration),
    ],
    marks: createFocusHighlights(symbols, largestCluster?.variables ?? []),
  };
}

export function createEliminationSteps(run: Run, plan: Plan): Step[] {
  const { calculations } = run;
  const last = calculations[calculations.length - 1];
  const numbers = new Map(calculations.map(({ output }, index) => [output, index + 1]));
  // A root bucket with one factor multiplies nothing, so its output keeps the input's name.
  const isCopy = last.inputs.length === 1;
  const symbols: Symbols = new Symbols(
    run.prunedQuery,
    (factor) => (states) =>
      isCopy && factor === last.output
        ? symbols.formatName(last.inputs[0], states)
        : formatFunctionTex(`f_{${numbers.get(factor)}}`, symbols.formatTerms(factor.scope, states)),
  );
  return [
    ...createRelevanceSteps(symbols),
    createBucketsStep(symbols, plan),
    ...createTruncatedSteps(
      symbols,
      isCopy ? calculations.slice(0, -1) : calculations,
      ["bucket", "buckets"],
      (calculation) => createBucketStep(symbols, plan, calculation),
    ),
    createAnswerStep(symbols, run),
    ...(plan.clusters.length > 1 ? [createCostStep(symbols, run, plan)] : []),
  ];
}
