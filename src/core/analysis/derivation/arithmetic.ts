import { countConfigurations, type Scope } from "../../factor/factor.ts";
import { type Assignment, getAssignmentAt, getFlatIndex, type LogFactor } from "../../factor/log-factor.ts";
import type { Calculation, Division } from "../../inference/textbook/factor-algebra.ts";
import type { Block, EquationLine, TableBlock, TableCell } from "../../query/derivation/derivation.ts";
import { formatCountWithNoun } from "../../text/list-format.ts";
import { expRounded, formatDigitsTex, formatLogNumberTex, formatSumTex, isInDoubleRange } from "./notation.ts";
import { createParagraph, formatTruncatedList, NO_STATES, type Symbols } from "./symbols.ts";

/** Display limits. Longer output becomes a table, a collapsed block or a count. */
const MAX_LINES = 6;
const MAX_NUMBERS = 32;
const MAX_OPEN_ROWS = 12;
const MAX_ROWS = 32;

type Sum = Pick<Calculation, "inputs" | "summed" | "output">;

/** The first `maxCount` configurations of `scope`, each merged with `states`. */
export function listConfigurations(
  { model: { cardinalities } }: Symbols,
  scope: Scope,
  states = NO_STATES,
  maxCount = MAX_ROWS,
): Assignment[] {
  const length = Math.min(countConfigurations(cardinalities, scope), maxCount);
  return Array.from({ length }, (_, row) => new Map([...states, ...getAssignmentAt(cardinalities, scope, row)]));
}

/** `left = expression = result`. */
export function createResultLine(left: string | undefined, expression: string | undefined, log: number): EquationLine {
  const result = formatLogNumberTex(log);
  return {
    left,
    right: expression === undefined || expression === result ? result : `${expression} = ${result}`,
    value: Math.exp(log),
  };
}

export function createEquationBlock(lines: readonly EquationLine[]): Block {
  return { type: "equations", lines };
}

function createNumberCell(log: number): TableCell {
  return isInDoubleRange(log) ? expRounded(log) : { tex: formatLogNumberTex(log) };
}

function createStateCells({ model }: Symbols, scope: Scope, states: Assignment): string[] {
  return scope.map((variable) => model.network.nodes[variable].states[states.get(variable) ?? 0].name);
}

/** A table with one column per variable of `scope` and a value column. Collapsed above `MAX_OPEN_ROWS` rows. */
function createListing(
  symbols: Symbols,
  scope: Scope,
  caption: string,
  heading: string,
  createCell: (row: Assignment) => TableCell,
  marked?: number,
): Block {
  const count = countConfigurations(symbols.model.cardinalities, scope);
  const rows = listConfigurations(symbols, scope).map((row) => [
    ...createStateCells(symbols, scope, row),
    createCell(row),
  ]);
  const factor: TableBlock = {
    type: "table",
    caption: [{ tex: caption }],
    head: [...scope.map((variable) => symbols.getLabel(variable)), heading],
    rows,
    ...(count > rows.length && { omittedRows: count - rows.length }),
    ...(marked !== undefined && marked < rows.length && { markedRows: [marked] }),
  };
  return count > MAX_OPEN_ROWS
    ? { type: "fold", summary: `A table of ${formatCountWithNoun(count, "row", "rows")}`, blocks: [factor] }
    : factor;
}

/** `states` are already substituted into `factor`. The row for `marked` is highlighted if it assigns the full scope. */
export function createTableBlock(symbols: Symbols, factor: LogFactor, states = NO_STATES, marked = NO_STATES): Block {
  const createCell = (row: Assignment) => {
    const all = new Map([...states, ...row]);
    const typed = symbols.getTypedCell(factor, all);
    return typed?.includes("/") ? { tex: formatDigitsTex(typed) } : createNumberCell(symbols.getLog(factor, all));
  };
  const isMarked = factor.scope.length > 0 && factor.scope.every((variable) => marked.has(variable));
  const index = isMarked
    ? getFlatIndex(symbols.model.cardinalities, factor.scope, (variable) => marked.get(variable))
    : undefined;
  return createListing(symbols, factor.scope, symbols.formatName(factor, states), "Value", createCell, index);
}

export function countTerms({ model }: Symbols, { summed }: Pick<Sum, "summed">): number {
  return countConfigurations(model.cardinalities, summed);
}

function isWritable(symbols: Symbols, sum: Sum): boolean {
  return countTerms(symbols, sum) * sum.inputs.length <= MAX_NUMBERS;
}

/** One row of `sum` with its values substituted; undefined if there are more than `MAX_NUMBERS`. */
export function formatSubstitutedRow(symbols: Symbols, sum: Sum, row: Assignment): string | undefined {
  if (!isWritable(symbols, sum)) return undefined;
  const product = (term: Assignment) =>
    sum.inputs.map((input) => symbols.formatValue(input, term)).join(" \\times ") || "1";
  return formatSumTex(listConfigurations(symbols, sum.summed, row).map(product));
}

/** `output = Σ product` in symbols. */
export function createFormulaLine(symbols: Symbols, { inputs, summed, output }: Sum): EquationLine {
  return { left: symbols.formatName(output), right: symbols.formatSum(summed, symbols.formatProduct(inputs)) };
}

