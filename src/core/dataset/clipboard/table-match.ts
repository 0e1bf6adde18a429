import { getNodeLabel } from "../../network/network.ts";
import { getColumnNames } from "../../network/table-edits.ts";
import { getRowWidth } from "../../network/table-layout.ts";
import { InputError } from "../../text/input-error.ts";
import { formatCountWithNoun } from "../../text/list-format.ts";
import { formatGrouped } from "../../text/number-format.ts";
import { isSameUnit } from "../../text/number-units.ts";
import { quoteText } from "../../text/quote.ts";
import { isNumberLike } from "../name-matching.ts";
import { classifyRowLabel } from "../sheet-footer.ts";
import { createStateFinder } from "../sheet-names.ts";
import { getHeadingUnit } from "../sheet-units.ts";
import {
  alignStateHeadings,
  createUnknownHeadingsError,
  createUnknownStateError,
  findHeader,
  findLabelColumns,
  type Header,
  isEmptyLine,
  isRowLabel,
  resolveLabelledRows,
  type Sheet,
  type TableNameIndex,
} from "./table-headings.ts";

/** Where numbers without labels go: the rows on show, and the selection among them. */
export interface PasteTarget {
  readonly rows: readonly number[];
  readonly top: number;
  readonly bottom: number;
  readonly left: number;
  readonly right: number;
}

/** `texts[i][j]` belongs in `rows[i]` and `columns[j]` of the table. */
export interface Match {
  readonly rows: readonly number[];
  readonly columns: readonly number[];
  readonly texts: Sheet;
  /** Whether names, and not the selection alone, decided where things go. */
  readonly isNamed: boolean;
  /** The lines of the sheet that were not used: titles, totals and notes. */
  readonly skippedLines?: Sheet;
  /** For each column of the sheet that was not used, its heading or else its first text. */
  readonly skippedColumns?: readonly string[];
}

export const createRange = (start: number, count: number) => Array.from({ length: count }, (_, i) => start + i);
export const getSheetWidth = (sheet: Sheet) => sheet.reduce((width, line) => Math.max(width, line.length), 0);
const selectColumns = (sheet: Sheet, columns: readonly number[]) =>
  sheet.map((line) => columns.map((i) => line[i] ?? ""));
const removeEmptyLines = (sheet: Sheet) => sheet.filter((line) => !isEmptyLine(line));
const listUsedColumns = (sheet: Sheet) =>
  createRange(0, getSheetWidth(sheet)).filter((i) => sheet.some((line) => line[i]));

/** The row or column indices for `count` pasted lines: all, the selection (tiled), or those from the cursor on. */
function getTargetIndices(count: number, first: number, last: number, size: number, noun: "row" | "column"): number[] {
  const selected = last - first + 1;
  if (count === size) return createRange(0, size);
  if (selected % count === 0) return createRange(first, selected);
  const pasted = `The pasted numbers have ${formatCountWithNoun(count, noun, noun === "row" ? "rows" : "columns")}`;
  if (count > size)
    throw new InputError(`${pasted}, but the table shows ${formatGrouped(size)}.`, "count-mismatch", {
      actual: count,
      expected: size,
    });
  if (selected > 1)
    throw new InputError(`${pasted}, but the selection has ${formatGrouped(selected)}.`, "count-mismatch", {
      actual: count,
      expected: selected,
    });
  if (first + count > size)
    throw new InputError(
      `${pasted}, but there is room for ${size - first} from the selected cell on.`,
      "count-mismatch",
      { actual: count, expected: size - first },
    );
  return createRange(first, count);
}

function matchRowsByPosition(texts: Sheet, columns: readonly number[], target: PasteTarget, isNamed: boolean): Match {
  // Under a header the numbers are meant as a whole table, and a row left out would shift all below it.
  if (isNamed && texts.length < target.rows.length && texts.length !== target.bottom - target.top + 1) {
    throw new InputError(
      `The header is followed by ${formatCountWithNoun(texts.length, "row", "rows")}, but the table shows ${target.rows.length}. Label the rows, or select the ones meant.`,
      "count-mismatch",
      { actual: texts.length, expected: target.rows.length },
    );
  }
  const lines = getTargetIndices(texts.length, target.top, target.bottom, target.rows.length, "row");
  const rows = lines.map((line) => target.rows[line]);
  return { rows, columns, texts: rows.map((_, i) => texts[i % texts.length]), isNamed };
}

