import type { OccupancyGrid } from "./occupancy-grid.ts";

/** The unit of all costs is about one short link, of this many pixels. */
const LINK_LENGTH = 220;
const OVERFLOW_ROW_COST = 6;
/** For an edge between vertically overlapping cards, whose direction is harder to read. */
const SAME_ROW_COST = 0.5;
const RANK_MISALIGNMENT_COST = 1;
/** For a nearly horizontal edge in a small layout. */
const SHALLOW_SLOPE_COST = 2;

/** The cost of `node` from the length and slope of its edges, rank misalignment and lattice overflow. */
export function computeEdgeLengthCost({ x, y, row, lattice, component }: OccupancyGrid, node: number): number {
  let cost =
    OVERFLOW_ROW_COST * Math.max(0, row[node] + lattice.rowSpans[node] + lattice.rowsBelow[node] - lattice.rows);
  const sameRankNodes = lattice.sameRankNodes?.[node];
  if (sameRankNodes)
    for (const sameRankNode of sameRankNodes) if (row[sameRankNode] !== row[node]) cost += RANK_MISALIGNMENT_COST;
  // Small layouts tolerate longer edges.
  const perX = (sameRankNodes ? 0.55 : 0.8) / LINK_LENGTH;
  const perY = (sameRankNodes ? 0.75 : 1) / LINK_LENGTH;
  const horizontalCost = lattice.flow === "steps" ? SAME_ROW_COST : 0;
  const neighbours = component.neighbours[node];
  for (let index = 0; index < neighbours.length; index++) {
    const other = neighbours[index];
    const dx = (x[node] - x[other]) * perX;
    const dy = (y[node] - y[other]) * perY;
    const squared = dx * dx + dy * dy;
    // Huber loss: the quadratic part centres a parent over its children; the linear part limits outliers.
    cost += squared < 4 ? 0.5 * squared : 2 * Math.sqrt(squared) - 2;
    if (row[node] < row[other] + lattice.rowSpans[other] && row[other] < row[node] + lattice.rowSpans[node])
      cost += horizontalCost;
    if (sameRankNodes && Math.abs(dx) > 2.5 * Math.abs(dy)) cost += SHALLOW_SLOPE_COST;
  }
  return cost;
}
