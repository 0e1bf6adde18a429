import { BoundingBoxIndex } from "./bounding-box-index.ts";
import type { OccupancyGrid } from "./occupancy-grid.ts";

const OCCLUSION_COST = 18;
const CROSSING_COST = 2.5;
/** A link this near to a card looks as if it touched it. */
const CLEARANCE = 7;

/** The cost of edges that cross each other or are occluded by a card. */
export class EdgeCrossingCost {
  private readonly x: Float64Array;
  private readonly y: Float64Array;
  private readonly halfWidth: Float64Array;
  private readonly halfHeight: Float64Array;
  private readonly from: Int32Array;
  private readonly to: Int32Array;
  private readonly linksAt: number[][];
  private readonly nodeIndex: BoundingBoxIndex;
  private readonly links: BoundingBoxIndex;

  constructor({ x, y, rows, lattice, component: { parents, sizes } }: OccupancyGrid) {
    this.x = x;
    this.y = y;
    this.halfWidth = Float64Array.from(sizes, (size) => size.width / 2 + CLEARANCE);
    this.halfHeight = Float64Array.from(sizes, (size) => size.height / 2 + CLEARANCE);
    this.from = Int32Array.from(parents.flat());
    this.to = Int32Array.from(parents.flatMap((list, child) => list.map(() => child)));
    this.linksAt = parents.map(() => []);
    for (let link = 0; link < this.from.length; link++) {
      this.linksAt[this.from[link]].push(link);
      this.linksAt[this.to[link]].push(link);
    }
    const [width, height] = [lattice.columns * lattice.cellWidth, rows * lattice.cellHeight];
    this.nodeIndex = new BoundingBoxIndex(x.length, width, height);
    this.links = new BoundingBoxIndex(this.from.length, width, height);
    for (let node = 0; node < x.length; node++) this.updateNode(node);
  }

  get work(): number {
    return this.nodeIndex.work + this.links.work;
  }

  /** Updates the spatial indices. Call it after `node` moves and before evaluating any other node. */
  updateNode(node: number): void {
    const { x, y } = this;
    this.nodeIndex.setBox(node, x[node], y[node], this.halfWidth[node], this.halfHeight[node]);
    for (const link of this.linksAt[node]) {
      const a = this.from[link];
      const b = this.to[link];
      this.links.setBox(
        link,
        (x[a] + x[b]) / 2,
        (y[a] + y[b]) / 2,
        Math.abs(x[a] - x[b]) / 2,
        Math.abs(y[a] - y[b]) / 2,
      );
    }
  }

  /** The cost of `node` and its edges. Returns early once the cost exceeds `limit`. */
  getNodeCost(node: number, limit = Infinity): number {
    const { from, to, links } = this;
    let cost = 0;
    let count = links.search(this.x[node], this.y[node], this.halfWidth[node], this.halfHeight[node]);
    while (count-- > 0) cost += this.getOcclusionCost(from[links.matches[count]], to[links.matches[count]], node);
    const own = this.linksAt[node];
    for (let index = 0; index < own.length && cost <= limit; index++)
      cost += this.getEdgeCost(from[own[index]], to[own[index]]);
    return cost;
  }

  private getEdgeCost(a: number, b: number): number {
    const { x, y, from, to, nodeIndex, links } = this;
    const dx = x[b] - x[a];
    const dy = y[b] - y[a];
    let cost = 0;
    let count = nodeIndex.search(x[a] + dx / 2, y[a] + dy / 2, Math.abs(dx) / 2, Math.abs(dy) / 2);
    while (count-- > 0) cost += this.getOcclusionCost(a, b, nodeIndex.matches[count]);
    count = links.search(x[a] + dx / 2, y[a] + dy / 2, Math.abs(dx) / 2, Math.abs(dy) / 2);
    while (count-- > 0) {
      // Two segments cross if the ends of each are on opposite sides of the other.
      const c = from[links.matches[count]];
      const d = to[links.matches[count]];
      const sideOfC = dx * (y[c] - y[a]) - dy * (x[c] - x[a]);
      const sideOfD = dx * (y[d] - y[a]) - dy * (x[d] - x[a]);
      if (sideOfC * sideOfD >= 0) continue;
      const sideOfA = (x[d] - x[c]) * (y[a] - y[c]) - (y[d] - y[c]) * (x[a] - x[c]);
      if (sideOfA * (sideOfA + sideOfC - sideOfD) < 0) cost += CROSSING_COST;
    }
    return cost;
  }

  /** Decreases with the distance of edge (a, b) from the centre of `card`, so that small moves have a gradient. */
  private getOcclusionCost(a: number, b: number, card: number): number {
    if (card === a || card === b) return 0;
    const { x, y, halfWidth, halfHeight } = this;
    const dx = x[b] - x[a];
    const dy = y[b] - y[a];
    const offsetX = x[card] - x[a];
    const offsetY = y[card] - y[a];
    // A segment meets a box unless its own normal or one of the axes separates them.
    const distance = Math.abs(dx * offsetY - dy * offsetX);
    const maxDistance = halfWidth[card] * Math.abs(dy) + halfHeight[card] * Math.abs(dx);
    const meets =
      distance < maxDistance &&
      Math.abs(offsetX - dx / 2) < halfWidth[card] + Math.abs(dx) / 2 &&
      Math.abs(offsetY - dy / 2) < halfHeight[card] + Math.abs(dy) / 2;
    return meets ? OCCLUSION_COST * (1 - (0.6 * distance) / maxDistance) : 0;
  }
}
