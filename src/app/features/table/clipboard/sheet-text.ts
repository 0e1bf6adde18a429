import Papa from "papaparse";
import type { Sheet } from "../../../../core/dataset/clipboard/table-headings.ts";
import { getSheetWidth } from "../../../../core/dataset/clipboard/table-match.ts";
import { isNumberLike } from "../../../../core/dataset/name-matching.ts";
import { InputError } from "../../../../core/text/input-error.ts";
import { checkLimit, LIMITS } from "../../../../core/text/limits.ts";
import { listNumbers } from "../../../../core/text/number-parser.ts";

export function serializeSheet(sheet: string[][]): string {
  return Papa.unparse(sheet, { delimiter: "\t", newline: "\n" });
}

/** Whether the commas of a line separate cells, which they do unless each is within a number. */
function hasSeparatingComma(line: string): boolean {
  return line.split(/\s+/).some((word) => word.includes(",") && (word.endsWith(",") || listNumbers(word).length === 0));
}

/** "0,1" over "1,0" is a column of decimals, and just as well two rows that add up. */
function assertUnambiguousCommas(lines: readonly string[]): void {
  const isNormalisedPair = (line: string) =>
    /^\d+,\d+$/.test(line) && [1, 100].includes(line.split(",").reduce((sum, n) => sum + Number(n), 0));
  if (lines.length > 1 && lines.every(isNormalisedPair)) {
    throw new InputError(
      `The comma in "${lines[0]}" could mark decimals or separate two numbers. Use tabs or semicolons between numbers.`,
      "ambiguous-number",
      { text: lines[0] },
    );
  }
}

/** Spreadsheets separate cells by tabs. Text from elsewhere may use semicolons, commas or spaces. */
function findDelimiter(text: string): string {
  if (text.includes("\t")) return "\t";
  const lines = text.split("\n").map((line) => line.trim());
  // Titles have punctuation of their own, so lines that end in a number decide, if there are any.
  const numericLines = lines.filter((line) => /[\d%][;,"]*$/.test(line));
  const sampleLines = numericLines.length > 0 ? numericLines : lines;
  if (sampleLines.some((line) => line.includes(";"))) return ";";
  if (sampleLines.some(hasSeparatingComma)) return ",";
  assertUnambiguousCommas(numericLines);
  const endsInNumber = (line: string) =>
    isNumberLike(/ (\S+)$/.exec(line.replace(/ (?=[%/])|(?<=[/\p{Sc}]) /gu, ""))?.[1] ?? "");
  return sampleLines.slice(-1).some(endsInNumber) ? " " : "\t";
}

export function parseSheet(pasted: string): Sheet {
  checkLimit("fileBytes", pasted.length, "characters to paste");
  const text = pasted.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  const delimiter = findDelimiter(text);
  const spaced = delimiter === " " ? text.replace(/ +/g, " ").replace(/^ | $| (?=%)/gm, "") : text;
  const { data } = Papa.parse<string[]>(spaced, { delimiter, newline: "\n" });
  // Labels take cells too, so a sheet may be several times the size of its table.
  if (data.length * getSheetWidth(data) > LIMITS.networkCells)
    throw new InputError("That is more cells than any table holds.", "limit-exceeded", { limit: LIMITS.networkCells });
  return data.map((line) => line.map((cell) => cell.trim()));
}