/** Puts a block of cells at the selection. */
export function matchBlockByPosition(block: Sheet, width: number, target: PasteTarget): Match {
  const columns = getTargetIndices(block[0].length, target.left, target.right, width, "column");
  const repeated = columns.map((_, j) => j % block[0].length);
  return matchRowsByPosition(selectColumns(block, repeated), columns, target, false);
}

/** Without labels, an empty line may be spacing or a blank row. The row count decides. */
function selectDataLines(body: Sheet, target: PasteTarget): Sheet {
  const filled = removeEmptyLines(body);
  const inner = body.slice(body.indexOf(filled[0]), body.lastIndexOf(filled[filled.length - 1]) + 1);
  const sizes = [target.rows.length, target.bottom - target.top + 1];
  const fitting = [filled, inner, body].find((lines) => sizes.includes(lines.length));
  if (fitting || inner.length === filled.length || filled.length > target.rows.length) return fitting ?? filled;
  throw new InputError(
    "The empty lines could be spacing or blank rows. Take them out, or paste the rows' labels too.",
    "ambiguous-layout",
  );
}

function matchWithHeader(nameIndex: TableNameIndex, sheet: Sheet, header: Header, target: PasteTarget): Match {
  const { node, parents } = nameIndex;
  const below = sheet.slice(header.line + 1);
  const body = removeEmptyLines(below);
  const getHeading = (column: number) => header.texts[column] ?? "";
  const headed = [...header.states.keys()].filter((i) => header.states[i] >= 0);
  const rest = listUsedColumns(body).filter((i) => !headed.includes(i) && !(header.parents[i] >= 0));
  const isLabelled = parents.length > 0 && (header.parents.some((p) => p >= 0) || rest.some((i) => i < headed[0]));
  const unheadedColumns = rest.filter((i) => headed.length === 0 || i < headed[0]);
  const candidates = isLabelled
    ? unheadedColumns.filter((i) => body.some((line) => isParentState(nameIndex, line[i])))
    : [];
  const unknown = candidates.map(getHeading).filter((text) => text !== "" && !isCornerText(nameIndex, text));
  if (unknown.length > 0 && parents.some((_, p) => !header.parents.includes(p)))
    throw createUnknownHeadingsError(nameIndex, unknown);
  const labels = isLabelled ? findLabelColumns(nameIndex, body, header.parents, unheadedColumns) : [];
  const others = rest.filter((i) => !labels.includes(i) && body.some((line) => isNumberLike(line[i] ?? "")));

  // Beside a full set of states, other columns are sums or notes. Otherwise one of them may be a misspelt state.
  const unknownColumn = others.find((i) => getHeading(i) !== "" || headed.length > 0);
  if (node.kind === "chance" && headed.length < node.states.length && unknownColumn !== undefined) {
    throw getHeading(unknownColumn)
      ? createUnknownStateError(getHeading(unknownColumn), node)
      : new InputError("A column of numbers has no heading.", "missing-field", { column: unknownColumn + 1 });
  }
  const sources = headed.length > 0 ? headed : others;
  const columns =
    headed.length > 0 ? headed.map((i) => header.states[i]) : inferValueColumns(nameIndex, others.length, target);
  const duplicate = columns.find((column, j) => columns.indexOf(column) !== j);
  if (duplicate !== undefined)
    throw new InputError(
      `The column ${quoteText(getColumnNames(node)[duplicate])} comes twice.`,
      "duplicate-definition",
      { state: getColumnNames(node)[duplicate] },
    );
  const texts = applyHeadingUnits(
    nameIndex,
    sources.map(getHeading),
    selectColumns(isLabelled ? body : selectDataLines(below, target), sources),
  );
  const match = isLabelled
    ? { rows: resolveLabelledRows(nameIndex, body, labels, header.parents), columns, texts, isNamed: true }
    : matchRowsByPosition(texts, columns, target, true);
  const skippedColumns = rest
    .filter((i) => !labels.includes(i) && !sources.includes(i))
    .map((i) => getHeading(i) || (body.find((line) => line[i])?.[i] ?? ""));
  return { ...match, skippedLines: header.titles, skippedColumns };
}

function isParentState({ findParentState }: TableNameIndex, text = ""): boolean {
  return text !== "" && findParentState.some((find) => find(text) >= 0);
}

