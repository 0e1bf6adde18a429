import { describeFinding } from "../../evidence/findings.ts";
import { getVariableIndex } from "../../evidence/resolve-evidence.ts";
import { getVariables } from "../../factor/log-factor.ts";
import { hasEvidence } from "../../inference/textbook/pruned-query.ts";
import type { Finding } from "../../network/finding.ts";
import type { Block, Prose, Step } from "../../query/derivation/derivation.ts";
import type { Query } from "../../query/query.ts";
import { selectPluralForm } from "../../text/list-format.ts";
import { createFocusHighlights, createLinkHighlights, createNodeHighlights } from "./highlights.ts";
import { formatLogNumberTex } from "./notation.ts";
import { createParagraph, formatTruncatedList, type Symbols } from "./symbols.ts";

const MAX_EXPLAINED = 6;

function createListBlock(items: readonly Prose[]): Block {
  return items.length === 1 ? createParagraph(...items[0]) : { type: "list", items };
}

/** The variables' labels followed by the singular or plural predicate; empty if there are none. */
function describeVariables(symbols: Symbols, variables: readonly number[], singular: string, plural: string): Prose[] {
  return variables.length > 0
    ? [[`${symbols.formatLabels(variables)} ${selectPluralForm(variables.length, singular, plural)}`]]
    : [];
}

function describeLikelihood(symbols: Symbols, variable: number, findings: readonly Finding[]): Prose {
  const { network, likelihoods } = symbols.model;
  const nodeFindings = findings.filter(({ node }) => node === network.nodes[variable].id);
  const numbers = formatTruncatedList([...(likelihoods.get(variable) ?? [])], formatLogNumberTex, "\\cdots").join(
    " : ",
  );
  const how = nodeFindings.some(({ kind }) => kind === "fixed")
    ? "It enters as the likelihood that has the same effect, "
    : "It weighs the states by ";
  const described = nodeFindings
    .slice(0, MAX_EXPLAINED)
    .map((finding) => describeFinding(network, finding))
    .join(" and ");
  const factor = { kind: "likelihood", variable, scope: [variable], values: new Float64Array() };
  return [
    { tex: symbols.formatFinding(variable) },
    ` is the finding ${described}. ${how}`,
    { tex: `${symbols.formatName(factor)} = ${numbers}` },
    ".",
  ];
}

/** Explains interventions, likelihoods and targets whose state is known. */
export function createFindingSteps(symbols: Symbols, { targets, findings }: Query): Step[] {
  const { network, intervened, known, likelihoods } = symbols.model;
  const withIntervention = symbols.findings.filter((variable) => intervened.has(variable));
  const withLikelihood = symbols.findings.filter((variable) => likelihoods.has(variable));
  const knownTargets = targets
    .map(({ node }) => getVariableIndex(network, node))
    .filter((variable) => known.has(variable));
  const uninformative = findings
    .filter((finding) => "weights" in finding)
    .map(({ node }) => getVariableIndex(network, node))
    .filter((variable) => !known.has(variable) && !likelihoods.has(variable));
  const items = [
    ...describeVariables(
      symbols,
      withIntervention,
      "is set by intervention, so the links into it are cut and its table is dropped.",
      "are set by intervention, so the links into them are cut and their tables are dropped.",
    ),
    ...withLikelihood.slice(0, MAX_EXPLAINED).map((variable) => describeLikelihood(symbols, variable, findings)),
    ...describeVariables(
      symbols,
      withLikelihood.slice(MAX_EXPLAINED),
      "is weighed in the same way.",
      "are weighed in the same way.",
    ),
    ...describeVariables(
      symbols,
      [...new Set(uninformative)],
      "has a finding that favours no state, so it changes nothing.",
      "have findings that favour no state, so they change nothing.",
    ),
    ...describeVariables(
      symbols,
      knownTargets,
      "is certain already, so it drops out of the question.",
      "are certain already, so they drop out of the question.",
    ),
  ];
  if (items.length === 0) return [];
  const cutLinks = withIntervention.flatMap((child) =>
    network.nodes[child].parents.map((parent) => [getVariableIndex(network, parent), child]),
  );
  const marks = {
    ...createFocusHighlights(symbols, [
      ...new Set([...withIntervention, ...withLikelihood, ...uninformative, ...knownTargets]),
    ]),
    links: createLinkHighlights(symbols, cutLinks, "blocked"),
  };
  return [{ title: "Enter the findings", blocks: [createListBlock(items)], marks }];
}

/** Lists the nodes that were pruned from the query, with the reasons. No step if none were. */
export function createRelevanceSteps(symbols: Symbols): Step[] {
  const { prunedQuery, model } = symbols;
  const { cardinalities, families, intervened } = model;
  const used = new Set(prunedQuery.factors.map(({ variable }) => variable));
  const parents = new Set([...used].flatMap((variable) => families[variable].parents));
  const cancelled = new Set(prunedQuery.cancelled.map(({ variable }) => variable));
  const rest = [...cardinalities.keys()].filter((variable) => !used.has(variable) && cardinalities[variable] > 1);
  const barren = rest.filter((variable) => !cancelled.has(variable) && !intervened.has(variable));
  const given = rest.filter((variable) => cancelled.has(variable) && parents.has(variable));
  const separated = rest.filter(
    (variable) => (cancelled.has(variable) || intervened.has(variable)) && !parents.has(variable),
  );
  const incomplete = [...used].filter((variable) => families[variable].incompleteRows.length > 0);
  const targets = symbols.formatLabels(prunedQuery.targets);
  const items = [
    ...describeVariables(
      symbols,
      barren,
      "is left out: nothing is asked or known of it or of anything below it, so its table sums to 1.",
      "are left out: nothing is asked or known of them or of anything below them, so their tables sum to 1.",
    ),
    ...describeVariables(
      symbols,
      separated,
      `is left out: no open path joins it to ${targets}.`,
      `are left out: no open path joins them to ${targets}.`,
    ),
    ...describeVariables(
      symbols,
      given,
      "is given, and its own probability would multiply every term alike, so it cancels.",
      "are given, and their own probabilities would multiply every term alike, so they cancel.",
    ),
    ...describeVariables(
      symbols,
      incomplete,
      "has unfilled rows that cannot change this answer; equal shares stand in.",
      "have unfilled rows that cannot change this answer; equal shares stand in.",
    ),
  ];
  if (items.length === 0) return [];
  const { nodes = [] } = createFocusHighlights(symbols, prunedQuery.targets, [
    ...new Set([...getVariables(prunedQuery.factors), ...used, ...given]),
  ]);
  return [
    {
      title: "Keep what matters",
      blocks: [createListBlock(items)],
      marks: { nodes: [...nodes, ...createNodeHighlights(symbols, [...barren, ...separated], "faded")] },
    },
  ];
}

/** P(targets | findings) = K Σ product of the tables. */
export function formatProductFormula(symbols: Symbols, summed: readonly number[]): Block[] {
  const { prunedQuery } = symbols;
  const right =
    (hasEvidence(prunedQuery) ? "K \\, " : "") + symbols.formatSum(summed, symbols.formatProduct(prunedQuery.factors));
  const reason = hasEvidence(prunedQuery)
    ? [{ tex: "K" }, " is the constant that makes the answer add up to 1"]
    : undefined;
  return [
    { type: "equations", lines: [{ left: symbols.formatQuery(new Map()), right, reason }] },
    ...symbols.createGlossary(),
  ];
}
