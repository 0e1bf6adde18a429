import { type Cell, type CellUnit, cellValue, unwrapRemainder } from "../../network/cell.ts";
import { getCellLabel } from "../../network/cell-format.ts";
import type { Node } from "../../network/network.ts";
import { isRowComplete, isSumWithinTolerance, sumRow } from "../../network/row.ts";
import { getCellOptions, getNodeRow, type RowChanges, readCell, type TableNode } from "../../network/table-edits.ts";
import { getRowWidth } from "../../network/table-layout.ts";
import { InputError, withErrorLocation } from "../../text/input-error.ts";
import { roundToDecimals, roundToPrecision } from "../../text/number-format.ts";
import { type DecimalMark, detectDecimalMark } from "../../text/number-parser.ts";
import { isSameUnit } from "../../text/number-units.ts";
import { isNumberLike } from "../name-matching.ts";
import { splitQuantity } from "../sheet-units.ts";
import { createTableNameIndex, isEmptyLine, isRowLabel, type Sheet, type TableNameIndex } from "./table-headings.ts";
import {
  createRange,
  detectHeader,
  getSheetWidth,
  type Match,
  matchBlockByPosition,
  matchPastedSheet,
  type PasteTarget,
} from "./table-match.ts";

export interface Paste {
  readonly changes: RowChanges;
  readonly columns: readonly number[];
  /** What the bare numbers were taken for. */
  readonly unit: CellUnit;
  readonly isTransposed?: boolean;
  /** The heading or first text of each row and column of the pasted sheet that was not used. */
  readonly skippedRows: readonly string[];
  readonly skippedColumns: readonly string[];
}

interface Table {
  readonly node: TableNode;
  readonly parents: readonly Node[];
}

