import { isModelFactor } from "../../compiler/conditioned-model.ts";
import type { Scope } from "../../factor/factor.ts";
import type { Assignment } from "../../factor/log-factor.ts";
import type { Calculation, Division } from "../../inference/textbook/factor-algebra.ts";
import type { Block, EquationLine, Prose, Step } from "../../query/derivation/derivation.ts";
import {
  countTerms,
  createArithmeticRows,
  createEquationBlock,
  createQuotientBlock,
  createResultLine,
  createTruncatedSum,
  formatAddends,
  formatSubstitutedRow,
  listConfigurations,
} from "./arithmetic.ts";
import { type FactorSemantics, interpretProduct } from "./factor-semantics.ts";
import { createFactorHighlights, createFocusHighlights } from "./highlights.ts";
import { BREAKABLE_SPACE, formatRatioTex, formatSumTex } from "./notation.ts";
import { createRelevanceSteps } from "./preparation.ts";
import { createParagraph, NO_STATES, Symbols, TILDE_NOTE } from "./symbols.ts";
import { getLastDivision, type Run } from "./trace.ts";

const MAX_INDEPENDENCES = 4;
/** A sum with at most this many factors is written term by term instead of with a sigma. */
const MAX_EXPANDED_FACTORS = 6;

/** The conditional independences that reduce the chain rule, in topological order, to a product of CPTs. */
function describeIndependences(
  symbols: Symbols,
  { inputs }: Calculation,
  { given, isProbability }: FactorSemantics,
): Prose {
  const { families, intervened, cardinalities } = symbols.model;
  const earlier = isProbability ? given.filter((variable) => !intervened.has(variable)) : [];
  const statements: string[] = [];
  for (const { variable } of inputs
    .filter(isModelFactor)
    .filter(({ kind }) => kind === "node")
    .reverse()) {
    const parents = families[variable].parents.filter((parent) => cardinalities[parent] > 1);
    const others = earlier.filter((each) => !parents.includes(each));
    const condition = parents.length > 0 ? ` given ${symbols.formatLabels(parents)}` : "";
    if (others.length > 0)
      statements.push(`${symbols.getLabel(variable)} is independent of ${symbols.formatLabels(others)}${condition}`);
    if (statements.length > MAX_INDEPENDENCES)
      return ["since each node, given its parents, is independent of the nodes that are not below it"];
    earlier.push(variable);
  }
  return [statements.length > 0 ? `since ${statements.join("; ")}` : "by the product rule"];
}

/** A sum over `summed` whose terms have `factors` factors each. */
function formatExpandedSum(
  symbols: Symbols,
  summed: Scope,
  states: Assignment,
  factors: number,
  body: (term: Assignment) => string,
): string {
  if (countTerms(symbols, { summed }) * factors > MAX_EXPANDED_FACTORS) return symbols.formatSum(summed, body(states));
  return formatSumTex(listConfigurations(symbols, summed, states).map(body));
}

/** Equations from `left` through the sum over hidden variables and the product of CPTs to the numeric result. */
function createSumBlocks(
  symbols: Symbols,
  sum: Calculation,
  semantics: FactorSemantics,
  left: string,
  states: Assignment,
): Block[] {
  const { inputs, summed, output } = sum;
  const factors = output.scope.length === 0 ? inputs.length : Number.POSITIVE_INFINITY;
  const formatHiddenSum = (body: (term: Assignment) => string) =>
    formatExpandedSum(symbols, summed, states, factors, body);
  const lines: EquationLine[] = [];
  if (summed.length > 0 && semantics.isProbability) {
    const joint = { ...semantics, variables: [...semantics.variables, ...summed] };
    lines.push({
      right: formatHiddenSum((term) => symbols.formatProbability(joint, term)),
      reason: [`adding up over the states of ${symbols.formatLabels(summed)}`],
    });
  }
  const product = formatHiddenSum((term) => symbols.formatProduct(inputs, term));
  if (product !== left) lines.push({ right: product, reason: describeIndependences(symbols, sum, semantics) });
  if (output.scope.length === 0)
    lines.push(createResultLine(undefined, formatSubstitutedRow(symbols, sum, states), output.values[0]));
  return [
    ...(lines.length > 0 ? [createEquationBlock(lines.with(0, { ...lines[0], left }))] : []),
    ...(output.scope.length > 0 ? createArithmeticRows(symbols, sum, states) : []),
    ...createTruncatedSum(symbols, sum, states),
  ];
}

