import { checkLimit } from "../../../text/limits.ts";
import { type CellPosition, parseAddress } from "./cell-address.ts";
import type { SparseRow } from "./sheet-rows.ts";
import { decodeChunks } from "./xml-stream.ts";

export interface MergedRange {
  readonly first: CellPosition;
  readonly last: CellPosition;
}

const MERGE_CELL = /mergeCell\s+ref=["']([A-Z]{1,3}\d{1,9}):([A-Z]{1,3}\d{1,9})["']\s*\/?>/g;

/** A wider range is a banner, such as one across the whole sheet. */
const MAX_FILLED_WIDTH = 256;

const NO_CELLS: SparseRow["cells"] = new Map();

/** The ranges follow the rows in the file, so they are found by a scan, which is much faster than a second parse. */
export function findMergedRanges(part: Uint8Array): MergedRange[] {
  const ranges: MergedRange[] = [];
  for (const chunk of decodeChunks(part)) {
    for (const [, first, last] of chunk.matchAll(MERGE_CELL))
      ranges.push({ first: parseAddress(first), last: parseAddress(last) });
    checkLimit("mergedRanges", ranges.length, "merged ranges");
  }
  return ranges.sort((a, b) => a.first.row - b.first.row);
}

/** Yields every row up to the last with content, blank ones included. */
function* insertBlankRows(rows: Iterable<SparseRow>): Generator<SparseRow> {
  let index = 0;
  for (const row of rows) {
    while (index < row.index) yield { index: index++, cells: NO_CELLS };
    index++;
    yield row;
  }
}

/**
 * Yields every row, with the text of each merged range copied to all of its cells. A row's only text is a title or a
 * note, and is not copied sideways. A record whose cells are all merged downwards stays one row.
 */
export function* fillMergedCells(rows: Iterable<SparseRow>, ranges: readonly MergedRange[]): Generator<SparseRow> {
  let active: { firstColumn: number; lastColumn: number; lastRow: number; text: string }[] = [];
  let [nextRange, recordCellCount, filledCellCount] = [0, 0, 0];
  for (const row of insertBlankRows(rows)) {
    const { index, cells } = row;
    if (active.length > 0) active = active.filter(({ lastRow }) => lastRow >= index);
    if (cells.size > 0) recordCellCount = cells.size + active.length;
    for (; ranges[nextRange]?.first.row <= index; nextRange++) {
      const { first, last } = ranges[nextRange];
      const text = cells.get(first.column) ?? "";
      const isFilledSideways = recordCellCount > 1 && last.column - first.column < MAX_FILLED_WIDTH;
      const lastColumn = isFilledSideways ? Math.max(first.column, last.column) : first.column;
      if (text) active.push({ firstColumn: first.column, lastColumn, lastRow: last.row, text });
    }
    for (const { firstColumn, lastColumn } of active) filledCellCount += lastColumn - firstColumn + 1;
    checkLimit("mergedCells", filledCellCount, "merged cells");
    if (active.length === 0 || (cells.size === 0 && active.length >= recordCellCount)) yield row;
    else {
      const filled = new Map(cells);
      for (const { firstColumn, lastColumn, text } of active)
        for (let column = firstColumn; column <= lastColumn; column++) filled.set(column, text);
      yield { index, cells: filled };
    }
  }
}