/** Whether `text` is the corner of a two-way table with one parent, such as "Meat \\ Test". */
function isCornerText({ parents, findParent }: TableNameIndex, text: string): boolean {
  return parents.length === 1 && text.split(/[\\/|]/).some((part) => findParent(part.trim()) === 0);
}

/** Numbers under "Low (%)" are percentages. Throws if a heading states another unit than the utility node's. */
function applyHeadingUnits({ node }: TableNameIndex, headings: readonly string[], texts: Sheet): Sheet {
  // The percent sign of a state named "0-10%" is not the unit of its probabilities.
  const findState = createStateFinder(node);
  const units = headings.map((getHeading) => (findState(getHeading) >= 0 ? undefined : getHeadingUnit(getHeading)));
  if (node.kind === "utility") {
    const conflict = units.findIndex((unit) => unit && node.unit && !isSameUnit(unit, node.unit));
    if (conflict < 0) return texts;
    throw new InputError(
      `The heading ${quoteText(headings[conflict])} states the unit ${units[conflict]}, but ${getNodeLabel(node)} is in ${node.unit}.`,
      "unit-mismatch",
      { node: node.name, actual: units[conflict], expected: node.unit },
    );
  }
  const isPercent = units.map((unit) => isSameUnit(unit ?? "", "%"));
  if (!isPercent.includes(true)) return texts;
  return texts.map((line) => line.map((text, j) => (isPercent[j] && /^[\d.,]+$/.test(text) ? `${text}%` : text)));
}

/** The states meant by columns that have labelled rows but no headings. */
function inferValueColumns({ node }: TableNameIndex, count: number, target: PasteTarget): number[] {
  const width = getRowWidth(node);
  if (count === width) return createRange(0, width);
  if (count === 1) return [target.left];
  throw new InputError(
    `The pasted rows have ${formatCountWithNoun(count, "number", "numbers")} each, but ${getNodeLabel(node)} needs ${width}.`,
    "count-mismatch",
    { node: node.name, actual: count, expected: width },
  );
}

/** A title is a line of one text. A line of several above the numbers is a header that names none of our states. */
function removeTitles(nameIndex: TableNameIndex, sheet: Sheet, target: PasteTarget): Sheet {
  const start = sheet.findIndex((line) => line.some((text) => isNumberLike(text) || isRowLabel(nameIndex, text)));
  const titles = removeEmptyLines(sheet.slice(0, Math.max(0, start)));
  if (titles.length === 0) return sheet;
  const headings = titles.map((line) => line.filter(Boolean)).find((texts) => texts.length > 1);
  if (headings && nameIndex.node.kind === "chance")
    throw createUnknownStateError(headings[headings.length - 1], nameIndex.node);
  if (headings && sheet[start].some((text) => isRowLabel(nameIndex, text)))
    throw createUnknownHeadingsError(nameIndex, headings.slice(0, nameIndex.parents.length));
  const body = sheet.slice(start);
  // Above a single column that falls short of the table, the text is more likely a bad first cell.
  return listUsedColumns(body).length === 1 && removeEmptyLines(body).length < target.rows.length ? sheet : body;
}

/** "0 0.3" over "1 0.8" is P(true) beside a parent's states 0 and 1, or else two rows that do not add up. */
function rejectAmbiguousDigitLabels({ parents: [parent], findParentState: [find] }: TableNameIndex, body: Sheet): void {
  const states = new Set(body.map(([first]) => find(first)));
  const isNormalised = (line: readonly string[]) =>
    [1, 100].includes(Number(line[0]) + Number(line[1].replace(",", ".")));
  const listsAllStates = !states.has(-1) && states.size === body.length && states.size === parent.states.length;
  if (listsAllStates && body.length > 1 && !body.some(isNormalised) && body.every(([, second]) => second !== "")) {
    throw new InputError(
      `The first column could be probabilities or states of ${getNodeLabel(parent)}. Add a header row.`,
      "ambiguous-layout",
      { node: parent.name },
    );
  }
}

