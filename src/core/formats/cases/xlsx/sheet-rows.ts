import { parseDate } from "numfmt";
import { checkLimit } from "../../../text/limits.ts";
import { checkCellLength } from "../grid-limits.ts";
import { isTrue, type Workbook } from "./archive.ts";
import { type CellPosition, parseColumn } from "./cell-address.ts";
import {
  type Attributes,
  createDamagedWorkbookError,
  createXmlParser,
  decodeChunks,
  TextCollector,
} from "./xml-stream.ts";

/** The text of a formula that has no cached value. */
export const UNCALCULATED = "#UNCALCULATED!";

const MAX_COLUMNS = 16_384;

/** A row's non-empty cells by column index. It is sparse, so a distant cell costs no more than a near one. */
export interface SparseRow {
  readonly index: number;
  readonly cells: ReadonlyMap<number, string>;
}

/** What was noticed while a sheet was read. */
export class SheetDiagnostics {
  readonly uncalculatedCells: CellPosition[] = [];
  readonly errorCells: CellPosition[] = [];
  readonly hiddenRows: number[] = [];
}

function formatCell(value: string, { t: type = "n", s: style }: Attributes, workbook: Workbook): string {
  if (value === "") return "";
  if (type === "b") return isTrue(value) ? "TRUE" : "FALSE";
  if (type === "s") {
    const text = workbook.sharedStrings.at(Number(value));
    if (text === undefined) throw createDamagedWorkbookError();
    return text;
  }
  if (type !== "n" && type !== "d") return value;
  const number = type === "n" ? Number(value) : parseDate(value.replace("T", " ").replace(/Z$/, ""))?.value;
  if (number === undefined || !Number.isFinite(number)) return value;
  return workbook.getFormatter(Number(style ?? 0))(number);
}

/** A fast lower bound on the number of rows with content: those whose last cell is not an empty element. */
export function countFilledRows(part: Uint8Array): number {
  let rowCount = 0;
  for (const chunk of decodeChunks(part)) rowCount += chunk.match(/<\/(\w+:)?c>\s*<\/(\w+:)?row>/g)?.length ?? 0;
  return rowCount;
}

/** Yields the rows that have content, parsing `part` only as far as they are consumed. */
export function* readRows(part: Uint8Array, workbook: Workbook, diagnostics: SheetDiagnostics): Generator<SparseRow> {
  const completedRows: SparseRow[] = [];
  const collector = new TextCollector();
  let cells = new Map<number, string>();
  let attributes: Attributes = {};
  let [row, column, isHidden, hasFormula] = [-1, -1, false, false];

  const finishCell = () => {
    let text = formatCell(collector.takeText(), attributes, workbook);
    // A formula whose result is the empty string has the type "str".
    if (text === "" && hasFormula && attributes.t !== "str") {
      text = UNCALCULATED;
      diagnostics.uncalculatedCells.push({ row, column });
    } else if (attributes.t === "e" && text !== "#N/A") diagnostics.errorCells.push({ row, column });
    if (text === "") return;
    checkCellLength(text, row + 1);
    if (!(column >= 0 && column < MAX_COLUMNS)) throw createDamagedWorkbookError();
    cells.set(column, text);
  };
  const finishRow = () => {
    checkLimit("sheetRows", row + 1, "rows");
    if (isHidden) diagnostics.hiddenRows.push(row + 1);
    completedRows.push({ index: row, cells });
    cells = new Map();
  };
  const parser = createXmlParser({
    onOpen(name, getAttributes) {
      if (name === "c") {
        attributes = getAttributes();
        column = attributes.r ? parseColumn(attributes.r) : column + 1;
        hasFormula = false;
        collector.takeText();
      } else if (name === "row") {
        const { r: rowNumber = row + 2, hidden } = getAttributes();
        if (!Number.isInteger(Number(rowNumber)) || Number(rowNumber) <= row + 1) throw createDamagedWorkbookError();
        [row, column, isHidden] = [Number(rowNumber) - 1, -1, isTrue(hidden)];
      } else if (name === "f") hasFormula = true;
      else collector.setElementOpen(name, true);
    },
    onText: collector.appendText,
    onClose(name) {
      if (name === "c") finishCell();
      else if (name === "row" && cells.size > 0) finishRow();
      else collector.setElementOpen(name, false);
    },
  });
  for (const chunk of decodeChunks(part)) {
    parser.write(chunk);
    yield* completedRows.splice(0);
  }
  parser.end();
}
