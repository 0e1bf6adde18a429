import { type Cell, cellValue } from "../../network/cell.ts";
import type { Node } from "../../network/network.ts";
import { isSumWithinTolerance } from "../../network/row.ts";
import { getTable } from "../../network/table.ts";
import { formatCountWithNoun } from "../../text/list-format.ts";
import type { Warnings } from "./messages.ts";

/** A row of zeros is how other programs save one that was never filled in. Changes `cells` in place. */
export function convertZeroRowsToBlank(node: Node, cells: Cell[], warnings: Warnings): Cell[] {
  const width = node.states.length;
  let blankCount = 0;
  let unnormalisedCount = 0;
  for (let start = 0; start < cells.length; start += width) {
    let sum = 0;
    for (let i = start; i < start + width; i++) sum += Math.abs(cells[i] as number);
    if (sum === 0) {
      cells.fill(null, start, start + width);
      blankCount++;
    } else if (!isSumWithinTolerance(sum, width)) unnormalisedCount++;
  }
  const formatRowCount = (count: number) => `${node.name} (${formatCountWithNoun(count, "row", "rows")})`;
  if (blankCount > 0) warnings.add("Rows that are missing or all zero are left blank", formatRowCount(blankCount));
  if (unnormalisedCount > 0)
    warnings.add("Rows that do not add up to 1 count as unfilled", formatRowCount(unnormalisedCount));
  return cells;
}

/** A node's table for a format that has no blank cell. */
export function convertBlankRowsToZero(node: Node, warnings: Warnings): number[] {
  const { cells } = getTable(node);
  const width = Math.max(1, node.states.length);
  const numbers = cells.map(cellValue);
  for (let index = cells.indexOf(null); index >= 0; index = cells.indexOf(null, index + 1)) {
    const start = index - (index % width);
    numbers.fill(0, start, start + width);
    index = start + width - 1;
    const kind =
      node.kind === "utility" ? "Blank utilities are written as 0" : "Rows with a blank cell are written as all zeros";
    warnings.add(kind, node.name);
  }
  return numbers;
}
