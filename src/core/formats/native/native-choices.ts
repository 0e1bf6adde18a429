import * as v from "valibot";
import { type AnalysisChoices, RANKING_MEASURES } from "../../document/choices.ts";
import type { NetworkDocument } from "../../document/document.ts";
import { nodeNamed, stateNamed } from "../../network/names.ts";
import { catchInputError } from "../../text/input-error.ts";
import { quoteText } from "../../text/quote.ts";
import type { Warnings } from "../common/messages.ts";
import { createEnumSchema, createListSchema, createObjectSchema, NAME, NUMBER, readFields } from "./native-schema.ts";

export const CHOICES = createObjectSchema({
  compared: v.optional(createListSchema(NAME)),
  baseline: v.optional(NAME),
  /** Written only where several scenarios share the baseline's name. */
  baselineIndex: v.optional(NUMBER),
  target: v.optional(NAME),
  targetState: v.optional(NAME),
  measure: v.optional(createEnumSchema(RANKING_MEASURES)),
  spread: v.optional(v.pipe(NUMBER, v.gtValue(0, "more than 0"), v.maxValue(1, "at most 1"))),
  relativeSpread: v.optional(v.boolean("true or false")),
});

/** Resolves the names in the `choices` field. An unknown name is a warning, since the network is valid without it. */
export function readChoices(input: unknown, network: NetworkDocument, warnings: Warnings): AnalysisChoices {
  const fields = readFields(CHOICES, input, "the choices", warnings);
  const resolveName = <T>(text: string | undefined, find: (text: string) => T | undefined): T | undefined => {
    if (text === undefined) return undefined;
    const found = catchInputError(() => find(text));
    if (found) return found;
    warnings.add('Unknown names in "choices" were ignored', quoteText(text));
    return undefined;
  };
  const resolveNode = (text?: string) => resolveName(text, (each) => nodeNamed(network, each));
  const node = resolveNode(fields.target);
  const state = node && resolveName(fields.targetState, (text) => stateNamed(node, text));
  const { scenarios = [] } = network;
  const baseline = resolveName(fields.baseline, (text) =>
    [scenarios[fields.baselineIndex ?? 0], ...scenarios].find((scenario) => scenario?.name === text),
  );
  return {
    comparedNodes: fields.compared?.flatMap((each) => resolveNode(each)?.id ?? []),
    baselineScenario: baseline?.id,
    target: node && { node: node.id, state: state?.id },
    measure: fields.measure,
    spread: fields.spread ? { amount: fields.spread, isRelative: fields.relativeSpread ?? false } : undefined,
  };
}
