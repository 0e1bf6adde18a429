import { format, getFormatFromId, getFormatInfo, isValidFormat } from "numfmt";
import { roundToPrecision } from "../../../text/number-format.ts";

export type NumberFormatter = (value: number) => string;

/** Built-in date formats follow the viewer's locale, which the file does not record. ISO 8601 is unambiguous. */
const LOCALE_DATE_PATTERNS: Readonly<Record<number, string>> = { 14: "yyyy-mm-dd", 22: "yyyy-mm-dd hh:mm" };

/** Excel's limit. */
const MAX_PATTERN_LENGTH = 255;

/** Spreadsheets keep 15 significant digits; the rest is binary rounding error. */
function roundToStoredPrecision(value: number): number {
  return Number.isInteger(value) ? value : roundToPrecision(value, 15);
}

const formatGeneral: NumberFormatter = (value) => String(roundToStoredPrecision(value));

/**
 * Formats a number as its cell shows it, with two exceptions, so that the text always parses to the stored value:
 * digits that the display rounds away are kept, and a negative number has a minus sign. Grouping is omitted.
 */
export function createNumberFormatter(patternOrId: string | number, epoch1904: boolean): NumberFormatter {
  const pattern =
    typeof patternOrId === "string" ? patternOrId : (LOCALE_DATE_PATTERNS[patternOrId] ?? getFormatFromId(patternOrId));
  if (!pattern || /^general$/i.test(pattern) || pattern.length > MAX_PATTERN_LENGTH || !isValidFormat(pattern))
    return formatGeneral;
  const { isDate, isPercent, scale, type } = getFormatInfo(pattern);
  if (isDate) return (value) => format(pattern, value, { epoch1904 }).trim();
  // A locale tag, as in [$€-407], would switch the output to a decimal comma.
  const neutralPattern = pattern.replace(/\[\$([^\]-]*)-[^\]]*\]/g, (_, symbol: string) => symbol && `"${symbol}"`);
  const formatDisplayed: NumberFormatter = (value) => format(neutralPattern, value, { throws: false }).trim();
  if (type === "scientific" || type === "fraction" || (scale !== 1 && !isPercent)) return formatGeneral;
  return (value) => {
    const magnitude = roundToStoredPrecision(Math.abs(value) * scale);
    const sign = value < 0 ? "-" : "";
    const exactText = `${sign}${magnitude}${isPercent ? "%" : ""}`;
    const displayedText = formatDisplayed(value);
    // A section without digits is a label, as in "Yes";;"No", or the dash that accounting formats show for zero.
    if (!/\d/.test(displayedText))
      return /\p{L}/u.test(displayedText) && !/-/.test(displayedText) ? displayedText : exactText;
    const parts = /^(\D*?)(\.?\d[\d,]*\.?\d*)(\D*|\s*\p{L}.*)$/u.exec(formatDisplayed(Math.abs(value)));
    // Several groups of digits form a code, such as 555-0100.
    if (!parts)
      return Number.isInteger(value) && Number(displayedText.replace(/\D/g, "")) === value ? displayedText : exactText;
    const [, prefix, groupedDigits, suffix] = parts;
    const digits = groupedDigits.replaceAll(",", "");
    const unsignedPrefix = prefix.replace(/[+-]/, sign ? "" : "$&");
    return `${sign}${unsignedPrefix}${Number(digits) === magnitude ? digits : magnitude}${suffix}`;
  };
}