/** P(findings | targets) P(targets). */
function formatNumerator(symbols: Symbols, joint: FactorSemantics, states: Assignment): string {
  if (!joint.isProbability) return symbols.formatProbability(joint, states);
  const likelihood = symbols.formatProbability({ ...joint, variables: [], conditions: joint.variables }, states);
  return likelihood + BREAKABLE_SPACE + symbols.formatProbability({ ...joint, findings: [] }, states);
}

function createBayesSteps(
  symbols: Symbols,
  [numeratorSum, denominatorSum]: readonly Calculation[],
  joint: FactorSemantics,
  division: Division,
): Step[] {
  const { targets, events, factors } = symbols.prunedQuery;
  const evidence = { ...joint, variables: [] };
  const numerator = formatNumerator(symbols, joint, events);
  const denominator = symbols.formatProbability(evidence, NO_STATES);
  const freeTargets = numeratorSum.output.scope;
  const createTotalBlocks = () => [
    createEquationBlock([
      {
        left: denominator,
        right: formatExpandedSum(symbols, freeTargets, NO_STATES, 2, (row) =>
          symbols.formatName(numeratorSum.output, row),
        ),
        reason: [`adding up the numerators over the states of ${symbols.formatLabels(freeTargets)}`],
      },
      createResultLine(undefined, formatAddends(numeratorSum.output), division.logTotal),
    ]),
  ];
  const statement = [
    createEquationBlock([{ left: symbols.formatQuery(), right: formatRatioTex(numerator, denominator) }]),
    ...symbols.createGlossary(),
    ...symbols.createGlossary(joint.findings, "e^{-}"),
    ...symbols.createGlossary(joint.given, "e^{+}"),
    ...(joint.isProbability ? [] : [TILDE_NOTE]),
  ];
  const numeratorBlocks = createSumBlocks(symbols, numeratorSum, joint, numerator, events);
  const denominatorBlocks = denominatorSum
    ? createSumBlocks(symbols, denominatorSum, evidence, denominator, NO_STATES)
    : createTotalBlocks();
  return [
    {
      title: "Bayes' theorem",
      blocks: statement,
      marks: createFocusHighlights(symbols, targets, [...joint.findings, ...joint.given]),
    },
    { title: "The numerator", blocks: numeratorBlocks, marks: createFactorHighlights(symbols, factors) },
    {
      title: "The denominator",
      blocks: denominatorBlocks,
      marks: createFactorHighlights(symbols, (denominatorSum ?? numeratorSum).inputs.filter(isModelFactor)),
    },
    {
      title: "Divide",
      blocks: [createQuotientBlock(symbols, division)],
      marks: createFocusHighlights(symbols, targets),
    },
  ];
}

export function createEnumerationSteps(run: Run): Step[] {
  const { prunedQuery, calculations } = run;
  const { model, targets, events, factors } = prunedQuery;
  const [numeratorSum] = calculations;
  const division = getLastDivision(run);
  const joint = interpretProduct(model, targets, factors);
  const symbols: Symbols = new Symbols(
    prunedQuery,
    () => (states) => (division ? formatNumerator(symbols, joint, states) : symbols.formatQuery(states)),
  );
  const isLookUp = factors.length === 1;
  const createDirectStep = (): Step => ({
    title: isLookUp ? "Read the table" : numeratorSum.summed.length > 0 ? "Add up the cases" : "Multiply",
    blocks: [
      ...(isLookUp ? [createParagraph(`The answer stands in the table of ${symbols.formatLabels(targets)}.`)] : []),
      ...createSumBlocks(symbols, numeratorSum, joint, symbols.formatQuery(), events),
      ...symbols.createGlossary(),
      ...(numeratorSum.summed.length > 0 ? symbols.createGlossary(joint.given, "e^{+}") : []),
    ],
    marks: createFactorHighlights(symbols, factors),
  });
  const steps = division ? createBayesSteps(symbols, calculations, joint, division) : [createDirectStep()];
  return [...createRelevanceSteps(symbols), ...steps];
}
