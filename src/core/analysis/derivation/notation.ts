import { normaliseName } from "../../network/names.ts";
import { getNodeLabel, type Network, type Node } from "../../network/network.ts";
import { findTrueState } from "../../query/query-parser.ts";
import { formatNumber, logToScientific, roundToPrecision } from "../../text/number-format.ts";
import { escapeTexText } from "../../text/tex.ts";

const FALSE_NAMES = ["false", "no", "absent", "0", "f"];
/** Approximate width of a narrow panel, in lower-case letters. */
const LINE_LENGTH = 40;

/** A space that allows a line break. */
export const BREAKABLE_SPACE = "\\,\\allowbreak ";

/** Whether a node is written as `B` and `¬B`. */
export function isProposition(node: Node): boolean {
  return (
    node.states.length === 2 &&
    findTrueState(node) !== undefined &&
    node.states.some(({ name }) => FALSE_NAMES.includes(normaliseName(name)))
  );
}

const uniqueStateNamesCache = new WeakMap<readonly Node[], boolean>();

/** Whether every state name is unique in the network, so that "Meat = Infected" can be written "Infected". */
function hasUniqueStateNames({ nodes }: Network): boolean {
  let areUnique = uniqueStateNamesCache.get(nodes);
  if (areUnique === undefined) {
    const states = nodes.filter((node) => !isProposition(node)).flatMap((node) => node.states.map(({ name }) => name));
    const names = [...states, ...nodes.map(getNodeLabel)].map(normaliseName);
    const isWord = (name: string) => /^\p{L}{3}[\p{L} ]*$/u.test(name) && !FALSE_NAMES.includes(normaliseName(name));
    areUnique = nodes.length <= 4 && states.every(isWord) && new Set(names).size === names.length;
    uniqueStateNamesCache.set(nodes, areUnique);
  }
  return areUnique;
}

function formatNameTex(name: string): string {
  return /^[A-Za-z]$/.test(name) ? name : `\\text{${escapeTexText(name)}}`;
}

/** A variable with no state assigned, in bold. */
export function formatVariableTex(node: Node): string {
  return `\\textbf{${escapeTexText(getNodeLabel(node))}}`;
}

export function formatEventTex(network: Network, node: Node, state: number): string {
  const name = formatNameTex(getNodeLabel(node));
  if (isProposition(node)) return node.states[state] === findTrueState(node) ? name : `\\neg ${name}`;
  const stateName = `\\text{${escapeTexText(node.states[state].name)}}`;
  return hasUniqueStateNames(network) ? stateName : `${name}{=}${stateName}`;
}

export function formatInterventionTex(event: string): string {
  return `\\mathrm{do}(${event})`;
}

/** The symbol of a likelihood finding on `node`. */
export function formatLikelihoodTex(node: Node): string {
  return `e_{${formatNameTex(getNodeLabel(node))}}`;
}

export function isShort(tex: string): boolean {
  const shown = tex.replace(/\\[a-z]+|[{}\\_^]/gi, "");
  // Capitals, and most scripts other than Latin, are about twice as wide.
  return shown.length + shown.replace(/[ -@[-~]/g, "").length <= LINE_LENGTH;
}

/** Such as `f(A, B)`. A short one is kept on one line. */
export function formatFunctionTex(symbol: string, front: readonly string[], given: readonly string[] = []): string {
  const write = (comma: string) =>
    `${symbol}(${front.join(comma)}${given.length > 0 ? ` \\mid ${given.join(comma)}` : ""})`;
  return isShort(write(", ")) ? `{${write(", ")}}` : write(",\\allowbreak ");
}

/** Joins terms with plus signs. Short terms are grouped so that lines break only between terms. */
export function formatSumTex(terms: readonly string[]): string {
  return terms.map((term) => (terms.length > 1 && isShort(term) ? `{${term}}` : term)).join(" + ");
}

/** A fraction cannot break across lines, so a long one is written with a stroke. */
export function formatRatioTex(numerator: string, denominator: string): string {
  return isShort(numerator) && isShort(denominator)
    ? `\\frac{${numerator}}{${denominator}}`
    : `${numerator} \\mathbin{/} ${denominator}`;
}

/** Converts a JavaScript number string or a fraction to TeX. */
export function formatDigitsTex(text: string): string {
  const [numerator, denominator] = text.split("/");
  if (denominator !== undefined) return `\\tfrac{${formatDigitsTex(numerator)}}{${formatDigitsTex(denominator)}}`;
  return text.replaceAll(",", "{,}").replace(/^(.*)e\+?(.*)$/, "{$1 \\cdot 10^{$2}}");
}

/** Whether exp(`log`) is representable as a double at full precision. */
export function isInDoubleRange(log: number): boolean {
  return Math.abs(log) < 700 || !Number.isFinite(log);
}

/** exp(`log`), rounded to remove the floating-point error of log-space arithmetic. */
export function expRounded(log: number): number {
  return roundToPrecision(Math.exp(log), 13);
}

/** Formats exp(`log`), including values outside the range of a double. */
export function formatLogNumberTex(log: number): string {
  if (isInDoubleRange(log)) return formatDigitsTex(formatNumber(expRounded(log)));
  const { mantissa, exponent } = logToScientific(log, 4);
  return formatDigitsTex(`${Number(mantissa)}e${exponent}`);
}
