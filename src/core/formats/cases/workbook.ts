import type { CaseSheet } from "../../dataset/cases/cases.ts";
import { createHeadingFinder, isWeightHeading } from "../../dataset/cases/column-matching.ts";
import type { Network } from "../../network/network.ts";
import { InputError, withErrorLocation } from "../../text/input-error.ts";
import { formatList } from "../../text/list-format.ts";
import { quoteText } from "../../text/quote.ts";
import { checkCellCount, PREVIEW_ROW_COUNT } from "./grid-limits.ts";
import { createHeaderFinder } from "./header.ts";
import { SheetBuilder } from "./sheet-builder.ts";
import { openWorkbook, type Workbook, type Worksheet } from "./xlsx/archive.ts";
import { type CellPosition, formatAddress } from "./xlsx/cell-address.ts";
import { fillMergedCells, findMergedRanges } from "./xlsx/merged-cells.ts";
import { countFilledRows, readRows, SheetDiagnostics, type SparseRow, UNCALCULATED } from "./xlsx/sheet-rows.ts";

const BLANK_ROW = ["", ""];

/** The header of a sheet, the columns that its first rows use, and a function that iterates over all of its rows. */
function openSheet(workbook: Workbook, { path }: Worksheet, network: Network) {
  const part = workbook.readPart(path);
  const ranges = findMergedRanges(part);
  const iterateRows = (diagnostics: SheetDiagnostics) => fillMergedCells(readRows(part, workbook, diagnostics), ranges);
  const firstRows: SparseRow[] = [];
  for (const row of iterateRows(new SheetDiagnostics())) if (firstRows.push(row) === PREVIEW_ROW_COUNT) break;
  const findHeader = (columns: readonly number[]) =>
    createHeaderFinder(network)(firstRows.map((row) => toDenseRow(row, columns)));
  return { part, iterateRows, findHeader, usedColumns: findUsedColumns(firstRows) };
}

function findUsedColumns(rows: Iterable<SparseRow>): number[] {
  const columns = new Set<number>();
  for (const { cells } of rows) for (const column of cells.keys()) columns.add(column);
  return [...columns].sort((a, b) => a - b);
}

function toDenseRow({ cells }: SparseRow, columns: readonly number[]): string[] {
  return columns.map((column) => cells.get(column) ?? "");
}

function withSheetName<T>({ name }: Worksheet, action: () => T): T {
  return withErrorLocation(() => `sheet ${quoteText(name)}`, action);
}

/** The first of the sheets whose header names the most nodes. Visible sheets come before hidden ones. */
function chooseSheet(workbook: Workbook, network: Network): Worksheet | undefined {
  if (workbook.sheets.length < 2) return workbook.sheets[0];
  const candidates = workbook.sheets
    .toSorted((a, b) => Number(a.isHidden) - Number(b.isHidden))
    .map((sheet) => {
      const { findHeader, usedColumns } = withSheetName(sheet, () => openSheet(workbook, sheet, network));
      return { sheet, score: findHeader(usedColumns).score };
    });
  return candidates.reduce((best, each) =>
    Math.floor(each.score) > Math.floor(best.score) || (best.score === 0 && each.score > 0) ? each : best,
  ).sheet;
}

function formatAddresses(cells: readonly CellPosition[]): string {
  return formatList(cells.map(formatAddress));
}

function readSheet(workbook: Workbook, sheet: Worksheet, name: string, network: Network): CaseSheet {
  const { part, iterateRows, findHeader, usedColumns } = openSheet(workbook, sheet, network);
  const filledRowCount = countFilledRows(part);
  const findNode = createHeadingFinder(network);

  const readColumns = (columns: readonly number[]): CaseSheet | undefined => {
    const header = findHeader(columns);
    checkCellCount((filledRowCount - header.index - 1) * columns.length);
    const { headings } = header;
    const builder = new SheetBuilder(headings, network, header.titleRows);
    const diagnostics = new SheetDiagnostics();
    const knownColumns = new Set(columns);
    let cellCount = 0;
    for (const row of iterateRows(diagnostics)) {
      if (row.index <= header.index) continue;
      for (const column of row.cells.keys()) if (!knownColumns.has(column)) return undefined;
      if (row.cells.size > 0) cellCount += columns.length;
      checkCellCount(cellCount);
      builder.add(row.cells.size > 0 ? toDenseRow(row, columns) : BLANK_ROW, row.index + 1);
    }
    const { uncalculatedCells, errorCells, hiddenRows } = diagnostics;
    const result = builder.finish(name);
    const isCaseRow = createRowFilter(result.rows);
    const inputColumns = new Set(
      columns.filter((_, i) => findNode(headings[i] ?? "") || isWeightHeading(headings[i] ?? "")),
    );
    const blockingCells = uncalculatedCells.filter(
      ({ row, column }) => row === header.index || (inputColumns.has(column) && isCaseRow(row + 1)),
    );
    if (blockingCells.length > 0) {
      const message = `No value was saved for the formula in ${formatAddresses(blockingCells)}. Open the workbook in a spreadsheet program and save it again.`;
      throw new InputError(message, "missing-field", { cells: blockingCells.map(formatAddress) });
    }
    const remarks = [
      [`Formulas with no saved value are read as ${UNCALCULATED}`, formatAddresses(uncalculatedCells)],
      ["Cells that hold an error", formatAddresses(errorCells)],
      ["Hidden rows count as cases", formatList(hiddenRows.filter(isCaseRow).map(String))],
    ].flatMap(([remark, list]) => (list ? `${remark}: ${list}.` : []));
    return {
      ...result,
      remarks: [...result.remarks, ...remarks],
      decimalMark: ".",
    };
  };

  // A column without a heading may start below the first rows. Only then is the whole sheet scanned for its columns.
  return readColumns(usedColumns) ?? (readColumns(findUsedColumns(iterateRows(new SheetDiagnostics()))) as CaseSheet);
}

/** Builds the set of row numbers on first use, since most sheets never need it. */
function createRowFilter(rowNumbers: Uint32Array): (rowNumber: number) => boolean {
  let rowSet: Set<number> | undefined;
  return (rowNumber) => {
    rowSet ??= new Set(rowNumbers);
    return rowSet.has(rowNumber);
  };
}

/** Reads the sheet named `sheetName`, or else the one whose header fits the network best. */
export function readWorkbook(bytes: Uint8Array, name: string, network: Network, sheetName?: string): CaseSheet {
  const workbook = openWorkbook(bytes);
  const all = workbook.sheets.map((sheet) => sheet.name);
  const sheet = sheetName === undefined ? chooseSheet(workbook, network) : workbook.sheets[all.indexOf(sheetName)];
  if (!sheet) {
    const message = `There is no sheet "${sheetName ?? ""}". The workbook has ${formatList(all)}.`;
    throw new InputError(message, "unknown-name", { sheet: sheetName, sheets: all });
  }
  const cases = withSheetName(sheet, () => readSheet(workbook, sheet, name, network));
  return { ...cases, tabs: { chosen: sheet.name, all } };
}
