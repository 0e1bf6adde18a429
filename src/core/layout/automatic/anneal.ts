import type { EdgeCrossingCost } from "./edge-crossing-cost.ts";
import { computeEdgeLengthCost } from "./edge-length-cost.ts";
import { EMPTY_CELL, type OccupancyGrid } from "./occupancy-grid.ts";
import type { Random } from "./random.ts";

export interface AnnealingSchedule {
  /** The work budget. One unit costs about as much as one segment intersection test. */
  readonly work: number;
  readonly initialTemperature: number;
  readonly finalTemperature: number;
}

const PROPOSALS_PER_NODE = 8;
const WORK_PER_PROPOSAL = 16;

/** Minimises the layout cost by moving and swapping nodes: simulated annealing (Davidson and Harel 1996). */
export class Annealer {
  private readonly grid: OccupancyGrid;
  private readonly random: Random;
  /** If undefined, the cost is edge length only. */
  private readonly crossingCost: EdgeCrossingCost | undefined;
  /** The costs of the current node. `currentCrossingCost` is -1 until it is computed. */
  private currentLengthCost = 0;
  private currentCrossingCost = -1;
  private work = 0;

  constructor(grid: OccupancyGrid, random: Random, crossingCost?: EdgeCrossingCost) {
    this.grid = grid;
    this.random = random;
    this.crossingCost = crossingCost;
  }

  run({ work, initialTemperature, finalTemperature }: AnnealingSchedule): void {
    const getTotalWork = () => this.work + (this.crossingCost?.work ?? 0);
    const start = getTotalWork();
    for (let done = 0; done < work; done = getTotalWork() - start) {
      this.proposeMoves(
        Math.floor(this.random() * this.grid.row.length),
        initialTemperature * (finalTemperature / initialTemperature) ** (done / work),
      );
    }
  }

  /** Proposes positions near `node` and near its neighbours. */
  private proposeMoves(node: number, temperature: number): void {
    const { column, row, lattice, component } = this.grid;
    const neighbours = component.neighbours[node];
    this.currentLengthCost = this.getLengthCost(node);
    this.currentCrossingCost = -1;
    for (let proposal = 0; proposal < PROPOSALS_PER_NODE; proposal++) {
      const near = proposal % 2 ? node : neighbours[Math.floor(this.random() * neighbours.length)];
      const maxDistance = near === node ? 1.6 : 3;
      const toColumn = column[near] + this.sampleStep(maxDistance * lattice.columnSpans[node]);
      const toRow = row[near] + this.sampleStep(maxDistance * lattice.rowSpans[node]);
      this.work += WORK_PER_PROPOSAL;
      if ((toColumn === column[node] && toRow === row[node]) || !this.grid.isInside(node, toColumn, toRow)) continue;
      if (!this.grid.isInOrder(node, toRow)) continue;
      const other = this.grid.findOccupant(node, toColumn, toRow, EMPTY_CELL);
      const maxCostIncrease = -temperature * Math.log(1 - this.random());
      if (other === EMPTY_CELL) this.tryMove(node, toColumn, toRow, maxCostIncrease);
      else this.trySwap(node, other, maxCostIncrease);
    }
  }

  /** A random offset of at most about `maxDistance`, biased towards 0. */
  private sampleStep(maxDistance: number): number {
    return Math.round((2 * this.random() - 1) * (0.6 + this.random() * maxDistance));
  }

  private getLengthCost(node: number): number {
    this.work += this.grid.component.neighbours[node].length;
    return computeEdgeLengthCost(this.grid, node);
  }

  private getCurrentCrossingCost(node: number): number {
    if (this.currentCrossingCost < 0) this.currentCrossingCost = this.crossingCost?.getNodeCost(node) ?? 0;
    return this.currentCrossingCost;
  }

  /** Moves `node` to empty cells if the cost rises by at most `maxCostIncrease`. */
  private tryMove(node: number, toColumn: number, toRow: number, maxCostIncrease: number): void {
    const { grid, crossingCost } = this;
    const fromColumn = grid.column[node];
    const fromRow = grid.row[node];
    const maxCost = maxCostIncrease + this.currentLengthCost + this.getCurrentCrossingCost(node);
    grid.setPosition(node, toColumn, toRow);
    const newLengthCost = this.getLengthCost(node);
    const remainingCost = maxCost - newLengthCost;
    const newCrossingCost = crossingCost && remainingCost >= 0 ? crossingCost.getNodeCost(node, remainingCost) : 0;
    if (newCrossingCost > remainingCost) {
      grid.setPosition(node, fromColumn, fromRow);
      return;
    }
    grid.fillCells(node, fromColumn, fromRow, EMPTY_CELL);
    grid.fillCells(node, toColumn, toRow, node);
    crossingCost?.updateNode(node);
    this.currentLengthCost = newLengthCost;
    this.currentCrossingCost = newCrossingCost;
  }

  private trySwap(a: number, b: number, maxCostIncrease: number): void {
    const { grid, crossingCost } = this;
    let remainingCost =
      maxCostIncrease + this.currentLengthCost + this.getLengthCost(b) + this.getCurrentCrossingCost(a);
    grid.swap(a, b);
    const newLengthCost = this.getLengthCost(a);
    remainingCost -= newLengthCost + this.getLengthCost(b);
    grid.swap(a, b);
    // A reduction in the crossing cost of `b` is ignored, so that most swaps are rejected without computing it.
    if (remainingCost < 0 || !grid.canSwap(a, b)) return;
    remainingCost += crossingCost?.getNodeCost(b) ?? 0;
    this.swap(a, b);
    const newCrossingCost = crossingCost?.getNodeCost(a, remainingCost) ?? 0;
    remainingCost -= newCrossingCost;
    if (remainingCost < 0 || (crossingCost && crossingCost.getNodeCost(b, remainingCost) > remainingCost)) {
      this.swap(a, b);
      return;
    }
    const { column, row } = grid;
    grid.fillCells(a, column[b], row[b], EMPTY_CELL);
    grid.fillCells(b, column[a], row[a], EMPTY_CELL);
    grid.fillCells(a, column[a], row[a], a);
    grid.fillCells(b, column[b], row[b], b);
    this.currentLengthCost = newLengthCost;
    this.currentCrossingCost = newCrossingCost;
  }

  private swap(a: number, b: number): void {
    this.grid.swap(a, b);
    this.crossingCost?.updateNode(a);
    this.crossingCost?.updateNode(b);
  }
}
