import { type Cell, getProbabilityOptions, isRemainder, parseCell } from "../../network/cell.ts";
import type { Node } from "../../network/network.ts";
import { getCellOptions } from "../../network/table-edits.ts";
import { countRows, createBlankRow, getRowLabel, getRowWidth } from "../../network/table-layout.ts";
import { InputError, withErrorLocation } from "../../text/input-error.ts";
import { detectDecimalMark, type NumberOptions } from "../../text/number-parser.ts";
import { createCountError } from "../common/errors.ts";

function readCell(value: unknown, options: NumberOptions): Cell {
  if (typeof value === "number" || value === null) return value;
  // In a file "25%" is 0.25 whatever the unit, and so is never refused as another unit.
  if (typeof value === "string")
    return parseCell(value, value.includes("%") ? { ...options, unit: undefined } : options);
  throw new InputError('A cell must be a number, text such as "1/4" or "25%", or null.', "invalid-number");
}

/** The cells of a `table` field: a list of rows, in which null is a blank row, or all the cells in one list. */
export function readTable(node: Node, parents: readonly Node[], table: readonly unknown[]): Cell[] {
  const width = getRowWidth(node);
  const rows = countRows(parents);
  const isNested = table.some(Array.isArray) || (table.length === rows && table.every((row) => row === null));
  const expectedCount = isNested ? rows : rows * width;
  if (table.length !== expectedCount) {
    const reason = parents.length > 0 ? `each combination of ${parents.map((each) => each.name).join(", ")}` : "";
    const suffix = `${reason && `: a row for ${reason}`}.`;
    throw createCountError(
      `The table of ${node.name} has`,
      table.length,
      isNested ? "row" : "cell",
      expectedCount,
      { node: node.name },
      suffix,
    );
  }
  const cells = createBlankRow(rows * width);
  const texts = node.kind === "utility" ? table.flat().filter((cell) => typeof cell === "string") : [];
  const options = getCellOptions(node, "probability", detectDecimalMark(texts, { unit: node.unit }));
  let row = 0;
  const getLocation = () =>
    `row ${row + 1} of ${node.name}${parents.length > 0 ? ` (${getRowLabel(parents, row)})` : ""}`;
  withErrorLocation(getLocation, () => {
    for (; row < rows; row++) {
      const values = readRow(isNested ? table[row] : table.slice(row * width, (row + 1) * width), width, options);
      for (let s = 0; s < width; s++) cells[row * width + s] = values[s];
    }
  });
  return cells;
}

/** One row over a node's states; null is a blank one. */
export function readRow(values: unknown, width: number, options = getProbabilityOptions()): Cell[] {
  if (values === null) return createBlankRow(width);
  if (!Array.isArray(values)) throw new InputError("A row must be a list in square brackets.", "invalid-field");
  if (values.length !== width) throw createCountError("It has", values.length, "cell", width);
  return values.map((value) => readCell(value, options));
}

/** Marks the cells that follow their rows, leaving their values as they are. False if an index has no value. */
export function applyRemainders(cells: Cell[], indices: readonly number[]): boolean {
  let allFound = true;
  for (const index of indices) {
    const cell = cells[index] ?? null;
    if (cell === null) allFound = false;
    else if (!isRemainder(cell)) cells[index] = { remainder: cell };
  }
  return allFound;
}