function createRowLines(symbols: Symbols, sum: Sum, states: Assignment): Block {
  const line = (row: Assignment) =>
    createResultLine(
      symbols.formatName(sum.output, row),
      formatSubstitutedRow(symbols, sum, row),
      symbols.getLog(sum.output, row),
    );
  return createEquationBlock(listConfigurations(symbols, sum.output.scope, states, MAX_LINES).map(line));
}

/** The arithmetic of `sum` as a collapsed block. */
export function createCollapsedArithmetic(symbols: Symbols, sum: Sum, states = NO_STATES): Block[] {
  if (!isWritable(symbols, sum) || countTerms(symbols, sum) * sum.inputs.length < 2) return [];
  const summary =
    sum.output.values.length > MAX_LINES ? `The arithmetic of the first ${MAX_LINES} rows` : "The arithmetic";
  return [{ type: "fold", summary, blocks: [createRowLines(symbols, sum, states)] }];
}

/** A line of arithmetic for each row of a sum, or its table if there are many. */
export function createArithmeticRows(symbols: Symbols, sum: Sum, states = NO_STATES): Block[] {
  if (sum.output.values.length <= MAX_LINES) return [createRowLines(symbols, sum, states)];
  return [createTableBlock(symbols, sum.output, states), ...createCollapsedArithmetic(symbols, sum, states)];
}

/** For a sum too long to write out: its size, and the first terms of its first row. */
export function createTruncatedSum(symbols: Symbols, sum: Sum, states: Assignment): Block[] {
  if (isWritable(symbols, sum)) return [];
  const [first] = listConfigurations(symbols, sum.output.scope, states, 1);
  const count = countTerms(symbols, sum);
  const lines = listConfigurations(symbols, sum.summed, first, MAX_LINES).map((term) => {
    const log = sum.inputs.reduce((total, input) => total + symbols.getLog(input, term), 0);
    const numbers = formatTruncatedList(
      sum.inputs,
      (input) => symbols.formatValue(input, term),
      "\\cdots",
      MAX_NUMBERS,
    );
    const states = symbols.formatTerms(sum.summed, term).map((tex, i) => [i > 0 ? ", " : "for ", { tex }]);
    return {
      ...createResultLine(undefined, numbers.join(" \\times "), log),
      left: "\\text{term}",
      reason: states.flat(),
    };
  });
  const size = `${sum.output.values.length > 1 ? "Each" : "The"} sum has ${formatCountWithNoun(count, "term", "terms")} of ${formatCountWithNoun(sum.inputs.length, "factor", "factors")}.`;
  const summary = count > lines.length ? `The first ${lines.length} terms` : "The terms";
  return [createParagraph(size), { type: "fold", summary, blocks: [createEquationBlock(lines)] }];
}

/** The entries of a table with plus signs between. */
export function formatAddends(factor: LogFactor): string {
  return formatTruncatedList([...factor.values], formatLogNumberTex, "\\cdots", MAX_LINES * 2).join(" + ");
}

/** One line per queried row of `posterior`, with the intermediate `expression` of that row. */
export function createAnswerBlock(
  symbols: Symbols,
  posterior: LogFactor,
  expression: (row: Assignment) => string | undefined,
): Block {
  const { events } = symbols.prunedQuery;
  const freeTargets = posterior.scope.filter((variable) => !events.has(variable));
  if (countConfigurations(symbols.model.cardinalities, freeTargets) > MAX_LINES) {
    return createListing(symbols, freeTargets, symbols.formatQuery(), "Probability", (row) =>
      createNumberCell(symbols.getLog(posterior, new Map([...events, ...row]))),
    );
  }
  return createEquationBlock(
    listConfigurations(symbols, freeTargets, events).map((row) =>
      createResultLine(symbols.formatQuery(row), expression(row), symbols.getLog(posterior, row)),
    ),
  );
}

export function createQuotientBlock(symbols: Symbols, { input, logTotal, output }: Division): Block {
  return createAnswerBlock(
    symbols,
    output,
    (row) => `\\frac{${formatLogNumberTex(symbols.getLog(input, row))}}{${formatLogNumberTex(logTotal)}}`,
  );
}

export function formatScaledTerm(symbols: Symbols, { input, logTotal }: Division, row: Assignment): string {
  return `${formatLogNumberTex(-logTotal)} \\times ${formatLogNumberTex(symbols.getLog(input, row))}`;
}

export function createScaledRows(symbols: Symbols, division: Division): Block[] {
  const { output } = division;
  if (output.values.length > MAX_LINES) return [createTableBlock(symbols, output)];
  const line = (row: Assignment) =>
    createResultLine(
      symbols.formatName(output, row),
      formatScaledTerm(symbols, division, row),
      symbols.getLog(output, row),
    );
  return [createEquationBlock(listConfigurations(symbols, output.scope).map(line))];
}

/** K = 1 / (a + b + …). */
export function createNormalisationLines({ input, logTotal }: Division): EquationLine[] {
  return [createResultLine("1/K", formatAddends(input), logTotal), createResultLine("K", undefined, -logTotal)];
}
