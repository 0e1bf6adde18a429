import type { ModelFactor } from "../../compiler/conditioned-model.ts";
import type { Scope } from "../../factor/factor.ts";
import type { Step } from "../../query/derivation/derivation.ts";
import type { Highlights, LinkHighlight, NodeHighlight } from "../../query/derivation/highlights.ts";
import { formatCountWithNoun } from "../../text/list-format.ts";
import { createParagraph, type Symbols } from "./symbols.ts";

/** Limit per role and step, which bounds the size of a derivation. */
const MAX_MARKS = 100;
const FIRST_STEPS = 10;
const LAST_STEPS = 10;

export function createNodeHighlights(
  { model }: Symbols,
  variables: Scope,
  role: NodeHighlight["role"],
  label?: string,
): NodeHighlight[] {
  return variables.slice(0, MAX_MARKS).map((variable) => ({
    node: model.network.nodes[variable].id,
    role,
    ...(role === "shaded" && { strength: 0.5 }),
    ...(label && { label }),
  }));
}

export function createLinkHighlights(
  { model }: Symbols,
  links: readonly Scope[],
  role: LinkHighlight["role"],
): LinkHighlight[] {
  const { nodes } = model.network;
  return links.slice(0, MAX_MARKS).map(([from, to]) => ({ from: nodes[from].id, to: nodes[to].id, role }));
}

/** Highlights `focus` and shades `around`. */
export function createFocusHighlights(symbols: Symbols, focus: Scope, around: Scope = []): Highlights {
  const inFocus = new Set(focus);
  return {
    nodes: [
      ...createNodeHighlights(symbols, focus, "focus"),
      ...createNodeHighlights(
        symbols,
        around.filter((each) => !inFocus.has(each)),
        "shaded",
      ),
    ],
  };
}

/** Highlights the targets, and shades the nodes and links of the factors. */
export function createFactorHighlights(symbols: Symbols, factors: readonly ModelFactor[]): Highlights {
  const nodeVariables = factors.filter(({ kind }) => kind === "node").map(({ variable }) => variable);
  const links = nodeVariables.flatMap((child) =>
    symbols.model.families[child].parents.map((parent) => [parent, child]),
  );
  const marks = createFocusHighlights(symbols, symbols.prunedQuery.targets, [
    ...new Set([...nodeVariables, ...links.flat()]),
  ]);
  return { ...marks, links: createLinkHighlights(symbols, links, "focus") };
}

/** One step per item. A long list keeps its first and last items, separated by a step that counts the omitted ones. */
export function createTruncatedSteps<T>(
  symbols: Symbols,
  items: readonly T[],
  nouns: readonly [singular: string, plural: string],
  createStep: (item: T) => Step,
): Step[] {
  const omittedCount = items.length - FIRST_STEPS - LAST_STEPS;
  if (omittedCount < 5) return items.map(createStep);
  const omissionStep = {
    title: `${formatCountWithNoun(omittedCount, ...nouns)} not shown`,
    blocks: [
      createParagraph(
        `The next ${formatCountWithNoun(omittedCount, ...nouns)} are worked out in the same way. The last ${LAST_STEPS} follow.`,
      ),
    ],
    marks: createFocusHighlights(symbols, symbols.prunedQuery.targets),
  };
  return [...items.slice(0, FIRST_STEPS).map(createStep), omissionStep, ...items.slice(-LAST_STEPS).map(createStep)];
}
