import { escapeControlCharacters } from "./terminal.ts";

const MAX_COLUMN_WIDTH = 60;

/** Rows of text with their columns lined up. */
export function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(escapeControlCharacters));
  const widths = cells[0].map((_, i) => cells.reduce((max, row) => Math.max(max, row[i].length), 0));
  return cells.map((row) =>
    row
      .map((cell, i) => cell.padEnd(Math.min(widths[i], MAX_COLUMN_WIDTH)))
      .join("  ")
      .trimEnd(),
  );
}
