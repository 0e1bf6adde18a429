import type { Calculation } from "../../inference/textbook/factor-algebra.ts";
import type { Block, Step } from "../../query/derivation/derivation.ts";
import {
  createAnswerBlock,
  createCollapsedArithmetic,
  createEquationBlock,
  createFormulaLine,
  createQuotientBlock,
  createResultLine,
  createTableBlock,
  formatAddends,
} from "./arithmetic.ts";
import { createFocusHighlights } from "./highlights.ts";
import { createParagraph, NO_STATES, type Symbols } from "./symbols.ts";
import { getLastDivision, type Run } from "./trace.ts";

// Steps shared by elimination and clustering.

/** The formula, values and arithmetic of a computed factor. */
export function createFactorBlocks(symbols: Symbols, calculation: Calculation): Block[] {
  return [
    createEquationBlock([createFormulaLine(symbols, calculation)]),
    createTableBlock(symbols, calculation.output, NO_STATES, symbols.prunedQuery.events),
    ...createCollapsedArithmetic(symbols, calculation),
  ];
}

/** The final step: normalises the factor over the targets, if necessary. */
export function createAnswerStep(symbols: Symbols, run: Run): Step {
  const division = getLastDivision(run);
  const marks = createFocusHighlights(symbols, run.prunedQuery.targets);
  const glossary = symbols.createGlossary();
  if (!division) {
    const answer = createAnswerBlock(symbols, run.posterior, (row) => symbols.formatName(run.posterior, row));
    return {
      title: "Read the answer",
      blocks: [createParagraph("This table adds up to 1 already."), answer, ...glossary],
      marks,
    };
  }
  const total = createResultLine("\\text{total}", formatAddends(division.input), division.logTotal);
  return {
    title: "Normalise",
    blocks: [
      createParagraph("Divide by the total, so that the table adds up to 1."),
      createEquationBlock([total]),
      createQuotientBlock(symbols, division),
      ...glossary,
    ],
    marks,
  };
}
