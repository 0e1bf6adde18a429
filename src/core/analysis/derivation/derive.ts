import type { LogFactor } from "../../factor/log-factor.ts";
import type { Plan } from "../../inference/textbook/cluster-tree.ts";
import { type IndexedQuery, solveQuery } from "../../inference/textbook/solve.ts";
import { getNode, type Network, type NodeId } from "../../network/network.ts";
import type { DerivationOutcome, Step } from "../../query/derivation/derivation.ts";
import type { ExactMethod, Query } from "../../query/query.ts";
import { formatList } from "../../text/list-format.ts";
import { createChainRuleSteps } from "./chain-steps.ts";
import { createClusteringSteps } from "./clustering-steps.ts";
import { createEliminationSteps } from "./elimination-steps.ts";
import { createEnumerationSteps } from "./enumeration-steps.ts";
import { createFocusHighlights } from "./highlights.ts";
import { formatEventTex, formatVariableTex, isProposition } from "./notation.ts";
import { createPolytreeSteps } from "./polytree-steps.ts";
import { createFindingSteps } from "./preparation.ts";
import { createParagraph, Symbols } from "./symbols.ts";
import { type Run, Trace } from "./trace.ts";

function createRunSteps(run: Run, method: ExactMethod): Step[] {
  switch (method) {
    case "enumeration":
      return createEnumerationSteps(run);
    case "polytree":
      return createPolytreeSteps(run);
    case "elimination":
      return createEliminationSteps(run, run.plan as Plan);
    case "clustering":
      return createClusteringSteps(run, run.plan as Plan);
  }
}

/** The only step of a query whose answer (0 or 1) follows from the findings. */
function createTrivialAnswerStep(symbols: Symbols, { freeTargets, events }: IndexedQuery): Step {
  const { known, network } = symbols.model;
  const contradicted = [...events].find(([variable, state]) => (known.get(variable) ?? state) !== state)?.[0];
  const all = [...events.keys(), ...freeTargets];
  const stated = (contradicted === undefined ? all : [contradicted]).map(
    (variable) => `${symbols.getLabel(variable)} is ${network.nodes[variable].states[known.get(variable) ?? 0].name}`,
  );
  const conclusion =
    contradicted !== undefined
      ? ", so what is asked has probability 0."
      : freeTargets.length > 0
        ? ", so that has probability 1 and anything else 0."
        : ", so the probability is 1.";
  return {
    title: "Nothing to work out",
    blocks: [createParagraph(`It is certain that ${formatList(stated)}${conclusion}`)],
    marks: createFocusHighlights(symbols, all),
  };
}

/** Explains the bold notation at the first step that writes a Boolean node in bold. */
function addBoldNotationNote(network: Network, steps: readonly Step[]): readonly Step[] {
  for (const [index, step] of steps.entries()) {
    const written = JSON.stringify(step.blocks);
    const nodes = (step.marks?.nodes ?? []).map(({ node }) => getNode(network, node));
    const node = nodes.find(
      (each) => isProposition(each) && written.includes(JSON.stringify(formatVariableTex(each)).slice(1, -1)),
    );
    if (!node) continue;
    const [first, second] = [0, 1].map((state) => ({ tex: formatEventTex(network, node, state) }));
    const note = createParagraph(
      "A bold name stands for each state in turn: ",
      { tex: formatVariableTex(node) },
      " for ",
      first,
      " and then ",
      second,
      ".",
    );
    return steps.with(index, { ...step, blocks: [...step.blocks, note] });
  }
  return steps;
}

function createSteps(
  query: Query,
  method: ExactMethod,
  indexedQuery: IndexedQuery,
  runs: readonly Run[],
  answer: LogFactor,
): readonly Step[] {
  const symbols: Symbols = new Symbols(indexedQuery.prunedQuery, () => (states) => symbols.formatQuery(states));
  if (runs.length === 0) return [createTrivialAnswerStep(symbols, indexedQuery)];
  const steps = indexedQuery.isChained
    ? createChainRuleSteps(symbols, runs, answer, (run) => createRunSteps(run, method))
    : createRunSteps(runs[0], method);
  return addBoldNotationNote(symbols.model.network, [...createFindingSteps(symbols, query), ...steps]);
}

/** The answer to a query by one method, with the steps of the computation that gave it. */
export function deriveAnswer(
  network: Network,
  query: Query,
  method: ExactMethod,
  { order }: { readonly order?: readonly NodeId[] } = {},
): DerivationOutcome {
  const trace = new Trace();
  const outcome = solveQuery(network, query, method, { order, recorder: trace });
  if (outcome.status !== "solved" || !trace.result) return outcome;
  return { ...outcome, steps: createSteps(query, method, trace.result.indexedQuery, trace.runs, trace.result.answer) };
}
