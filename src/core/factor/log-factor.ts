import { roundToSignificantDigits } from "../network/row.ts";
import { type Cardinalities, countConfigurations, type Factor, type Scope, StrideIterator } from "./factor.ts";
import { LOG_ZERO, LogSumExp } from "./log-sum-exp.ts";

export { LOG_ZERO };

/** A factor whose values are natural logarithms, so that products cannot underflow. */
export type LogFactor = Factor;

/** A state for each of some variables. */
export type Assignment = ReadonlyMap<number, number>;

/** The index in a table over `scope` of the configuration that `getState` gives. An undefined state counts as 0. */
export function getFlatIndex(
  cardinalities: Cardinalities,
  scope: Scope,
  getState: (variable: number) => number | undefined,
): number {
  return scope.reduce((index, variable) => index * cardinalities[variable] + (getState(variable) ?? 0), 0);
}

export function getAssignmentAt(cardinalities: Cardinalities, scope: Scope, index: number): Map<number, number> {
  const states = new Map<number, number>();
  let step = countConfigurations(cardinalities, scope);
  for (const variable of scope) {
    step /= cardinalities[variable];
    states.set(variable, Math.floor(index / step) % cardinalities[variable]);
  }
  return states;
}

export function getVariables(factors: readonly { readonly scope: Scope }[]): number[] {
  const variables = new Set<number>();
  for (const { scope } of factors) for (const variable of scope) variables.add(variable);
  return [...variables];
}

/** For each variable of `order`, a flat list of [factor index, stride] for the factors that contain it. */
function getStrides(cardinalities: Cardinalities, factors: readonly LogFactor[], order: Scope): number[][] {
  const strides = new Map(order.map((variable): [number, number[]] => [variable, []]));
  for (const [index, { scope }] of factors.entries()) {
    for (let i = scope.length - 1, step = 1; i >= 0; step *= cardinalities[scope[i--]])
      strides.get(scope[i])?.push(index, step);
  }
  return [...strides.values()];
}

/** The product of `factors` summed over `summed`, as a factor over `scope`. The product is never materialised. */
export function computeSumProduct(
  cardinalities: Cardinalities,
  factors: readonly LogFactor[],
  scope: Scope,
  summed: Scope,
): LogFactor {
  const order = [...scope, ...summed];
  const strides = getStrides(cardinalities, factors, order);
  const counts = order.map((variable) => cardinalities[variable]);
  const states = counts.map(() => 0);
  const columns = factors.map((factor) => factor.values);
  const offsets = factors.map(() => 0);
  const terms = countConfigurations(cardinalities, summed);
  const logs = new Float64Array(countConfigurations(cardinalities, scope));
  const sum = new LogSumExp(1);
  for (let row = 0; row < logs.length; row++) {
    for (let term = 0; term < terms; term++) {
      let log = 0;
      for (let i = 0; i < columns.length; i++) log += columns[i][offsets[i]];
      sum.add(0, log);
      for (let position = order.length - 1; position >= 0; position--) {
        const wraps = ++states[position] === counts[position];
        const delta = wraps ? 1 - counts[position] : 1;
        const pairs = strides[position];
        for (let i = 0; i < pairs.length; i += 2) offsets[pairs[i]] += delta * pairs[i + 1];
        if (!wraps) break;
        states[position] = 0;
      }
    }
    logs[row] = sum.take(0);
  }
  return { scope, values: logs };
}

/** The slice of `factor` that agrees with `known`, in linear or log space. */
export function restrictFactor(cardinalities: Cardinalities, factor: Factor, known: Assignment): Factor {
  const scope = factor.scope.filter((variable) => !known.has(variable));
  if (scope.length === factor.scope.length) return factor;
  const start = getFlatIndex(cardinalities, factor.scope, (variable) => known.get(variable));
  const values = new Float64Array(countConfigurations(cardinalities, scope));
  const iterator = new StrideIterator(cardinalities, scope, factor.scope, [], []);
  for (let i = 0; i < values.length; i++, iterator.advance()) values[i] = factor.values[start + iterator.a];
  return { scope, values };
}

/** A probability from its logarithm: never above 1, and 0 only if impossible. */
export function toProbability(log: number): number {
  return log === LOG_ZERO ? 0 : Math.min(Math.max(roundToSignificantDigits(Math.exp(log)), Number.MIN_VALUE), 1);
}
