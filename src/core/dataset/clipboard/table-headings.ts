import { getNodeLabel, type Node } from "../../network/network.ts";
import type { TableNode } from "../../network/table-edits.ts";
import { getRowIndex, getRowLabel, getRowWidth } from "../../network/table-layout.ts";
import { InputError } from "../../text/input-error.ts";
import { formatList, selectPluralForm } from "../../text/list-format.ts";
import { isSameUnit } from "../../text/number-units.ts";
import { quoteText } from "../../text/quote.ts";
import { createValueFinder } from "../cases/value-matching.ts";
import { isNumberLike } from "../name-matching.ts";
import { createColumnFinder, createHeadingMatcher, createStateFinder, type Finder } from "../sheet-names.ts";

/** Pasted text, cut into lines and trimmed cells. */
export type Sheet = readonly (readonly string[])[];

/** The names that pasted text is matched against. */
export interface TableNameIndex {
  readonly node: TableNode;
  readonly parents: readonly Node[];
  readonly findState: Finder;
  readonly findParent: Finder;
  readonly findParentState: readonly Finder[];
}

export function createTableNameIndex(node: TableNode, parents: readonly Node[]): TableNameIndex {
  const matchParent = createHeadingMatcher(parents);
  const findParent: Finder = (text) => {
    const match = matchParent(text);
    const expectedUnit = match && parents[match.index].unit;
    return match && (!match.unit || !expectedUnit || isSameUnit(match.unit, expectedUnit)) ? match.index : -1;
  };
  const findParentState = parents.map(createStateFinder);
  return { node, parents, findState: createColumnFinder(node), findParent, findParentState };
}

export function isEmptyLine(line: readonly string[]): boolean {
  return line.every((text) => text === "");
}

export function createUnknownStateError(text: string, node: Node): InputError {
  const names = node.states.slice(0, 6).map((state) => state.name);
  const list = `${names.join(", ")}${node.states.length > 6 ? ", …" : ""}`;
  return new InputError(`${quoteText(text)} is not a state of ${getNodeLabel(node)} (${list}).`, "unknown-state", {
    node: node.name,
    state: text,
  });
}

export function createUnknownHeadingsError({ node, parents }: TableNameIndex, headings: readonly string[]): InputError {
  const names = parents.map((parent) => getNodeLabel(parent) + (parent.unit ? ` in ${parent.unit}` : ""));
  const subject = selectPluralForm(headings.length, "heading", "headings");
  return new InputError(
    `Unknown ${subject} ${formatList(headings.map(quoteText))}: the parents of ${getNodeLabel(node)} are ${formatList(names, 12)}.`,
    "unknown-node",
    { node: node.name, headings },
  );
}

/** Whether a text is a parent's state that cannot be mistaken for a number. */
export function isRowLabel({ findParentState }: TableNameIndex, text = ""): boolean {
  return text !== "" && !isNumberLike(text) && findParentState.some((find) => find(text) >= 0);
}

export interface Header {
  /** The index of the header's last line. */
  readonly line: number;
  /** For each column, its heading, taken from whichever line of the header has one. */
  readonly texts: readonly string[];
  /** The lines above the data that are not part of the header. */
  readonly titles: Sheet;
  /** For each column of the sheet, the state or the parent that heads it, or -1. */
  readonly states: readonly number[];
  readonly parents: readonly number[];
  /** How many columns it names. */
  readonly score: number;
}

/** The number of leading lines that are searched for a header. */
const MAX_HEADER_LINES = 20;

