import { MISSING } from "../../dataset/cases/cases.ts";
import type { Cardinalities, Scope } from "../../factor/factor.ts";
import { countTotalCells } from "../../inference/triangulation/elimination-order.ts";
import { triangulateQuickly } from "../../inference/triangulation/triangulation.ts";
import { ComponentElimination } from "./component-elimination.ts";

/** The tables of all variables laid end to end. Table v is over `scopes[v]`, which ends with v. */
export function computeTableOffsets(cardinalities: Cardinalities, scopes: readonly Scope[]): Int32Array {
  const starts = new Int32Array(scopes.length + 1);
  for (const [table, scope] of scopes.entries())
    starts[table + 1] = starts[table] + scope.reduce((cells, variable) => cells * cardinalities[variable], 1);
  return starts;
}

/** A propagation costs about as much as visiting each cell of the junction tree this many times. */
const PROPAGATION_COST_PER_CELL = 3;
const MAX_WORK = 1 << 22;

/** The cell count above which a propagation is cheaper. */
function computeWorkLimit(cardinalities: Cardinalities, scopes: readonly Scope[]): number {
  return Math.min(PROPAGATION_COST_PER_CELL * countTotalCells(triangulateQuickly(cardinalities, scopes)), MAX_WORK);
}

const UNASSIGNED = -1;

/**
 * The connected components of one case's missing variables. Given the observed values the components are independent,
 * so each is summed out separately, regardless of the network's treewidth.
 */
export class MissingVariableComponents {
  /** 1 for observed variables and their ancestors. Barren variables do not affect the likelihood. */
  readonly isRelevant: Uint8Array;
  private readonly starts: Int32Array;
  /** The scopes end to end, with each member's stride in its table. */
  private readonly firstMember: Int32Array;
  private readonly members: Int32Array;
  private readonly strides: Int32Array;
  /** For each variable, the tables whose scope contains it. */
  private readonly tablesByVariable: number[][];
  /** By table: its cell with every missing member in state 0, and whether it has one but is in no bucket yet. */
  private readonly baseCells: Int32Array;
  private readonly isPending: Uint8Array;
  /** The cells of the tables that have no member missing. */
  private readonly observedCells: Int32Array;
  private observedCount = 0;
  /** By missing variable, its bucket index. */
  private readonly bucketIndices: Int32Array;
  private readonly queue: Int32Array;
  private readonly buckets: ComponentElimination;

  constructor(
    private readonly cardinalities: Cardinalities,
    scopes: readonly Scope[],
    readonly maxWork = computeWorkLimit(cardinalities, scopes),
  ) {
    const count = cardinalities.length;
    this.starts = computeTableOffsets(cardinalities, scopes);
    this.members = Int32Array.from(scopes.flat());
    this.strides = new Int32Array(this.members.length);
    this.firstMember = new Int32Array(count + 1);
    this.tablesByVariable = cardinalities.map(() => []);
    for (const [table, scope] of scopes.entries()) {
      const first = this.firstMember[table];
      this.firstMember[table + 1] = first + scope.length;
      for (let i = scope.length - 1, stride = 1; i >= 0; stride *= cardinalities[scope[i--]]) {
        this.strides[first + i] = stride;
        this.tablesByVariable[scope[i]].push(table);
      }
    }
    this.isRelevant = new Uint8Array(count);
    this.isPending = new Uint8Array(count);
    this.baseCells = new Int32Array(count);
    this.observedCells = new Int32Array(count);
    this.bucketIndices = new Int32Array(count);
    this.queue = new Int32Array(count);
    this.buckets = new ComponentElimination(count);
  }

  /** Loads the case at `offset`. Returns the cell count of its elimination, or Infinity above `maxWork`. */
  loadCase(states: Int16Array, offset: number, countsBarren: boolean): number {
    const { isRelevant, isPending, firstMember, members, strides, baseCells, starts, queue } = this;
    let size = 0;
    for (let variable = 0; variable < isRelevant.length; variable++) {
      const isObserved = countsBarren || states[offset + variable] !== MISSING;
      isRelevant[variable] = isObserved ? 1 : 0;
      this.bucketIndices[variable] = UNASSIGNED;
      if (isObserved) queue[size++] = variable;
    }
    this.observedCount = 0;
    for (let next = 0; next < size; next++) {
      const table = queue[next];
      let cellIndex = starts[table];
      for (let i = firstMember[table]; i < firstMember[table + 1]; i++) {
        const state = states[offset + members[i]];
        if (state !== MISSING) {
          cellIndex += state * strides[i];
          continue;
        }
        isPending[table] = 1;
        if (isRelevant[members[i]] === 0) queue[size++] = members[i];
        isRelevant[members[i]] = 1;
      }
      if (isPending[table] === 1) baseCells[table] = cellIndex;
      else this.observedCells[this.observedCount++] = cellIndex;
    }
    this.fillBuckets(states, offset);
    return this.buckets.planElimination(this.maxWork);
  }

  /** Numbers each component's variables breadth first, so that the most distant are eliminated first. */
  private fillBuckets(states: Int16Array, offset: number): void {
    const { isRelevant, isPending, firstMember, members, bucketIndices: numbers, queue, cardinalities, buckets } = this;
    buckets.clear();
    for (let seed = 0; seed < cardinalities.length; seed++) {
      if (states[offset + seed] !== MISSING || isRelevant[seed] === 0 || numbers[seed] !== UNASSIGNED) continue;
      numbers[seed] = buckets.addVariable(cardinalities[seed]);
      queue[0] = seed;
      for (let next = 0, size = 1; next < size; next++) {
        for (const table of this.tablesByVariable[queue[next]]) {
          if (isPending[table] === 0) continue;
          isPending[table] = 0;
          for (let i = firstMember[table]; i < firstMember[table + 1]; i++) {
            const member = members[i];
            if (states[offset + member] !== MISSING) continue;
            if (numbers[member] === UNASSIGNED) {
              numbers[member] = buckets.addVariable(cardinalities[member]);
              queue[size++] = member;
            }
            buckets.addTerm(numbers[member], this.strides[i]);
          }
          buckets.addFactor(this.baseCells[table]);
        }
      }
    }
  }

  /** ln P(the case), from the logarithms of the tables. */
  computeLogLikelihood(logTables: Float64Array): number {
    let log = this.buckets.computeLogSum(logTables);
    for (let i = 0; i < this.observedCount; i++) log += logTables[this.observedCells[i]];
    return log;
  }

  /** Adds the expected counts after `computeLogLikelihood`. `counts` is indexed by cell, or by `slots[cell]` if given. */
  addCounts(counts: Float64Array, weight: number, slots?: Int32Array): void {
    const { observedCells } = this;
    for (let i = 0; i < this.observedCount; i++) counts[slots ? slots[observedCells[i]] : observedCells[i]] += weight;
    this.buckets.addCounts(counts, weight, slots);
  }
}
