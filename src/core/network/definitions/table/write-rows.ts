import { InputError } from "../../../text/input-error.ts";
import { type Cell, unwrapRemainder } from "../../cell.ts";
import { getNodeLabel, type Node, type Table } from "../../network.ts";
import { fillRemainderCell } from "../../row.ts";
import { getRowWidth, markDeterministic } from "../../table-layout.ts";

const areCellsEqual = (a: Cell, b: Cell) => typeof a === typeof b && unwrapRemainder(a) === unwrapRemainder(b);

/** The table of `node` with the rows in `changes` replaced; `table` itself if no cell differs. */
export function writeRows(node: Node, table: Table, changes: ReadonlyMap<number, readonly Cell[]>): Table {
  const width = getRowWidth(node);
  const cells = table.cells.slice();
  let isChanged = false;
  for (const [row, written] of changes) {
    for (const [column, cell] of (node.kind === "chance" ? fillRemainderCell(written) : written).entries()) {
      isChanged ||= !areCellsEqual(cell, cells[row * width + column]);
      cells[row * width + column] = cell;
    }
  }
  if (!isChanged) return table;
  if (table.isDeterministic && !markDeterministic(cells, true).isDeterministic) {
    throw new InputError(
      `${getNodeLabel(node)} is deterministic. Make it a table to give it numbers other than 0 and 1.`,
      "invalid-probability",
      { node: node.name },
    );
  }
  return { ...table, cells };
}
