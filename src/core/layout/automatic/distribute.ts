import type { Box } from "../geometry.ts";
import type { Lattice } from "./lattice.ts";
import type { StressLayout } from "./stress.ts";

/**
 * The column and row of each node's centre when `stressLayout` is spread uniformly over `lattice`. Recursive
 * bisection (Breuer 1977) preserves adjacency.
 */
export function distributeOverLattice(stressLayout: StressLayout, lattice: Lattice): StressLayout {
  const count = stressLayout.x.length;
  const even = { x: new Float64Array(count), y: new Float64Array(count) };
  const countCells = (nodes: readonly number[]) =>
    nodes.reduce((sum, n) => sum + lattice.columnSpans[n] * lattice.rowSpans[n], 0);

  function bisect(nodes: number[], space: Box, from: StressLayout): void {
    if (nodes.length === 1) {
      even.x[nodes[0]] = space.x + space.width / 2;
      even.y[nodes[0]] = space.y + space.height / 2;
      return;
    }
    const isWide = space.width / lattice.columnSpans[nodes[0]] > space.height / lattice.rowSpans[nodes[0]];
    const [axis, extent] = isWide ? (["x", "width"] as const) : (["y", "height"] as const);
    const along = from[axis];
    nodes.sort((a, b) => along[a] - along[b]);
    const first = nodes.slice(0, nodes.length >> 1);
    const cut = (space[extent] * countCells(first)) / countCells(nodes);
    bisect(first, { ...space, [extent]: cut }, from);
    bisect(nodes.slice(first.length), { ...space, [axis]: space[axis] + cut, [extent]: space[extent] - cut }, from);
  }

  const nodes = Array.from(stressLayout.x, (_, node) => node);
  const whole = { x: 0, y: 0, width: lattice.columns, height: lattice.rows };
  if (lattice.flow !== "serpentine") {
    bisect(nodes, whole, stressLayout);
    return even;
  }
  // The stress layout is a tall strip. Cut it into bands and transpose them, reversing every second one.
  nodes.sort((a, b) => stressLayout.y[a] - stressLayout.y[b]);
  const length = stressLayout.y[nodes[count - 1]] - stressLayout.y[nodes[0]];
  const bands = Math.max(1, Math.min(count, Math.round((0.8 * length) / Math.sqrt(count))));
  const turns = [
    { x: stressLayout.y, y: stressLayout.x },
    { x: stressLayout.y.map((y) => -y), y: stressLayout.x.map((x) => -x) },
  ];
  for (let band = 0; band < bands; band++) {
    const piece = nodes.slice(Math.floor((band * count) / bands), Math.floor(((band + 1) * count) / bands));
    bisect(piece, { ...whole, y: (band * lattice.rows) / bands, height: lattice.rows / bands }, turns[band % 2]);
  }
  return even;
}
