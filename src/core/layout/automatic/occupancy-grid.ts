import type { Component } from "./components.ts";
import type { Lattice } from "./lattice.ts";
import type { GridPositions } from "./legalise.ts";

export const EMPTY_CELL = -1;

/** The positions of nodes on a lattice, with the occupant of each cell and the validity tests for moves. */
export class OccupancyGrid {
  readonly component: Component;
  readonly lattice: Lattice;
  readonly column: Int32Array;
  readonly row: Int32Array;
  readonly rows: number;
  /** The centre of each card, in pixels. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  private readonly cells: Int32Array;

  constructor(component: Component, lattice: Lattice, { column, row }: GridPositions) {
    this.component = component;
    this.lattice = lattice;
    this.column = column;
    this.row = row;
    this.rows = row.reduce((max, top, node) => Math.max(max, top + lattice.rowSpans[node]), lattice.rows);
    this.x = new Float64Array(row.length);
    this.y = new Float64Array(row.length);
    this.cells = new Int32Array(this.rows * lattice.columns).fill(EMPTY_CELL);
    for (let node = 0; node < row.length; node++) {
      this.setPosition(node, column[node], row[node]);
      this.fillCells(node, column[node], row[node], node);
    }
  }

  /** Sets the position of `node`. Cell occupancy is unchanged until `fillCells` is called. */
  setPosition(node: number, column: number, row: number): void {
    this.column[node] = column;
    this.row[node] = row;
    this.x[node] = (column + this.lattice.columnSpans[node] / 2) * this.lattice.cellWidth;
    this.y[node] = row * this.lattice.cellHeight + this.component.sizes[node].height / 2;
  }

  /** Assigns to `owner` the cells that `node` covers at (`column`, `row`). */
  fillCells(node: number, column: number, row: number, owner: number): void {
    const { columns, columnSpans, rowSpans } = this.lattice;
    for (let r = row; r < row + rowSpans[node]; r++) {
      for (let c = column; c < column + columnSpans[node]; c++) this.cells[r * columns + c] = owner;
    }
  }

  isInside(node: number, column: number, row: number): boolean {
    const { columns, columnSpans, rowSpans } = this.lattice;
    return column >= 0 && row >= 0 && column + columnSpans[node] <= columns && row + rowSpans[node] <= this.rows;
  }

  /** A node, other than `node` and `ignored`, that `node` would overlap at (`column`, `row`). */
  findOccupant(node: number, column: number, row: number, ignored: number): number {
    const { columns, columnSpans, rowSpans } = this.lattice;
    for (let r = row; r < row + rowSpans[node]; r++) {
      for (let c = column; c < column + columnSpans[node]; c++) {
        const owner = this.cells[r * columns + c];
        if (owner !== EMPTY_CELL && owner !== node && owner !== ignored) return owner;
      }
    }
    return EMPTY_CELL;
  }

  /** Whether a card with its top at `top` would be below its parents and above its children. */
  isInOrder(node: number, top: number): boolean {
    const { row, lattice, component } = this;
    for (const parent of component.parents[node])
      if (top - row[parent] < lattice.getRowOffset(parent, node)) return false;
    for (const child of component.children[node])
      if (row[child] - top < lattice.getRowOffset(node, child)) return false;
    return true;
  }

  /** Exchanges the positions of `a` and `b`, without changing cell occupancy. */
  swap(a: number, b: number): void {
    const column = this.column[a];
    const row = this.row[a];
    this.setPosition(a, this.column[b], this.row[b]);
    this.setPosition(b, column, row);
  }

  canSwap(a: number, b: number): boolean {
    return this.canReplace(a, b) && this.canReplace(b, a) && (this.endsBefore(a, b) || this.endsBefore(b, a));
  }

  private canReplace(node: number, other: number): boolean {
    const column = this.column[other];
    const row = this.row[other];
    return (
      this.isInside(node, column, row) &&
      this.isInOrder(node, row) &&
      this.findOccupant(node, column, row, other) === EMPTY_CELL
    );
  }

  /** Whether `node`, at the position of `other`, would end to the left of its current position or above it. */
  private endsBefore(node: number, other: number): boolean {
    const { column, row, lattice } = this;
    return (
      column[other] + lattice.columnSpans[node] <= column[node] || row[other] + lattice.rowSpans[node] <= row[node]
    );
  }
}
