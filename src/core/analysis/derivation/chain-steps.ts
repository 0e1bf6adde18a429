import type { Assignment, LogFactor } from "../../factor/log-factor.ts";
import { getChainRuleOrder } from "../../inference/textbook/chain-rule.ts";
import type { Step } from "../../query/derivation/derivation.ts";
import { formatCountWithNoun } from "../../text/list-format.ts";
import { createAnswerBlock, createEquationBlock } from "./arithmetic.ts";
import { createFocusHighlights } from "./highlights.ts";
import { BREAKABLE_SPACE, formatFunctionTex, formatLogNumberTex } from "./notation.ts";
import { createParagraph, formatTruncatedList, type Symbols } from "./symbols.ts";
import type { Run } from "./trace.ts";

const MAX_PARTS = 4;

/** Chain-rule steps for several targets. `createRunSteps` explains each factor, and `joint` is their product. */
export function createChainRuleSteps(
  symbols: Symbols,
  runs: readonly Run[],
  joint: LogFactor,
  createRunSteps: (run: Run) => Step[],
): Step[] {
  const { prunedQuery } = symbols;
  const order = getChainRuleOrder(prunedQuery);
  const marks = createFocusHighlights(symbols, order);
  const formatFactor = (index: number) =>
    formatFunctionTex(
      "P",
      [symbols.formatTerm(order[index], prunedQuery.events)],
      [...symbols.formatTerms(order.slice(0, index), prunedQuery.events), ...symbols.formatFindings()],
    );
  const formula = {
    left: symbols.formatQuery(),
    right: formatTruncatedList([...order.keys()], formatFactor, "\\cdots", 6).join(BREAKABLE_SPACE),
  };
  const shown = runs.length > MAX_PARTS ? `, of which the first ${MAX_PARTS} are shown` : "";
  const opening = [
    createParagraph(
      `Take the nodes one at a time, each given those before it. That makes ${formatCountWithNoun(runs.length, "part", "parts")}${shown}.`,
    ),
    createEquationBlock([formula]),
    ...symbols.createGlossary(),
  ];
  const parts = runs
    .slice(0, MAX_PARTS)
    .flatMap((run, index) =>
      createRunSteps(run).map((step) => ({ ...step, title: `Part ${index + 1}: ${step.title}` })),
    );

  // A row has no runs after the first that gave it probability 0.
  const formatProduct = (row: Assignment) => {
    const isOfRow = ({ prunedQuery: { model } }: Run) =>
      order.every((target) => (model.known.get(target) ?? row.get(target)) === row.get(target));
    return formatTruncatedList(
      runs.filter(isOfRow),
      ({ posterior }) => formatLogNumberTex(symbols.getLog(posterior, row)),
      "\\cdots",
    ).join(" \\times ");
  };
  return [
    { title: "The chain rule", blocks: opening, marks },
    ...parts,
    { title: "Multiply the parts", blocks: [createAnswerBlock(symbols, joint, formatProduct)], marks },
  ];
}