function readCells(
  { node, parents }: Table,
  { rows, columns, texts }: Match,
  unit: CellUnit,
  knownMark?: DecimalMark,
): Cell[][] {
  // Numbers such as 1.200,50 show how the others were written, whatever the browser's language.
  const decimalMark = knownMark ?? detectDecimalMark(texts.flat(), getCellOptions(node, unit));
  return texts.map((line, i) =>
    line.map((text, j) =>
      withErrorLocation(
        () => `Row ${i + 1}, column ${j + 1}, ${getCellLabel(node, parents, rows[i], columns[j])}`,
        () => readCell(node, text.replace(/^['=]/, ""), unit, decimalMark),
      ),
    ),
  );
}

/** Whole rows show by their sums what their bare numbers are. Otherwise they are what the dialog's header says. */
function chooseUnit(table: Table, match: Match, statedUnit: CellUnit): CellUnit {
  const width = getRowWidth(table.node);
  if (table.node.kind !== "chance") return "probability";
  const asProbabilities = readCells(table, match, "probability");
  if (match.columns.length === width) {
    const [ones, hundreds] = [asProbabilities, readCells(table, match, "percent")].map((rows) =>
      rows.map(isRowComplete),
    );
    const one = ones.findIndex((fits, i) => fits && !hundreds[i]);
    const hundred = hundreds.findIndex((fits, i) => fits && !ones[i]);
    if (one >= 0 && hundred >= 0) {
      throw new InputError(
        `Row ${one + 1} adds up to 1 and row ${hundred + 1} to 100, so it is not clear whether these are probabilities or percentages.`,
        "ambiguous-number",
        { rows: [one + 1, hundred + 1] },
      );
    }
    if (one >= 0 || hundred >= 0) return one >= 0 ? "probability" : "percent";
  }
  // A whole row of larger numbers may be counts to normalise; part of a row cannot be.
  const isPartial = (cells: Cell[]) => cells.length < width || cells.includes(null);
  const large = asProbabilities
    .filter(isPartial)
    .flat()
    .find((cell) => cellValue(cell) > 1);
  if (statedUnit === "probability" && large !== undefined) {
    throw new InputError(
      `${cellValue(large)} is more than 1. If these are percentages, choose Percentages and paste again.`,
      "invalid-probability",
      { value: cellValue(large) },
    );
  }
  return statedUnit;
}

/** Whether `pasted` is `stored`, or what a spreadsheet shows of it: six or more digits, or nine decimals. */
function isUnchangedCell(pasted: Cell, stored: Cell): boolean {
  const [shown, value] = [cellValue(pasted), cellValue(stored)];
  if (Object.is(shown, value)) return typeof pasted !== "string" || pasted === unwrapRemainder(stored);
  if (typeof pasted !== "number" || pasted === 0 || !Number.isFinite(value)) return false;
  return (
    createRange(6, 10).some((digits) => roundToPrecision(value, digits) === shown) ||
    roundToDecimals(value, 9) === shown
  );
}

function toChanges(node: TableNode, { rows, columns, isNamed }: Match, cells: readonly Cell[][]): RowChanges {
  // One column of two, given for several rows or by name, is P(true): the other state takes what is left.
  const setsOther =
    getRowWidth(node) === 2 && columns.length === 1 && (isNamed || (rows.length > 1 && columns[0] === 0));
  const changes = new Map<number, Cell[]>();
  rows.forEach((row, i) => {
    const stored = getNodeRow(node, row);
    const isSame = columns.map((column, j) => isUnchangedCell(cells[i][j], stored[column]));
    if (isSame.every(Boolean)) return;
    const written: Cell[] = setsOther ? [null, null] : [...stored];
    columns.forEach((column, j) => {
      written[column] = isSame[j] ? unwrapRemainder(stored[column]) : cells[i][j];
    });
    changes.set(row, written);
  });
  return changes;
}

type PasteAttempt = { paste: Paste; isSound: boolean; error?: undefined } | { error: InputError };

function tryPaste(table: Table, findMatch: () => Match, statedUnit: CellUnit): PasteAttempt {
  try {
    const match = findMatch();
    const asStated = readCells(table, match, statedUnit);
    // An unchanged copy of the table keeps the stated unit, regardless of its row sums.
    const isUnchanged = toChanges(table.node, match, asStated).size === 0;
    const unit = isUnchanged ? statedUnit : chooseUnit(table, match, statedUnit);
    const cells = unit === statedUnit ? asStated : readCells(table, match, unit);
    const isSound = isUnchanged || cells.every((row) => isSumWithinTolerance(sumRow(row), row.length));
    const { columns, skippedLines = [], skippedColumns = [] } = match;
    const skippedRows = skippedLines.map((line) => line.find(Boolean) ?? "");
    const changes = toChanges(table.node, match, cells);
    return { paste: { changes, columns, unit, skippedRows, skippedColumns }, isSound };
  } catch (error) {
    if (error instanceof InputError) return { error };
    throw error;
  }
}

/** Removes a utility node's own unit from cells such as "7.5 kg", so that they are recognised as numbers. */
function removeUtilityUnit(nameIndex: TableNameIndex, sheet: Sheet): Sheet {
  const { kind, unit } = nameIndex.node;
  if (kind !== "utility" || !unit) return sheet;
  return sheet.map((line) =>
    line.map((text) => {
      const quantity = splitQuantity(text);
      const isQuantity = isNumberLike(quantity.numberText) && isSameUnit(quantity.unit, unit);
      return isQuantity && !isRowLabel(nameIndex, text) ? quantity.numberText : text;
    }),
  );
}

/** What pasting a sheet would do to a table. Throws an error that names the cell if any of it does not match. */
export function pasteSheet(table: Table, source: Sheet, target: PasteTarget, unit: CellUnit): Paste {
  if (source.every(isEmptyLine)) throw new InputError("The clipboard holds no numbers.", "no-data");
  const nameIndex = createTableNameIndex(table.node, table.parents);
  const sheet = removeUtilityUnit(nameIndex, source);
  const direct = tryPaste(table, () => matchPastedSheet(nameIndex, sheet, target), unit);
  if (!direct.error && direct.isSound) return direct.paste;

  // GeNIe shows states down the side. Only labels can show that, and where both readings fit, only the sums.
  const transposedSheet = createRange(0, getSheetWidth(sheet)).map((column) => sheet.map((line) => line[column] ?? ""));
  const header = detectHeader(nameIndex, transposedSheet, target);
  if (header?.states.some((state) => state >= 0)) {
    const transposed = tryPaste(table, () => matchPastedSheet(nameIndex, transposedSheet, target), unit);
    if (!transposed.error && (direct.error || transposed.isSound)) {
      const { skippedRows, skippedColumns } = transposed.paste;
      return { ...transposed.paste, isTransposed: true, skippedRows: skippedColumns, skippedColumns: skippedRows };
    }
    if (transposed.error && direct.error && header.score > (detectHeader(nameIndex, sheet, target)?.score ?? 0))
      throw transposed.error;
  }
  if (direct.error) throw direct.error;
  return direct.paste;
}

/** Pastes cells copied in the editor, whose blanks and fractions are exactly what they seem. */
export function pasteCells(table: Table, block: Sheet, target: PasteTarget): Paste {
  const match = matchBlockByPosition(block, getRowWidth(table.node), target);
  const changes = toChanges(table.node, match, readCells(table, match, "probability", "."));
  return { changes, columns: match.columns, unit: "probability", skippedRows: [], skippedColumns: [] };
}
