import { type Cardinalities, countConfigurations, type Scope } from "../../factor/factor.ts";
import { Heap } from "../../graph/heap.ts";
import { findReachable } from "../../graph/search.ts";

/** The elimination of one variable. It forms a clique with its neighbours; the added edges are the fill-in. */
export interface EliminationStep {
  readonly variable: number;
  readonly neighbours: Scope;
  /** Configurations of the clique. */
  readonly cells: number;
}

/** The variable with the minimum score is eliminated next (Kjærulff 1990). */
export interface Heuristic {
  /** Whether a fill-in edge counts as the product of its endpoints' cardinalities, or as 1. */
  readonly weighted: boolean;
  readonly score: (fill: number, logCells: number, variable: number) => number;
}

/** Weighted min-fill, with ties broken by clique size. */
export const WEIGHTED_MIN_FILL: Heuristic = { weighted: true, score: (fill, logCells) => fill + logCells / 64 };

/** Planning stops at this total clique size, which no machine can allocate. */
export const MAX_PLANNED_CELLS = 1e15;

/** An undirected graph that updates each variable's fill-in and clique size incrementally. */
export class MoralGraph {
  readonly neighbours: Set<number>[];
  readonly fill: number[];
  readonly logCells: number[];
  /** Variables whose fill-in or clique changed since the caller last emptied this. */
  readonly changed = new Set<number>();
  private readonly logCardinalities: number[];
  private readonly weights: Cardinalities;
  private readonly neighbourWeights: number[];

  /** Connects every two variables that share a scope. */
  constructor(cardinalities: Cardinalities, scopes: readonly Scope[], weighted = false) {
    this.neighbours = cardinalities.map(() => new Set());
    this.weights = weighted ? cardinalities : cardinalities.map(() => 1);
    this.logCardinalities = cardinalities.map(Math.log2);
    this.logCells = this.logCardinalities.slice();
    this.fill = cardinalities.map(() => 0);
    this.neighbourWeights = this.fill.slice();
    for (const scope of scopes) this.completeClique(scope);
  }

  private completeClique(scope: Scope): void {
    for (let i = 1; i < scope.length; i++) {
      const adjacent = this.neighbours[scope[i]];
      for (let j = 0; j < i; j++) if (!adjacent.has(scope[j])) this.addEdge(scope[i], scope[j]);
    }
  }

  private addEdge(a: number, b: number): void {
    const { neighbours, weights, fill, neighbourWeights: weightAround } = this;
    const lowerDegree = neighbours[a].size < neighbours[b].size ? a : b;
    const largerNeighbourhood = neighbours[a + b - lowerDegree];
    let shared = 0;
    for (const common of neighbours[lowerDegree]) {
      if (!largerNeighbourhood.has(common)) continue;
      shared += weights[common];
      fill[common] -= weights[a] * weights[b];
      this.changed.add(common);
    }
    fill[a] += weights[b] * (weightAround[a] - shared);
    fill[b] += weights[a] * (weightAround[b] - shared);
    weightAround[a] += weights[b];
    weightAround[b] += weights[a];
    this.logCells[a] += this.logCardinalities[b];
    this.logCells[b] += this.logCardinalities[a];
    neighbours[a].add(b);
    neighbours[b].add(a);
  }

  /** Connects the neighbours of `variable` pairwise, and removes it. */
  remove(variable: number, adjacent: Scope = [...this.neighbours[variable]]): void {
    const { weights, neighbourWeights: weightAround } = this;
    if (this.fill[variable] !== 0) this.completeClique(adjacent);
    for (const other of adjacent) {
      weightAround[other] -= weights[variable];
      this.fill[other] -= weights[variable] * (weightAround[other] - weightAround[variable] + weights[other]);
      this.logCells[other] -= this.logCardinalities[variable];
      this.neighbours[other].delete(variable);
      this.changed.add(other);
    }
  }
}

/**
 * Greedily eliminates the first `count` variables, stopping when the total clique size reaches `bound`. Simplicial
 * variables (no fill-in) are always eliminated first.
 */
export function computeGreedyOrder(
  cardinalities: Cardinalities,
  scopes: readonly Scope[],
  heuristic: Heuristic,
  bound = MAX_PLANNED_CELLS,
  count = cardinalities.length,
): EliminationStep[] {
  const graph = new MoralGraph(cardinalities, scopes, heuristic.weighted);
  const queue = new Heap<number>();
  const scores = new Array<number>(count).fill(Number.POSITIVE_INFINITY);
  const enqueue = (variable: number) => {
    if (variable >= count || Number.isNaN(scores[variable])) return;
    const fill = graph.fill[variable];
    const logCells = graph.logCells[variable];
    const score = fill === 0 ? -1 / (1 + logCells) : heuristic.score(fill, logCells, variable);
    if (score !== scores[variable]) queue.push(variable, score);
    scores[variable] = score;
  };
  for (let variable = 0; variable < count; variable++) enqueue(variable);
  const steps: EliminationStep[] = [];
  for (let total = 0; steps.length < count; ) {
    const score = queue.minKey;
    const variable = queue.pop();
    if (score !== scores[variable]) continue;
    scores[variable] = Number.NaN;
    const neighbours = [...graph.neighbours[variable]];
    const cells = cardinalities[variable] * countConfigurations(cardinalities, neighbours);
    steps.push({ variable, neighbours, cells });
    total += cells;
    if (total >= Math.min(bound, MAX_PLANNED_CELLS)) break;
    graph.changed.clear();
    graph.remove(variable, neighbours);
    for (const other of graph.changed) enqueue(other);
  }
  return steps;
}

/**
 * Breadth-first order from a pseudo-peripheral vertex (Cuthill and McKee 1969). On grids and time slices it gives
 * smaller cliques than the local heuristics.
 */
export function createCuthillMcKeeHeuristic(cardinalities: Cardinalities, scopes: readonly Scope[]): Heuristic {
  const { neighbours } = new MoralGraph(cardinalities, scopes);
  const traverseBreadthFirst = (start: number) => [...findReachable([start], (variable) => neighbours[variable])];
  const ranks = cardinalities.map(() => -1);
  for (const variable of cardinalities.keys()) {
    if (ranks[variable] >= 0) continue;
    for (const [rank, each] of traverseBreadthFirst(traverseBreadthFirst(variable).at(-1) ?? variable).entries())
      ranks[each] = rank;
  }
  return { weighted: false, score: (_fill, _logCells, variable) => ranks[variable] };
}

export function countTotalCells(steps: readonly EliminationStep[]): number {
  return steps.reduce((sum, step) => sum + step.cells, 0);
}

/** Each variable's index in the elimination order. */
export function getEliminationRanks(steps: readonly EliminationStep[]): number[] {
  const ranks = new Array<number>(steps.length).fill(0);
  for (let rank = 0; rank < steps.length; rank++) ranks[steps[rank].variable] = rank;
  return ranks;
}

/** The bucket of a factor over `scope`: the minimum rank of its variables, or `ranks.length` if it is empty. */
export function getBucketIndex(ranks: readonly number[], scope: Scope): number {
  let first = ranks.length;
  for (const variable of scope) first = Math.min(first, ranks[variable]);
  return first;
}
