/**
 * Bucket elimination (Dechter 1999) in logarithms, and its reverse for the marginals, over a problem that is new with
 * every case. So planning is a few list operations, and tables are read in place. Variables go last to first.
 */
export class ComponentElimination {
  private variableCount = 0;
  /** By variable: its states, its bucket's first factor, where its bucket's numbers start, and a scratch stride. */
  private readonly cardinalities: Int32Array;
  private readonly firstFactor: Int32Array;
  private readonly firstConditional: Int32Array;
  private readonly firstCellIndex: Int32Array;
  private readonly strideByVariable: Int32Array;
  /** The factors are the tables and then the messages. Each has a first cell, terms, and the next in its bucket. */
  private tableCount = 0;
  private factorCount = 0;
  private readonly origins: Int32Array;
  private readonly firstTerm: Int32Array;
  private readonly nextFactor: Int32Array;
  /** A term is a variable of a factor, and its stride there. */
  private termCount = 0;
  private readonly termVariables: number[] = [];
  private readonly termStrides: number[] = [];
  /** For each configuration of a bucket: each factor's cell, and the probability of its variable given the others. */
  private cellIndices = new Int32Array(0);
  private conditionals = new Float64Array(0);
  /** For each row of each message: its logarithm, and after `addCounts` its probability. */
  private messages = new Float64Array(0);
  private rowCount = 0;

  /** There may be up to `limit` variables, and as many tables. */
  constructor(limit: number) {
    const allocate = (length = limit + 1) => new Int32Array(length);
    [this.cardinalities, this.firstFactor, this.firstConditional] = [allocate(), allocate(), allocate()];
    [this.firstCellIndex, this.strideByVariable] = [allocate(), allocate()];
    [this.origins, this.firstTerm, this.nextFactor] = [
      allocate(2 * limit + 1),
      allocate(2 * limit + 1),
      allocate(2 * limit),
    ];
  }

  clear(): void {
    this.variableCount = this.factorCount = this.termCount = 0;
  }

  addVariable(size: number): number {
    this.cardinalities[this.variableCount] = size;
    this.firstFactor[this.variableCount] = -1;
    return this.variableCount++;
  }

  addTerm(variable: number, stride: number): void {
    this.termVariables[this.termCount] = variable;
    this.termStrides[this.termCount++] = stride;
  }

  /** Makes a factor of the terms added since the last one. `origin` is its cell with every variable in state 0. */
  addFactor(origin: number): void {
    const factor = this.factorCount++;
    let bucket = -1;
    for (let term = this.firstTerm[factor]; term < this.termCount; term++)
      bucket = Math.max(bucket, this.termVariables[term]);
    this.origins[factor] = origin;
    this.firstTerm[factor + 1] = this.termCount;
    if (bucket < 0) return;
    this.nextFactor[factor] = this.firstFactor[bucket];
    this.firstFactor[bucket] = factor;
  }

  /** Adds the messages, and returns the number of cells that `computeLogSum` will visit; Infinity once that passes `limit`. */
  planElimination(limit: number): number {
    const { cardinalities, firstFactor, nextFactor, firstTerm, termVariables, strideByVariable } = this;
    this.tableCount = this.factorCount;
    let [work, conditionalCount, rowCount] = [0, 0, 0];
    for (let variable = this.variableCount - 1; variable >= 0; variable--) {
      const start = this.termCount;
      let [rows, factors] = [1, 0];
      for (let factor = firstFactor[variable]; factor >= 0; factor = nextFactor[factor], factors++) {
        for (let term = firstTerm[factor]; term < firstTerm[factor + 1]; term++) {
          const other = termVariables[term];
          if (other === variable || strideByVariable[other] !== 0) continue;
          strideByVariable[other] = 1;
          this.addTerm(other, rows <= limit ? rows : 0);
          rows *= cardinalities[other];
        }
      }
      for (let term = start; term < this.termCount; term++) strideByVariable[termVariables[term]] = 0;
      this.firstCellIndex[variable] = work;
      this.firstConditional[variable] = conditionalCount;
      work += rows * cardinalities[variable] * factors;
      if (work > limit) return Number.POSITIVE_INFINITY;
      this.addFactor(rowCount);
      conditionalCount += rows * cardinalities[variable];
      rowCount += rows;
    }
    this.origins[this.factorCount] = this.rowCount = rowCount;
    if (work > this.cellIndices.length) this.cellIndices = new Int32Array(2 * work);
    if (conditionalCount > this.conditionals.length) this.conditionals = new Float64Array(2 * conditionalCount);
    if (rowCount > this.messages.length) this.messages = new Float64Array(2 * rowCount);
    return work;
  }

