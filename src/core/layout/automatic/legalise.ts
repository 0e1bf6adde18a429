import type { Component } from "./components.ts";
import type { Lattice } from "./lattice.ts";
import type { StressLayout } from "./stress.ts";

/** The top left cell of each card. */
export interface GridPositions {
  readonly column: Int32Array;
  readonly row: Int32Array;
}

/** The target row of each node, adjusted to satisfy the offsets to its ancestors and descendants. */
function computeTargetRows({ parents, children }: Component, lattice: Lattice, targets: StressLayout): Float64Array {
  const rows = targets.y.map((y, node) => y - lattice.rowSpans[node] / 2);
  const raised = rows.slice();
  for (let node = rows.length - 1; node >= 0; node--) {
    raised[node] = Math.min(raised[node], lattice.rows - lattice.rowSpans[node]);
    for (const child of children[node])
      raised[node] = Math.min(raised[node], raised[child] - lattice.getRowOffset(node, child));
  }
  for (let node = 0; node < rows.length; node++) {
    const lowest = lattice.rows - lattice.rowSpans[node] - lattice.rowsBelow[node];
    rows[node] = Math.max(0, Math.floor(Math.min(lowest, (rows[node] + raised[node]) / 2)));
    for (const parent of parents[node])
      rows[node] = Math.max(rows[node], rows[parent] + lattice.getRowOffset(parent, node));
  }
  return rows;
}

/**
 * Assigns cells from the top down, each node as near to its target as its parents and the occupied cells allow
 * (Hill's "Tetris" legalisation, 2002). The last nodes may overflow the bottom of `lattice`.
 */
export function legalisePositions(component: Component, lattice: Lattice, targets: StressLayout): GridPositions {
  const rows = computeTargetRows(component, lattice, targets);
  const positions = { column: new Int32Array(rows.length), row: new Int32Array(rows.length) };
  const firstFree = new Int32Array(lattice.columns);
  for (const node of Array.from(rows, (_, index) => index).sort((a, b) => rows[a] - rows[b])) {
    const columnSpans = lattice.columnSpans[node];
    const targetColumn = Math.max(
      0,
      Math.min(lattice.columns - columnSpans, Math.round(targets.x[node] - columnSpans / 2)),
    );
    let top = rows[node];
    for (const parent of component.parents[node])
      top = Math.max(top, positions.row[parent] + lattice.getRowOffset(parent, node));
    let best = Infinity;
    for (let step = 0; step < 2 * lattice.columns; step++) {
      const shift = step % 2 ? -(step + 1) / 2 : step / 2;
      const column = targetColumn + shift;
      const horizontalCost = Math.abs(shift) * lattice.cellWidth;
      if (horizontalCost >= best) break;
      if (column < 0 || column + columnSpans > lattice.columns) continue;
      let row = top;
      for (let cell = column; cell < column + columnSpans; cell++) row = Math.max(row, firstFree[cell]);
      const cost = horizontalCost + 3 * (row - top) * lattice.cellHeight;
      if (cost >= best) continue;
      best = cost;
      positions.column[node] = column;
      positions.row[node] = row;
    }
    firstFree.fill(
      positions.row[node] + lattice.rowSpans[node],
      positions.column[node],
      positions.column[node] + columnSpans,
    );
  }
  return positions;
}
