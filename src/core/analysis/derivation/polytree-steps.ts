import { isModelFactor } from "../../compiler/conditioned-model.ts";
import type { LogFactor } from "../../factor/log-factor.ts";
import type { Calculation, Division } from "../../inference/textbook/factor-algebra.ts";
import type { Block, Prose, Step } from "../../query/derivation/derivation.ts";
import {
  createAnswerBlock,
  createArithmeticRows,
  createEquationBlock,
  createFormulaLine,
  createNormalisationLines,
  createScaledRows,
  createTruncatedSum,
  formatScaledTerm,
  listConfigurations,
} from "./arithmetic.ts";
import { createFactorInterpreter, type FactorSemantics } from "./factor-semantics.ts";
import {
  createFocusHighlights,
  createLinkHighlights,
  createNodeHighlights,
  createTruncatedSteps,
} from "./highlights.ts";
import { BREAKABLE_SPACE, formatLogNumberTex } from "./notation.ts";
import { createRelevanceSteps } from "./preparation.ts";
import { createParagraph, NO_STATES, Symbols, TILDE_NOTE } from "./symbols.ts";
import { getLastDivision, type Run } from "./trace.ts";

/** Creates the steps of one polytree run. Every factor is named by the probability that it represents. */
class PolytreeSteps {
  private readonly run: Run;
  private readonly symbols: Symbols;
  private readonly interpret: (factor: LogFactor) => FactorSemantics;
  /** Sequence number of each factor, used as the subscript of its evidence symbols. */
  private readonly numbers: Map<LogFactor, number>;
  private readonly combined: ReadonlySet<number>;

  constructor(run: Run) {
    this.run = run;
    this.interpret = createFactorInterpreter(run);
    this.numbers = new Map(run.calculations.map(({ output }, index) => [output, index + 1]));
    for (const { input, output } of run.divisions.values()) this.numbers.set(output, this.numbers.get(input) ?? 0);
    this.combined = new Set(run.calculations.filter(({ role }) => role === "combine").map(({ at }) => at));
    this.symbols = new Symbols(run.prunedQuery, (factor) => {
      const semantics = this.interpret(factor);
      return (states) => this.symbols.formatProbability(semantics, states, this.formatSubscript(factor));
    });
  }

  private formatSubscript(factor: LogFactor): string {
    return `_{${this.numbers.get(factor)}}`;
  }

  private createNotes(factor: LogFactor): Block[] {
    const { findings, given, isProbability } = this.interpret(factor);
    const glossary = [
      ...this.symbols.createGlossary(findings, `e^{-}${this.formatSubscript(factor)}`),
      ...this.symbols.createGlossary(given, `e^{+}${this.formatSubscript(factor)}`),
    ];
    return isProbability ? glossary : [...glossary, TILDE_NOTE];
  }

  private createCalculationBlocks(calculation: Calculation): Block[] {
    const { symbols } = this;
    const formula = createFormulaLine(symbols, calculation);
    return [
      ...(formula.left === formula.right ? [] : [createEquationBlock([formula])]),
      ...createArithmeticRows(symbols, calculation),
      ...createTruncatedSum(symbols, calculation, NO_STATES),
      ...this.createNotes(calculation.output),
    ];
  }

  private describeCalculation({ role, at, to, inputs }: Calculation): [title: string, sentence: string] {
    const { symbols } = this;
    const { families, known } = symbols.model;
    const [node, receiver] = [symbols.getLabel(at), to === undefined ? "" : symbols.getLabel(to)];
    const others = symbols.formatLabels(
      families[at].parents.filter((parent) => !known.has(parent) && (role === "above" || parent !== to)),
    );
    const source = others ? `from its table averaged over ${others}` : "straight from its table";
    const message = `Message from ${node} to ${receiver}`;
    if (role === "through")
      return [
        `${node} given ${receiver}`,
        `Before ${node} can report to ${receiver}, its table is averaged over ${others}.`,
      ];
    if (role === "below" && known.has(at))
      return [
        message,
        `${node} is known. It tells ${receiver} how likely that is in each state of ${receiver}, ${source}.`,
      ];
    if (role === "below")
      return [message, `${node} tells ${receiver} how likely the evidence below is in each state of ${receiver}.`];
    if (role === "above" && to !== undefined && !this.combined.has(at))
      return [message, `${node} passes down its own distribution, ${source}.`];
    if (role === "above")
      return [`${node} from above`, `The distribution of ${node} before any evidence from below comes ${source}.`];
    if (to !== undefined)
      return [
        message,
        `${node} weighs what it has from above by the evidence from its other branches, and passes that down.`,
      ];
    return [
      `Evidence below ${node}`,
      `Given ${node}, the ${inputs.length} pieces of evidence below it are independent, so they multiply.`,
    ];
  }

