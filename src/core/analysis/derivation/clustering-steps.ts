import type { Scope } from "../../factor/factor.ts";
import { estimateCollectCost } from "../../inference/textbook/budget.ts";
import type { Cluster, Plan } from "../../inference/textbook/cluster-tree.ts";
import type { Calculation } from "../../inference/textbook/factor-algebra.ts";
import type { Block, Step, TreeBlock } from "../../query/derivation/derivation.ts";
import { formatCount, formatCountWithNoun, formatList, selectPluralForm } from "../../text/list-format.ts";
import { createAnswerStep, createFactorBlocks } from "./collection-steps.ts";
import { createFocusHighlights, createLinkHighlights, createTruncatedSteps } from "./highlights.ts";
import { formatFunctionTex } from "./notation.ts";
import { createRelevanceSteps } from "./preparation.ts";
import { createParagraph, Symbols } from "./symbols.ts";
import type { Run } from "./trace.ts";

/** A larger tree is drawn once, and only the clusters nearest its root. */
const MAX_DRAWN_CLUSTERS = 24;

function formatSupernodeName(index: number): string {
  return `S${index + 1}`;
}

/** Adds to `links` the pairs that make each scope a clique, and returns those that were new. */
function addMissingLinks(scopes: readonly Scope[], links: Set<string>): Scope[] {
  const pairs = scopes.flatMap((scope) =>
    scope.flatMap((a, i) => scope.slice(i + 1).map((b) => (a < b ? [a, b] : [b, a]))),
  );
  return pairs.filter((pair) => !links.has(String(pair)) && links.add(String(pair)));
}

function createGraphSteps(symbols: Symbols, { clusters, prunedQuery }: Plan): Step[] {
  const members = new Set(clusters.flatMap(({ variables }) => variables));
  const families = prunedQuery.factors
    .filter(({ kind }) => kind === "node")
    .map(({ variable }) => ({
      child: variable,
      parents: symbols.model.families[variable].parents.filter((parent) => members.has(parent)),
    }));
  const links = new Set<string>();
  addMissingLinks(
    families.flatMap(({ child, parents }) => parents.map((parent) => [parent, child])),
    links,
  );
  const marriages = addMissingLinks(
    families.map(({ parents }) => parents),
    links,
  );
  const targetLinks = addMissingLinks([prunedQuery.targets], links);
  const fillIn = addMissingLinks(
    clusters.map(({ variables }) => variables),
    links,
  );
  const formatLinks = (pairs: readonly Scope[]) =>
    formatList(pairs.map((pair) => pair.map((variable) => symbols.getLabel(variable)).join("–")));
  const createHighlights = (added: readonly Scope[], all: readonly Scope[]) => ({
    ...createFocusHighlights(symbols, [...new Set(added.flat())], added.length > 0 ? [] : [...members]),
    links: createLinkHighlights(symbols, all, "added"),
  });
  const isSliced = prunedQuery.factors.some(({ variable }) => !members.has(variable));
  const moral = [
    createParagraph(
      "A table ties a node to all its parents at once, so link every two parents of a child, and forget which way the arrows point.",
    ),
    createParagraph(marriages.length > 0 ? `This adds ${formatLinks(marriages)}.` : "Here that adds no link."),
    ...(isSliced
      ? [createParagraph("Nodes whose states are known are put straight into the tables, and leave the graph.")]
      : []),
  ];
  const triangulated = [
    ...(targetLinks.length > 0
      ? [createParagraph(`The nodes asked about must share a supernode, which adds ${formatLinks(targetLinks)}.`)]
      : []),
    createParagraph("The supernodes will form a tree only if every loop of four or more nodes has a link across it."),
    createParagraph(
      fillIn.length > 0 ? `So fill in ${formatLinks(fillIn)}.` : "No loop here lacks one, so nothing is filled in.",
    ),
  ];
  return [
    { title: "The moral graph", blocks: moral, marks: createHighlights(marriages, marriages) },
    {
      title: "Triangulate",
      blocks: triangulated,
      marks: createHighlights([...targetLinks, ...fillIn], [...targetLinks, ...fillIn, ...marriages]),
    },
  ];
}

function createTreeBlock(symbols: Symbols, clusters: readonly Cluster[]): TreeBlock {
  const first = Math.max(0, clusters.length - MAX_DRAWN_CLUSTERS);
  const labels = (variables: Scope) => variables.map((variable) => symbols.getLabel(variable));
  return {
    type: "tree",
    clusters: clusters.slice(first).map(({ variables, parent, separator }, index) => ({
      name: formatSupernodeName(first + index),
      members: labels(variables),
      ...(parent >= 0 && { parent: { index: parent - first, shared: labels(separator) } }),
    })),
  };
}

