const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** A count for a sentence, however large: "1,024" or "3.6 × 10¹⁵". */
export function formatCount(count: number): string {
  if (count < 1e10) return Math.round(count).toLocaleString("en");
  if (!Number.isFinite(count)) return "more than 10³⁰⁰";
  const [mantissa, exponent] = count.toExponential(1).split("e+");
  return `${mantissa} × 10${exponent.replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)])}`;
}

/** `singular` if `count` is 1, otherwise `plural`: "row" or "rows", "is" or "are". */
export function selectPluralForm(count: number, singular: string, plural: string): string {
  return count === 1 ? singular : plural;
}

/** Such as "1 term" or "1,024 terms". */
export function formatCountWithNoun(count: number, singular: string, plural: string): string {
  return `${formatCount(count)} ${selectPluralForm(count, singular, plural)}`;
}

/**
 * Such as "A, B and C", or "A, B, C" in the "commas" style. Of more than `maxItems` items, the first `maxItems - 1`
 * are listed and the rest counted: "A, B and 40 more", or "A, B, and 40 more".
 */
export function formatList(items: readonly string[], maxItems = 6, style: "sentence" | "commas" = "sentence"): string {
  const isTruncated = items.length > maxItems;
  const shown = isTruncated
    ? [...items.slice(0, maxItems - 1), `${formatCount(items.length - maxItems + 1)} more`]
    : items;
  const lastSeparator = style === "sentence" ? " and " : isTruncated ? ", and " : ", ";
  return shown.length > 1 ? shown.slice(0, -1).join(", ") + lastSeparator + shown.at(-1) : shown.join("");
}