  private createMessageStep(calculation: Calculation): Step {
    const { symbols } = this;
    const { role, at, to, output } = calculation;
    const [title, sentence] = this.describeCalculation(calculation);
    const division = this.run.divisions.get(output);
    const createScalingBlocks = (divided: Division) => [
      createEquationBlock([
        { left: symbols.formatName(divided.output), right: `K ${BREAKABLE_SPACE}${symbols.formatName(output)}` },
        ...createNormalisationLines(divided),
      ]),
      ...createScaledRows(symbols, divided),
    ];
    const isSent = to !== undefined && role !== "through" && (role !== "above" || !this.combined.has(at));
    const { parents } = symbols.model.families[at];
    const senders = role === "combine" ? [] : parents.filter((parent) => role === "above" || parent !== to);
    const links = isSent ? [[at, to]] : senders.map((parent) => [parent, at]);
    return {
      title,
      blocks: [
        createParagraph(sentence),
        ...this.createCalculationBlocks(calculation),
        ...(division ? createScalingBlocks(division) : []),
      ],
      marks: {
        ...createFocusHighlights(symbols, [at], links.flat()),
        links: createLinkHighlights(symbols, links, "message"),
      },
    };
  }

  private createSplitStep({ inputs, at }: Calculation): Step {
    const { symbols } = this;
    const prior = inputs[inputs.length - 1];
    const above = this.interpret(prior).given;
    const all = this.interpret(this.run.posterior).given;
    const isAbove = new Set(above);
    const below = all.filter((variable) => !isAbove.has(variable));
    const describeSide = (name: string, variables: readonly number[]): Prose => [
      `${name}: ${symbols.formatLabels(variables) || "none"}`,
    ];
    const node = symbols.getLabel(at);
    return {
      title: "Evidence above and below",
      blocks: [
        {
          type: "list",
          items: [
            describeSide(`Evidence above ${node}, through its parents`, above),
            describeSide(`Evidence below ${node}, through its children`, below),
          ],
        },
        createEquationBlock([
          {
            left: symbols.formatQuery(NO_STATES),
            right: `K ${BREAKABLE_SPACE}${symbols.formatProduct(inputs)}`,
            reason: [
              `by Bayes' theorem, as each branch is independent of the others given ${node}; `,
              { tex: "K" },
              " is the normalising constant",
            ],
          },
        ]),
        ...symbols.createGlossary(),
        ...inputs.slice(-4).flatMap((input) => (isModelFactor(input) ? [] : this.createNotes(input))),
      ],
      marks: {
        nodes: [
          ...createNodeHighlights(symbols, [at], "focus"),
          ...createNodeHighlights(symbols, above, "shaded", "above"),
          ...createNodeHighlights(
            symbols,
            below.filter((each) => each !== at),
            "shaded",
            "below",
          ),
        ],
      },
    };
  }

  private createClosingSteps(last: Calculation, division: Division): Step[] {
    const { symbols } = this;
    const marks = createFocusHighlights(symbols, [last.at]);
    const lines = listConfigurations(symbols, [last.at]).map((row) => {
      const numbers = last.inputs.length > 8 ? [] : last.inputs.map((input) => symbols.formatValue(input, row));
      const steps = [numbers, [formatLogNumberTex(symbols.getLog(last.output, row))]].filter(
        (factors) => factors.length > 0,
      );
      return {
        left: symbols.formatQuery(row),
        right: steps.map((factors) => ["K", ...factors].join(" \\times ")).join(" = "),
      };
    });
    const product = last.output.values.length > 8 ? createArithmeticRows(symbols, last) : [createEquationBlock(lines)];
    return [
      { title: `Multiply at ${symbols.getLabel(last.at)}`, blocks: product, marks },
      {
        title: "Normalise",
        blocks: [
          createParagraph({ tex: "K" }, " makes these add up to 1."),
          createEquationBlock(createNormalisationLines(division)),
          createAnswerBlock(symbols, division.output, (row) => formatScaledTerm(symbols, division, row)),
        ],
        marks,
      },
    ];
  }

  createSteps(): Step[] {
    const { symbols, run } = this;
    const { calculations, posterior } = run;
    const last = calculations[calculations.length - 1];
    const division = getLastDivision(run);
    // A prior that is combined before it is sent needs no step: it appears in the product.
    const messages = calculations
      .slice(0, -1)
      .filter(({ role, at, inputs }) => !(role === "above" && this.combined.has(at) && inputs.length === 1));
    const passing = createTruncatedSteps(symbols, messages, ["message", "messages"], (calculation) =>
      this.createMessageStep(calculation),
    );
    if (division)
      return [
        ...createRelevanceSteps(symbols),
        this.createSplitStep(last),
        ...passing,
        ...this.createClosingSteps(last, division),
      ];

    const final = this.createMessageStep(last);
    const opening = createParagraph(
      `There is no evidence below ${symbols.getLabel(last.at)}, so the answer is its distribution from above: ${last.inputs.length > 1 ? "its table, averaged over its parents" : "a row of its table"}.`,
    );
    const isRenamed = symbols.formatName(posterior) !== symbols.formatQuery(NO_STATES);
    const answer = isRenamed
      ? [
          createAnswerBlock(symbols, posterior, (row) => symbols.formatName(posterior, row)),
          ...symbols.createGlossary(),
        ]
      : [];
    return [
      ...createRelevanceSteps(symbols),
      ...passing,
      {
        ...final,
        blocks: [
          opening,
          ...(isRenamed && last.inputs.length === 1 ? [] : final.blocks.slice(1)),
          ...answer,
          ...symbols.createGlossary(),
        ],
      },
    ];
  }
}

export function createPolytreeSteps(run: Run): Step[] {
  return new PolytreeSteps(run).createSteps();
}
