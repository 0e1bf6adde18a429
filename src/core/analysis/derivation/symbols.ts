import { type ConditionedModel, isModelFactor } from "../../compiler/conditioned-model.ts";
import type { Scope } from "../../factor/factor.ts";
import { type Assignment, getFlatIndex, type LogFactor } from "../../factor/log-factor.ts";
import { getEvidenceVariables, type PrunedQuery } from "../../inference/textbook/pruned-query.ts";
import { cellValue, formatCell } from "../../network/cell.ts";
import { isTabular } from "../../network/definitions/handlers.ts";
import { getNodeLabel } from "../../network/network.ts";
import { getStoredCells } from "../../network/table.ts";
import type { Block, Prose } from "../../query/derivation/derivation.ts";
import { formatList } from "../../text/list-format.ts";
import type { FactorSemantics } from "./factor-semantics.ts";
import {
  BREAKABLE_SPACE,
  formatDigitsTex,
  formatEventTex,
  formatFunctionTex,
  formatInterventionTex,
  formatLikelihoodTex,
  formatLogNumberTex,
  formatVariableTex,
  isShort,
} from "./notation.ts";

/** Longer lists are truncated or replaced by a symbol. */
const MAX_FINDINGS = 3;
const MAX_FACTORS = 12;
const MAX_SIGMAS = 5;
const MAX_TYPED_LENGTH = 12;

export const NO_STATES: Assignment = new Map();

/** Formats a factor's name, substituting `states` for the variables that they assign. */
export type FactorNameFormatter = (states: Assignment) => string;

export function createParagraph(...prose: Prose): Block {
  return { type: "paragraph", prose };
}

/** Formats `items`. Above `maxCount`, keeps the first ones and the last, separated by `dots`. */
export function formatTruncatedList<T>(
  items: readonly T[],
  write: (item: T) => string,
  dots: string,
  maxCount = MAX_FACTORS,
): string[] {
  return items.length > maxCount
    ? [...items.slice(0, maxCount - 2).map(write), dots, ...items.slice(-1).map(write)]
    : items.map(write);
}

/** TeX notation for the variables, findings and factors of one pruned query. */
export class Symbols {
  readonly prunedQuery: PrunedQuery;
  readonly model: ConditionedModel;
  private readonly formatters = new Map<LogFactor, FactorNameFormatter>();
  private readonly createFormatter: (factor: LogFactor) => FactorNameFormatter;
  /** The variables that have findings, in network order. */
  readonly findings: Scope;

  /** `createFormatter` names computed factors, and is called once per factor on first use. */
  constructor(prunedQuery: PrunedQuery, createFormatter: (factor: LogFactor) => FactorNameFormatter) {
    this.prunedQuery = prunedQuery;
    this.model = prunedQuery.model;
    this.createFormatter = createFormatter;
    this.findings = getEvidenceVariables(this.model)
      .filter((variable) => this.model.cardinalities[variable] > 1)
      .sort((a, b) => a - b);
  }

  getLabel(variable: number): string {
    return getNodeLabel(this.model.network.nodes[variable]);
  }

  formatLabels(variables: Scope, maxCount?: number): string {
    return formatList(
      variables.map((variable) => this.getLabel(variable)),
      maxCount,
    );
  }

  /** An event if `states` or the findings assign `variable`; otherwise the variable's symbol. */
  formatTerm(variable: number, states = NO_STATES): string {
    const { network, known } = this.model;
    const state = states.get(variable) ?? known.get(variable);
    return state === undefined
      ? formatVariableTex(network.nodes[variable])
      : formatEventTex(network, network.nodes[variable], state);
  }

  formatTerms(variables: Scope, states = NO_STATES): string[] {
    return formatTruncatedList(variables, (variable) => this.formatTerm(variable, states), "\\ldots");
  }

  formatFinding(variable: number): string {
    const { network, known, intervened } = this.model;
    if (!known.has(variable)) return formatLikelihoodTex(network.nodes[variable]);
    return intervened.has(variable) ? formatInterventionTex(this.formatTerm(variable)) : this.formatTerm(variable);
  }

