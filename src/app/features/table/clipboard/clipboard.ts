import {
  convertBlockToSheet,
  createLabelledSheet,
  formatSheetNumber,
} from "../../../../core/dataset/clipboard/table-copy.ts";
import { type Paste, pasteCells, pasteSheet } from "../../../../core/dataset/clipboard/table-paste.ts";
import { type Cell, formatCell } from "../../../../core/network/cell.ts";
import { getColumnNames } from "../../../../core/network/table-edits.ts";
import { countRows, getRowWidth } from "../../../../core/network/table-layout.ts";
import { InputError } from "../../../../core/text/input-error.ts";
import { formatCountWithNoun, formatList } from "../../../../core/text/list-format.ts";
import { getLocalDecimalMark } from "../../../../core/text/number-parser.ts";
import { quoteText } from "../../../../core/text/quote.ts";
import { copyText } from "../../../document/clipboard-access.ts";
import { finishTyping } from "../editing/actions.ts";
import { editTable } from "../editing/draft.ts";
import {
  changeGrid,
  type Grid,
  getCellUnit,
  getCurrentGrid,
  getSelectedBlock,
  getSelectionBounds,
} from "../editing/grid-store.ts";
import { parseSheet, serializeSheet } from "./sheet-text.ts";

/** The cells behind the text last copied, so that fractions and blanks survive a paste within the editor. */
let copied: { readonly text: string; readonly cells: string[][] } | undefined;

/** A spreadsheet set to German reads 0.998 as 998, and the browser's language is the best sign of that setting. */
function createCellFormatter({ node }: Grid): (cell: Cell) => string {
  const decimalMark = getLocalDecimalMark();
  return (cell) => formatSheetNumber(cell, getCellUnit(node), decimalMark);
}

export function serializeCellSelection(): string {
  const grid = getCurrentGrid();
  const block = getSelectedBlock(grid);
  const text = serializeSheet(convertBlockToSheet(grid.node, block, createCellFormatter(grid)));
  copied = { text, cells: convertBlockToSheet(grid.node, block, formatCell) };
  return text;
}

export async function copyTable(): Promise<void> {
  if (!finishTyping()) return;
  const grid = getCurrentGrid();
  const text = serializeSheet(createLabelledSheet(grid.node, grid.parents, createCellFormatter(grid)));
  if (await copyText(text, "table"))
    changeGrid({
      error: undefined,
      statusMessage: `Copied ${formatCountWithNoun(countRows(grid.parents), "row", "rows")} with labels.`,
    });
}

function describePaste({ node }: Grid, { changes, columns, unit, isTransposed }: Paste, isOwn: boolean): string {
  if (changes.size === 0) return "Pasted: the same numbers as before.";
  const where = columns.length === 1 && getRowWidth(node) > 1 ? ` under ${getColumnNames(node)[columns[0]]}` : "";
  const how =
    !isOwn && unit !== getCellUnit(node) ? `, as ${unit === "percent" ? "percentages" : "probabilities"}` : "";
  return `Pasted ${formatCountWithNoun(changes.size, "row", "rows")}${where}${how}${isTransposed ? ", from columns" : ""}.`;
}

function describeSkipped(texts: readonly string[], singular: string, plural: string): string {
  return texts.length > 0
    ? ` Skipped ${formatCountWithNoun(texts.length, singular, plural)}: ${formatList(texts.map(quoteText))}.`
    : "";
}

export function pasteText(text: string): void {
  let statusMessage = "";
  const isAccepted = editTable((grid) => {
    const target = { rows: grid.rows, ...getSelectionBounds(grid) };
    const own = text !== "" && copied?.text === text.replaceAll("\r\n", "\n") ? copied.cells : undefined;
    try {
      const paste = own
        ? pasteCells(grid, own, target)
        : pasteSheet(grid, parseSheet(text), target, getCellUnit(grid.node));
      statusMessage =
        describePaste(grid, paste, own !== undefined) +
        describeSkipped(paste.skippedRows, "row", "rows") +
        describeSkipped(paste.skippedColumns, "column", "columns");
      return paste.changes;
    } catch (error) {
      throw error instanceof InputError
        ? new InputError(`Nothing was pasted. ${error.message}`, error.code, error.parameters)
        : error;
    }
  });
  if (isAccepted) changeGrid({ statusMessage, focus: {} });
}
