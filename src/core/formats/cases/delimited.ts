import Papa from "papaparse";
import type { CaseSheet } from "../../dataset/cases/cases.ts";
import type { Network } from "../../network/network.ts";
import type { ProgressCallback } from "../../query/results/results.ts";
import { InputError } from "../../text/input-error.ts";
import { checkLimit, LIMITS } from "../../text/limits.ts";
import { assertNoReplacementCharacter } from "../file-text.ts";
import { checkCellCount, checkCellLength, checkRowLength, PREVIEW_ROW_COUNT } from "./grid-limits.ts";
import { createHeaderFinder, isComment, type Rows } from "./header.ts";
import { SheetBuilder } from "./sheet-builder.ts";

const DELIMITERS = ["\t", ",", ";", "|", " "];
/** Text is parsed in chunks of about this many characters, so that it is never copied or split whole. */
const CHUNK_LENGTH = 65_536;
/** The separator is chosen from this many characters, so that the choice costs the same on a file of any size. */
const PREVIEW_LENGTH = 1_000_000;

/** Netica's uncertain findings contain spaces: `{north .8, south .2}`, `~{east}`, `[0, 10]`. */
const QUOTED_OR_BRACKETED = /"[^"\n]*"|(?<=^| )~?(\{[^{}"\n]*\}|\[[^[\]"\n]*\])(?= |$)/gm;

/** Checks the line limits, and returns the offsets that divide `text` into chunks of whole lines. */
function scanLines(text: string): { chunkEnds: number[]; filledLineCount: number } {
  const chunkEnds = [0];
  let filledLineCount = 0;
  const lineBreak = /\r\n?|\n/g;
  for (let start = 0, lineNumber = 1; start < text.length; lineNumber++) {
    checkLimit("caseFileLines", lineNumber, "lines");
    const end = lineBreak.test(text) ? lineBreak.lastIndex : text.length;
    checkRowLength(end - start, lineNumber);
    if (end === text.length || end - chunkEnds[chunkEnds.length - 1] >= CHUNK_LENGTH) chunkEnds.push(end);
    if (end - start > 2) filledLineCount++;
    start = end;
  }
  return { chunkEnds: chunkEnds.slice(1), filledLineCount };
}

/** Yields chunks of whole lines that end in LF. Netica's comments are removed, but not their line breaks. */
function* readChunks(text: string, chunkEnds: readonly number[], hasComments: boolean): Generator<string> {
  let isInComment = false;
  for (const [index, end] of chunkEnds.entries()) {
    const lines = text.slice(chunkEnds[index - 1] ?? 0, end).replace(/\r\n?/g, "\n");
    if (!hasComments) yield lines;
    else {
      const chunk: string = isInComment ? `/*${lines}` : lines;
      yield chunk.replace(/\/\/.*|\/\*[\s\S]*?(\*\/|$)/g, (comment, terminator?: string) => {
        isInComment = terminator === "";
        return comment.replace(/[^\n]+/g, "");
      });
    }
  }
}

function normaliseSpaces(text: string, delimiter: string): string {
  if (delimiter === " ") {
    return text
      .replace(/[ \t]+/g, " ")
      .replace(/^ | $/gm, "")
      .replace(QUOTED_OR_BRACKETED, (match, bracketed?: string) => (bracketed ? `"${match}"` : match));
  }
  // The parser recognises a quote only at the very start of a cell.
  return text.includes(' "') ? text.replace(new RegExp(`("[^"\\n]*")|(^|[${delimiter}]) +(?=")`, "gm"), "$1$2") : text;
}

function getPreview(chunks: Iterable<string>): string {
  let preview = "";
  for (const chunk of chunks) {
    preview += chunk;
    if (preview.length >= PREVIEW_LENGTH) break;
  }
  return preview.split("\n", 2 * PREVIEW_ROW_COUNT).join("\n");
}

/** R leaves the column of row names without a heading. */
function lacksFirstHeading(header: readonly string[], below: Rows): boolean {
  const rows = below.filter((row) => row.some(Boolean) && !isComment(row));
  const isLonger = rows.length > 1 && rows.every((row) => row.length === header.length + 1 && row.at(-1));
  return isLonger && rows.every(([name], index) => /^\d+$/.test(name) && (index === 0 || +name > +rows[index - 1][0]));
}

/** The separator that gives the best header, with that header and the rows in which it was found. */
function chooseDelimiter(preview: string, network: Network) {
  const findHeader = createHeaderFinder(network);
  const candidates = DELIMITERS.map((delimiter) => {
    const options = { delimiter, newline: "\n", preview: PREVIEW_ROW_COUNT } as const;
    const rows = Papa.parse<string[]>(normaliseSpaces(preview, delimiter), options).data;
    const header = findHeader(rows);
    // Spaces also divide words, so they separate only if that finds more nodes, or if nothing else is there.
    const score = delimiter === " " ? Math.max(Math.floor(header.score), Math.min(header.score, 0.51)) : header.score;
    return { delimiter, rows, header, score };
  });
  return candidates.reduce((best, each) => (each.score > best.score ? each : best));
}

/** Reads CSV, TSV and Netica's case files. */
export function readDelimited(
  source: string,
  name: string,
  network: Network,
  onProgress?: ProgressCallback,
): CaseSheet {
  if (source.includes("\0"))
    throw new InputError("This is not a text file. Save it as CSV or as an .xlsx workbook.", "unknown-format");
  const { chunkEnds, filledLineCount } = scanLines(source);
  assertNoReplacementCharacter(source);
  const createChunks = () => readChunks(source, chunkEnds, /\.cas(\.gz)?$/i.test(name));
  const { delimiter, rows, header } = chooseDelimiter(getPreview(createChunks()), network);
  const { headings, titleRows } = header;
  const hasRowNames = lacksFirstHeading(headings, rows.slice(header.index + 1, -1));
  const builder = new SheetBuilder(hasRowNames ? ["", ...headings] : headings, network, titleRows);
  // Without quotes each line is a row, so the cell count is known before any cell is stored.
  if (!source.includes('"')) checkCellCount((filledLineCount - header.index - 1) * headings.length);
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  let [rowNumber, cellCount, chunkCount] = [0, 0, 0];
  /** The start of a row whose quoted cell continues in the next chunk. */
  let remainder = "";
  for (const chunk of createChunks()) {
    const text = remainder + normaliseSpaces(chunk, delimiter);
    const isLast = ++chunkCount === chunkEnds.length;
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, !isLast);
    const invalidRows = new Set(errors.map(({ row }) => row));
    for (const [index, cells] of data.entries()) {
      if (++rowNumber <= header.index + 1) continue;
      if (invalidRows.has(index)) throw createUnclosedQuoteError(rowNumber);
      // The builder does not count the cells of blank rows, which also take time.
      cellCount += cells.length;
      checkCellCount(cellCount);
      for (const cell of cells) checkCellLength(cell, rowNumber);
      if (delimiter === " " && cells.length < headings.length && cells[0] && !isComment(cells)) {
        const message = `Row ${rowNumber} has fewer values than the header. Between spaces, write * for a missing one.`;
        throw new InputError(message, "count-mismatch", { row: rowNumber });
      }
      builder.add(cells, rowNumber);
    }
    remainder = text.slice(meta.cursor);
    if (!isLast && remainder.length > LIMITS.rowCharacters) throw createUnclosedQuoteError(rowNumber + 1);
    if (chunkCount % 8 === 0) onProgress?.(chunkCount / chunkEnds.length);
  }
  return { ...builder.finish(name), decimalMark: delimiter === ";" ? undefined : "." };
}

function createUnclosedQuoteError(rowNumber: number): InputError {
  return new InputError(`Row ${rowNumber} has a quotation mark that is not closed where its cell ends.`, "syntax", {
    row: rowNumber,
  });
}