  /** The findings on `variables`. More than `MAX_FINDINGS` are replaced by `letter`, or by `e` if they are all. */
  formatFindings(variables = this.findings, letter = "e"): string[] {
    if (variables.length <= MAX_FINDINGS) return variables.map((variable) => this.formatFinding(variable));
    return [variables.length === this.findings.length ? "e" : letter];
  }

  /** Defines `letter`, if `formatFindings` uses it. */
  createGlossary(variables = this.findings, letter = "e"): Block[] {
    if (this.formatFindings(variables, letter)[0] !== letter) return [];
    return [createParagraph({ tex: letter }, ` stands for the findings on ${this.formatLabels(variables)}.`)];
  }

  /** P(targets | findings). */
  formatQuery(states = this.prunedQuery.events): string {
    return formatFunctionTex("P", this.formatTerms(this.prunedQuery.targets, states), this.formatFindings());
  }

  /** `subscript` distinguishes this factor's evidence symbols from those of other factors. */
  formatProbability(
    { variables, findings, conditions, given, isProbability }: FactorSemantics,
    states: Assignment,
    subscript = "",
  ): string {
    const front = [...this.formatTerms(variables, states), ...this.formatFindings(findings, `e^{-}${subscript}`)];
    return formatFunctionTex(isProbability ? "P" : "\\tilde{P}", front, [
      ...this.formatTerms(conditions, states),
      ...this.formatFindings(given, `e^{+}${subscript}`),
    ]);
  }

  formatName(factor: LogFactor, states = NO_STATES): string {
    if (isModelFactor(factor)) {
      const { kind, variable } = factor;
      if (kind === "likelihood")
        return formatFunctionTex("P", [this.formatFinding(variable)], [this.formatTerm(variable, states)]);
      const parents = this.model.families[variable].parents.filter((parent) => this.model.cardinalities[parent] > 1);
      return formatFunctionTex("P", [this.formatTerm(variable, states)], this.formatTerms(parents, states));
    }
    const name = this.formatters.get(factor) ?? this.createFormatter(factor);
    this.formatters.set(factor, name);
    return name(states);
  }

  formatProduct(factors: readonly LogFactor[], states = NO_STATES): string {
    return (
      formatTruncatedList(factors, (factor) => this.formatName(factor, states), "\\cdots").join(BREAKABLE_SPACE) || "1"
    );
  }

  /** The sum of `body` over the states of some variables. */
  formatSum(variables: Scope, body: string): string {
    if (variables.length === 0) return body;
    const subscript = this.formatTerms(variables).join(",");
    if (isShort(subscript)) return `\\sum_{${subscript}} ${body}`;
    const sigmas = formatTruncatedList(
      variables,
      (variable) => `\\sum_{${this.formatTerm(variable)}}`,
      "\\cdots",
      MAX_SIGMAS,
    );
    return [...sigmas, body].join(BREAKABLE_SPACE);
  }

  getLog(factor: LogFactor, states: Assignment): number {
    return factor.values[getFlatIndex(this.model.cardinalities, factor.scope, (variable) => states.get(variable))];
  }

  /** The cell's source text; undefined if its row was normalised or the text exceeds `MAX_TYPED_LENGTH`. */
  getTypedCell(factor: LogFactor, states: Assignment): string | undefined {
    if (!isModelFactor(factor) || factor.kind !== "node") return undefined;
    const { network, cardinalities, families, known } = this.model;
    const node = network.nodes[factor.variable];
    const { parents, values } = families[factor.variable];
    const index = getFlatIndex(
      cardinalities,
      [...parents, factor.variable],
      (variable) => states.get(variable) ?? known.get(variable),
    );
    const cell = isTabular(node) ? getStoredCells(node)[index] : null;
    const isUsed = Math.abs(cellValue(cell) - values[index]) <= 1e-6 * values[index];
    return isUsed && formatCell(cell).length <= MAX_TYPED_LENGTH ? formatCell(cell) : undefined;
  }

  formatValue(factor: LogFactor, states: Assignment): string {
    const typed = this.getTypedCell(factor, states);
    return typed === undefined ? formatLogNumberTex(this.getLog(factor, states)) : formatDigitsTex(typed);
  }
}

export const TILDE_NOTE = createParagraph(
  { tex: "\\tilde{P}" },
  " is a product of tables rather than a true probability, because a finding after its bar is an effect of what comes before it. The answer is not affected.",
);