  /** The log of the sum, over all the variables, of the product of the tables whose logarithms are given. */
  computeLogSum(logTables: Float64Array): number {
    const { cellIndices, conditionals, messages, origins, firstTerm, nextFactor } = this;
    let log = 0;
    for (let variable = this.variableCount - 1, message = this.tableCount; variable >= 0; variable--, message++) {
      const size = this.cardinalities[variable];
      const cells = size * (origins[message + 1] - origins[message]);
      const start = this.firstConditional[variable];
      for (let cell = 0; cell < cells; cell++) conditionals[start + cell] = 0;
      let offset = this.firstCellIndex[variable];
      for (let factor = this.firstFactor[variable]; factor >= 0; factor = nextFactor[factor], offset += cells) {
        this.listCellIndices(factor, variable, message, offset);
        const values = factor < this.tableCount ? logTables : messages;
        for (let cell = 0; cell < cells; cell++) conditionals[start + cell] += values[cellIndices[offset + cell]];
      }
      for (let row = origins[message], from = start; row < origins[message + 1]; row++, from += size)
        messages[row] = normaliseLogs(conditionals, from, from + size);
      if (firstTerm[message] === firstTerm[message + 1]) log += messages[origins[message]];
    }
    return log;
  }

  /** Lists a factor's cell for each configuration of a bucket, whose own variable is the fastest. */
  private listCellIndices(factor: number, variable: number, message: number, offset: number): void {
    const { cellIndices, cardinalities, strideByVariable, firstTerm, termVariables } = this;
    const [first, last] = [firstTerm[factor], firstTerm[factor + 1]];
    for (let term = first; term < last; term++) strideByVariable[termVariables[term]] = this.termStrides[term];
    let length = cardinalities[variable];
    for (let state = 0; state < length; state++)
      cellIndices[offset + state] = this.origins[factor] + state * strideByVariable[variable];
    for (let term = firstTerm[message]; term < firstTerm[message + 1]; term++) {
      const stride = strideByVariable[termVariables[term]];
      const nextLength = length * cardinalities[termVariables[term]];
      for (let cell = offset + length; cell < offset + nextLength; cell++)
        cellIndices[cell] = cellIndices[cell - length] + stride;
      length = nextLength;
    }
    for (let term = first; term < last; term++) strideByVariable[termVariables[term]] = 0;
  }

  /** Adds to each table's cells their probability, once, after a `computeLogSum` that found a positive sum. */
  addCounts(counts: Float64Array, weight: number, slots?: Int32Array): void {
    const { cellIndices, conditionals, messages, origins, firstTerm, nextFactor } = this;
    messages.fill(0, 0, this.rowCount);
    for (let variable = 0, message = this.factorCount - 1; variable < this.variableCount; variable++, message--) {
      const size = this.cardinalities[variable];
      const cells = size * (origins[message + 1] - origins[message]);
      const start = this.firstConditional[variable];
      if (firstTerm[message] === firstTerm[message + 1]) messages[origins[message]] = weight;
      for (let row = origins[message], cell = start; row < origins[message + 1]; row++) {
        const probability = messages[row];
        for (const end = cell + size; cell < end; cell++)
          conditionals[cell] =
            probability > 0 && conditionals[cell] > 0 ? probability * conditionals[cell] || Number.MIN_VALUE : 0;
      }
      let offset = this.firstCellIndex[variable];
      for (let factor = this.firstFactor[variable]; factor >= 0; factor = nextFactor[factor], offset += cells) {
        const isTable = factor < this.tableCount;
        const sums = isTable ? counts : messages;
        if (isTable && slots)
          for (let i = 0; i < cells; i++) sums[slots[cellIndices[offset + i]]] += conditionals[start + i];
        else for (let i = 0; i < cells; i++) sums[cellIndices[offset + i]] += conditionals[start + i];
      }
    }
  }
}

/** Converts logarithms to probabilities in place, without underflow to 0, and returns the log of their sum. */
function normaliseLogs(values: Float64Array, from: number, to: number): number {
  let max = Number.NEGATIVE_INFINITY;
  for (let i = from; i < to; i++) if (values[i] > max) max = values[i];
  let total = 0;
  for (let i = from; i < to; i++) {
    const log = values[i];
    values[i] = log === Number.NEGATIVE_INFINITY ? 0 : log === max ? 1 : Math.exp(log - max) || Number.MIN_VALUE;
    total += values[i];
  }
  for (let i = from; i < to; i++) if (values[i] > 0) values[i] = values[i] / total || Number.MIN_VALUE;
  return max + Math.log(total);
}