/** Undefined for a line of data. A line that names nothing, such as a title, scores 0. */
function readHeader(nameIndex: TableNameIndex, sheet: Sheet, line: number): Header | undefined {
  const texts = sheet[line];
  const count = nameIndex.parents.length;
  // The header of a copied table needs no guessing, however its names coincide.
  const positional = {
    parents: texts.map((text, i) => (i < count && nameIndex.findParent(text) === i ? i : -1)),
    states: texts.map((text, i) => (i >= count && nameIndex.findState(text) === i - count ? i - count : -1)),
  };
  const score = [...positional.parents, ...positional.states].filter((index) => index >= 0).length;
  if (score === count + getRowWidth(nameIndex.node))
    return { line, texts, titles: sheet.slice(0, line), ...positional, score };

  const below = sheet.slice(line + 1, line + MAX_HEADER_LINES).find((each) => !isEmptyLine(each)) ?? [];
  // Nodes often share state names, such as True and False: the cell below distinguishes a heading from a row label.
  const states = texts.map((text, i) => (isRowLabel(nameIndex, below[i]) ? -1 : nameIndex.findState(text)));
  const parents = texts.map((text, i) => (states[i] >= 0 ? -1 : nameIndex.findParent(text)));
  const unnamed = texts.filter((_, i) => states[i] < 0 && parents[i] < 0);
  if (unnamed.some((text) => isNumberLike(text) || isRowLabel(nameIndex, text))) return undefined;
  const named = states.filter((state) => state >= 0);
  const isAllDigits = texts.every((text) => text === "" || isNumberLike(text));
  if (
    isAllDigits &&
    named.length > 0 &&
    (named.length !== nameIndex.node.states.length || new Set(named).size < named.length)
  ) {
    return undefined;
  }
  return { line, texts, titles: sheet.slice(0, line), states, parents, score: texts.length - unnamed.length };
}

/** Completes the best line from the other lines above the data: a header may have a line each for parents and states. */
function mergeHeaderLines(nameIndex: TableNameIndex, sheet: Sheet, best: Header): Header {
  const lines: Header[] = [];
  for (let line = 0; line < Math.min(sheet.length - 1, MAX_HEADER_LINES); line++) {
    const header = readHeader(nameIndex, sheet, line);
    const isData = line > best.line && sheet[line].some((text) => isRowLabel(nameIndex, text) || isNumberLike(text));
    const completesParents = header && best.states.every((state) => state < 0) && header.score > 1;
    if (!header || (isData && !completesParents)) break;
    if (!isEmptyLine(sheet[line])) lines.push(header);
  }
  const isTitle = ({ texts, score }: Header) =>
    score === 0 && new Set(texts.filter(Boolean)).size === 1 && !texts.some((text) => /^[([]?%[)\]]?$/.test(text));
  // Nearer lines take precedence.
  const others = lines
    .filter((header) => header.line !== best.line && !isTitle(header))
    .sort((a, b) => Math.abs(a.line - best.line) - Math.abs(b.line - best.line));
  const [texts, states, parents] = [[...best.texts], [...best.states], [...best.parents]];
  const mergedLines = new Set([best.line]);
  for (const other of others) {
    for (const [column, text] of other.texts.entries()) {
      const isNamed = states[column] >= 0 || parents[column] >= 0;
      const [state, parent] = [other.states[column], other.parents[column]];
      if (text === "") continue;
      if (isNamed && /^[([]?%[)\]]?$/.test(text)) texts[column] += " (%)";
      else if (!isNamed && (!texts[column] || state >= 0 || parent >= 0))
        [texts[column], states[column], parents[column]] = [text, state, parent];
      else if (text !== texts[column]) continue;
      mergedLines.add(other.line);
    }
  }
  const line = Math.max(...mergedLines);
  return {
    line,
    texts: Array.from(texts, (text) => text ?? ""),
    titles: sheet.slice(0, line).filter((_, index) => !mergedLines.has(index)),
    states: Array.from(states, (state) => state ?? -1),
    parents: Array.from(parents, (parent) => parent ?? -1),
    score: [...states, ...parents].filter((index) => index >= 0).length,
  };
}