function createTreeStep(symbols: Symbols, { clusters, prunedQuery }: Plan): Step {
  const { largestTable } = estimateCollectCost(symbols.model.cardinalities, clusters);
  const root = formatSupernodeName(clusters.length - 1);
  const size = `There ${selectPluralForm(clusters.length, "is", "are")} ${formatCountWithNoun(clusters.length, "supernode", "supernodes")}, with at most ${formatCount(largestTable)} combinations of states.`;
  const blocks = [
    createParagraph(
      "Each largest group of nodes that are all linked becomes a supernode, whose states are the combinations of theirs. They are joined so that those which share a node stay connected.",
    ),
    createTreeBlock(symbols, clusters),
    createParagraph(
      `${size}${clusters.length > MAX_DRAWN_CLUSTERS ? ` Only the last ${MAX_DRAWN_CLUSTERS} are drawn.` : ""} ${root} holds ${symbols.formatLabels(prunedQuery.targets)}${clusters.length > 1 ? ", so the messages flow towards it" : ""}.`,
    ),
    createParagraph(
      `Each table of the network goes to one supernode that holds all its nodes${symbols.findings.length > 0 ? ", keeping only the rows that agree with the findings" : ""}.`,
    ),
  ];
  return {
    title: "Form the supernodes",
    blocks,
    marks: createFocusHighlights(symbols, clusters[clusters.length - 1].variables),
  };
}

function createCalculationStep(symbols: Symbols, { clusters }: Plan, calculation: Calculation): Step {
  const { role, at, summed } = calculation;
  const { variables, parent, separator } = clusters[at];
  const [name, receiver] = [formatSupernodeName(at), formatSupernodeName(parent)];
  const isSent = role === "message" && parent >= 0;
  const tree: Block[] =
    clusters.length > MAX_DRAWN_CLUSTERS || clusters.length === 1
      ? []
      : [{ ...createTreeBlock(symbols, clusters), focus: [at], ...(isSent && { message: { from: at, to: parent } }) }];
  const hasReceived = calculation.inputs.length > Math.min(1, clusters[at].factors.length);
  const product = hasReceived
    ? clusters[at].factors.length > 0
      ? "its table times the messages it has received"
      : "the messages it has received"
    : "its table";
  const action = summed.length > 0 ? `sums ${symbols.formatLabels(summed)} out of ${product}` : `takes ${product}`;
  const step = (title: string, sentence: string, focus: Scope): Step => ({
    title,
    blocks: [...tree, createParagraph(sentence), ...createFactorBlocks(symbols, calculation)],
    marks: createFocusHighlights(symbols, focus, variables),
  });
  if (role === "potential")
    return step(`The table of ${name}`, `${name} holds ${symbols.formatLabels(variables)}.`, variables);
  if (!isSent)
    return step(
      `Gather at ${name}`,
      `${name} ${action}, which leaves a table over ${symbols.formatLabels(separator)}.`,
      separator,
    );
  const shared =
    separator.length > 0
      ? `They share ${symbols.formatLabels(separator)}.`
      : "They share no node, so the message is one number.";
  return step(
    `Message from ${name} to ${receiver}`,
    `${name} ${action}, and sends the result to ${receiver}. ${shared}`,
    separator,
  );
}

export function createClusteringSteps(run: Run, plan: Plan): Step[] {
  const calculationsByOutput = new Map(run.calculations.map((calculation) => [calculation.output, calculation]));
  const symbols: Symbols = new Symbols(plan.prunedQuery, (factor) => (states) => {
    const { role, at = 0, to = -1 } = calculationsByOutput.get(factor) ?? {};
    const symbol = role === "potential" ? `\\psi_{${at + 1}}` : to < 0 ? "f" : `m_{${at + 1} \\to ${to + 1}}`;
    return factor.scope.length > 0 ? formatFunctionTex(symbol, symbols.formatTerms(factor.scope, states)) : symbol;
  });
  const createRoleSteps = (role: Calculation["role"], ...nouns: [string, string]) =>
    createTruncatedSteps(
      symbols,
      run.calculations.filter((each) => each.role === role),
      nouns,
      (calculation) => createCalculationStep(symbols, plan, calculation),
    );
  return [
    ...createRelevanceSteps(symbols),
    ...createGraphSteps(symbols, plan),
    createTreeStep(symbols, plan),
    ...createRoleSteps("potential", "table", "tables"),
    ...createRoleSteps("message", "message", "messages"),
    createAnswerStep(symbols, run),
  ];
}