function matchWithoutHeader(nameIndex: TableNameIndex, lines: Sheet, target: PasteTarget): Match {
  const { node, parents, findParentState } = nameIndex;
  const width = getRowWidth(node);
  const body = removeEmptyLines(lines);
  const used = listUsedColumns(body);
  const first = body[0][used[0]] ?? "";
  const fitsLabels = used.length > width && [1, width].includes(used.length - parents.length);
  const startsWithState = findParentState.some((find) => find(first) >= 0);
  if (
    parents.length > 0 &&
    (isRowLabel(nameIndex, first) || (fitsLabels && (startsWithState || !isNumberLike(first))))
  ) {
    const labels = findLabelColumns(nameIndex, body, [], used.slice(0, parents.length));
    const sources = createRange(used[parents.length - 1] + 1, used[used.length - 1] - used[parents.length - 1]);
    const columns = inferValueColumns(nameIndex, sources.length, target);
    return {
      rows: resolveLabelledRows(nameIndex, body, labels),
      columns,
      texts: selectColumns(body, sources),
      isNamed: true,
    };
  }

  if (parents.length === 1 && width === 2 && used.length === 2)
    rejectAmbiguousDigitLabels(nameIndex, selectColumns(body, used));

  // Empty columns at either side are margins, unless they are what makes the block as wide as the table.
  const end = getSheetWidth(body) === width ? width : used[used.length - 1] + 1;
  const start = Math.min(used[0], Math.max(0, end - width));
  const short = body.findIndex((line) => line.length <= used[used.length - 1]);
  if (short >= 0) {
    const [actual, expected] = [
      formatCountWithNoun(Math.max(0, body[short].length - start), "cell", "cells"),
      end - start,
    ];
    throw new InputError(
      `Row ${short + 1} of the pasted numbers has ${actual}, where another has ${expected}.`,
      "count-mismatch",
      { row: short + 1, actual: Math.max(0, body[short].length - start), expected },
    );
  }
  const block = selectColumns(selectDataLines(lines, target), createRange(start, end - start));
  const isColumnVector = parents.length === 0 && block.length === width && end - start === 1;
  return matchBlockByPosition(isColumnVector ? [block.flat()] : block, width, target);
}

/** The header of a sheet. A line of digits, such as "0 1", is one only if the table has no room for it as a row. */
export function detectHeader(nameIndex: TableNameIndex, sheet: Sheet, target: PasteTarget): Header | undefined {
  const header = findHeader(nameIndex, sheet);
  if (!header || header.texts.some((text) => text !== "" && !isNumberLike(text))) return header;
  const line = header.texts;
  const couldBeRow = line[0] !== "" && [1, 100].includes(line.reduce((sum, text) => sum + Number(text), 0));
  // Without parents, the row under a header is an empty line until someone fills it in.
  const lines = nameIndex.parents.length === 0 ? sheet.slice(header.line) : removeEmptyLines(sheet.slice(header.line));
  return couldBeRow && lines.length <= target.rows.length ? undefined : header;
}

/** Returns the number of lines before any totals and notes below the data. */
function findFooterStart(nameIndex: TableNameIndex, sheet: Sheet, target: PasteTarget): number {
  const firstDataLine = sheet.findIndex((line) => line.some(isNumberLike));
  const [firstColumn, secondColumn] = listUsedColumns(sheet);
  let start = sheet.length;
  for (let index = sheet.length - 1; firstDataLine >= 0 && index > firstDataLine; index--) {
    const texts = new Set(sheet[index].filter(Boolean));
    const [label] = texts;
    if (label === undefined) continue;
    if (isNumberLike(label) || isParentState(nameIndex, label) || nameIndex.findState(label) >= 0) break;
    // In a single column, a text is a bad cell unless the table is already complete without it.
    const isNote =
      texts.size === 1 &&
      sheet[index][firstColumn] === label &&
      (secondColumn !== undefined || removeEmptyLines(sheet.slice(firstDataLine, index)).length >= target.rows.length);
    if (!isNote && !classifyRowLabel(label)) break;
    start = index;
  }
  return start;
}

/** Decides which cell of the table each pasted text belongs in: by its labels if it has any, else by position. */
export function matchPastedSheet(nameIndex: TableNameIndex, source: Sheet, target: PasteTarget): Match {
  const footerStart = findFooterStart(nameIndex, source, target);
  const sheet = alignStateHeadings(nameIndex, source.slice(0, footerStart));
  const header = detectHeader(nameIndex, sheet, target);
  const lines = header ? sheet : removeTitles(nameIndex, sheet, target);
  const match = header
    ? matchWithHeader(nameIndex, sheet, header, target)
    : matchWithoutHeader(nameIndex, lines, target);
  const titles = match.skippedLines ?? sheet.slice(0, sheet.length - lines.length);
  return { ...match, skippedLines: removeEmptyLines([...titles, ...source.slice(footerStart)]) };
}