/** Indents a line of state headings that starts above the row labels, as R prints it and as trimmed text has it. */
export function alignStateHeadings(nameIndex: TableNameIndex, sheet: Sheet): Sheet {
  const { parents, findState, findParent, findParentState } = nameIndex;
  if (parents.length === 0) return sheet;
  const index = sheet.slice(0, MAX_HEADER_LINES).findIndex((line, lineIndex) => {
    const texts = line.slice(0, line.findLastIndex(Boolean) + 1);
    const states = new Set(texts.map(findState));
    const next = sheet[lineIndex + 1]?.[0] ?? "";
    const couldBeLabels = findParentState.some((find) => find(texts[0] ?? "") >= 0);
    if (texts.length < 2 || states.size < texts.length || states.has(-1)) return false;
    return (
      (findParent(next) >= 0 || (!couldBeLabels && isRowLabel(nameIndex, next))) &&
      sheet.slice(lineIndex + 1, lineIndex + 3).some(({ length }) => length >= parents.length + texts.length)
    );
  });
  return index < 0 ? sheet : sheet.with(index, [...parents.map(() => ""), ...sheet[index]]);
}

/** The lines above the data that name states and parents. */
export function findHeader(nameIndex: TableNameIndex, sheet: Sheet): Header | undefined {
  let best: Header | undefined;
  for (let line = 0; line < Math.min(sheet.length - 1, MAX_HEADER_LINES); line++) {
    const header = readHeader(nameIndex, sheet, line);
    if (!header) break;
    if (header.score > (best?.score ?? 0)) best = header;
    if (best && sheet[line].some(isNumberLike)) break;
  }
  return best && mergeHeaderLines(nameIndex, sheet, best);
}

/** The column of each parent: the one that it heads, else in the table's order, else the only one that fits. */
export function findLabelColumns(
  nameIndex: TableNameIndex,
  body: Sheet,
  named: readonly number[],
  unheadedColumns: readonly number[],
): number[] {
  const { parents, findParentState } = nameIndex;
  const columns = parents.map((_, p) => named.indexOf(p));
  const unassigned = [...parents.keys()].filter((p) => columns[p] < 0);
  const isLabelColumn = (p: number, column: number) =>
    body.every((line) => !line[column] || findParentState[p](line[column]) >= 0);
  const isInOrder = unassigned.every((p, i) => i < unheadedColumns.length && isLabelColumn(p, unheadedColumns[i]));
  unassigned.forEach((p, i) => {
    const candidates = isInOrder ? [unheadedColumns[i]] : unheadedColumns.filter((column) => isLabelColumn(p, column));
    const name = getNodeLabel(parents[p]);
    if (candidates.length > 1 || columns.includes(candidates[0] ?? Number.NaN)) {
      throw new InputError(
        `It is not clear which column holds the states of ${name}. Head each with its parent's name.`,
        "ambiguous-layout",
        { node: parents[p].name },
      );
    }
    if (candidates.length === 0 && unheadedColumns.length < unassigned.length)
      throw new InputError(`No column holds the states of ${name}.`, "missing-field", { node: parents[p].name });
    columns[p] = candidates[0] ?? unheadedColumns[i];
  });
  return columns;
}

/** The table row that each line names. An empty label repeats the one above, as merged cells do. */
export function resolveLabelledRows(
  { parents, findParentState }: TableNameIndex,
  body: Sheet,
  columns: readonly number[],
  headedParents: readonly number[] = [],
): number[] {
  // Under its parent's name, a label may also be a number within a state's range.
  const finders = parents.map((parent, p) =>
    headedParents.includes(p) ? createValueFinder(parent) : findParentState[p],
  );
  const configuration = parents.map(() => -1);
  const rows = new Set<number>();
  for (const line of body) {
    columns.forEach((column, p) => {
      const text = line[column] ?? "";
      if (text !== "") configuration[p] = finders[p](text);
      if (configuration[p] < 0) throw createUnknownStateError(text, parents[p]);
    });
    const row = getRowIndex(parents, configuration);
    if (rows.has(row))
      throw new InputError(`The row for ${getRowLabel(parents, row)} comes twice.`, "duplicate-definition", {
        row: getRowLabel(parents, row),
      });
    rows.add(row);
  }
  return [...rows];
}
