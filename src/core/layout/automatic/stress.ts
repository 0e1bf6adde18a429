import type { Component } from "./components.ts";
import type { Random } from "./random.ts";

/** A point for each node. */
export interface StressLayout {
  readonly x: Float64Array;
  readonly y: Float64Array;
}

const PIVOTS = 24;
const ROUNDS = 16;

interface Pivot {
  readonly node: number;
  readonly distances: Int32Array;
}

function computeDistances({ neighbours }: Component, start: number): Int32Array {
  const distances = new Int32Array(neighbours.length).fill(-1);
  distances[start] = 0;
  const queue = [start];
  for (const node of queue) {
    for (const next of neighbours[node]) {
      if (distances[next] >= 0) continue;
      distances[next] = distances[node] + 1;
      queue.push(next);
    }
  }
  return distances;
}

/** Nodes far from each other, each the farthest from those before it. */
function choosePivots(component: Component): Pivot[] {
  const nearest = new Int32Array(component.nodes.length).fill(component.nodes.length);
  const pivots: Pivot[] = [];
  for (let node = 0; pivots.length < Math.min(PIVOTS, nearest.length); ) {
    const distances = computeDistances(component, node);
    pivots.push({ node, distances });
    for (let other = 0; other < nearest.length; other++) nearest[other] = Math.min(nearest[other], distances[other]);
    for (let other = 0; other < nearest.length; other++) if (nearest[other] > nearest[node]) node = other;
  }
  return pivots;
}

function relaxPivotDistances({ x, y }: StressLayout, pivot: Pivot, rate: number): void {
  const [pivotX, pivotY] = [x[pivot.node], y[pivot.node]];
  for (let node = 0; node < x.length; node++) {
    const graphDistance = pivot.distances[node];
    const dx = x[node] - pivotX;
    const dy = y[node] - pivotY;
    const pull =
      Math.min(1, rate / (graphDistance * graphDistance)) * (1 - graphDistance / (Math.sqrt(dx * dx + dy * dy) + 1e-9));
    x[node] -= pull * dx;
    y[node] -= pull * dy;
  }
}

function relaxLinks({ x, y }: StressLayout, { parents }: Component, rate: number, minOffset: number): void {
  for (let child = 0; child < x.length; child++) {
    for (const parent of parents[child]) {
      const dx = x[child] - x[parent];
      const dy = y[child] - y[parent];
      const pull = (Math.min(1, rate) * (1 - 1 / (Math.sqrt(dx * dx + dy * dy) + 1e-9))) / 2;
      const lift = Math.min(pull * dy, (dy - minOffset) / 2);
      x[child] -= pull * dx;
      x[parent] += pull * dx;
      y[child] -= lift;
      y[parent] += lift;
    }
  }
}

/**
 * Points whose distances follow those in the graph, with each child about `minOffset` or more below its parents. Minimises
 * stress by stochastic gradient descent (Zheng, Pawley and Goodman 2018), over links and distances to a few pivots.
 */
export function computeStressLayout(component: Component, minOffset: number, random: Random): StressLayout {
  const { parents } = component;
  const points = { x: Float64Array.from(parents, random), y: new Float64Array(parents.length) };
  parents.forEach((list, child) => {
    for (const parent of list) points.y[child] = Math.max(points.y[child], points.y[parent] + minOffset);
  });
  const pivots = choosePivots(component);
  let rate = pivots[0].distances.reduce((a, b) => Math.max(a, b), 1) ** 2;
  const cooling = (0.1 / rate) ** (1 / ROUNDS);
  for (let round = 0; round < ROUNDS; round++, rate *= cooling) {
    for (let turn = 0; turn < pivots.length; turn++) {
      relaxPivotDistances(points, pivots[Math.floor(random() * pivots.length)], rate);
      if (turn % 4 === 3) relaxLinks(points, component, rate, minOffset);
    }
    relaxLinks(points, component, rate, minOffset);
  }
  return points;
}
