const Z = 1.959964;

/** The sum of sample weights and the sum of their squares. */
export interface WeightSums {
  readonly sum: number;
  readonly squares: number;
}

/** The quantile at a normal score `z` of the gamma distribution with this mean and variance (Wilson and Hilferty 1931). */
function computeGammaQuantile(mean: number, variance: number, z: number): number {
  if (!(mean > 0)) return 0;
  const scaledDeviation = Math.sqrt(variance) / mean / 3;
  return mean * Math.max(0, 1 - scaledDeviation ** 2 + z * scaledDeviation) ** 3;
}

/**
 * The lower 95% limit of inside / (inside + outside). Each sum has the gamma interval of Fay and Feuer (1997), whose
 * upper end allows for one more sample of weight `maxWeight`; the two are combined by the method of Donner and Zou
 * (2012) for a ratio. This approaches the Clopper-Pearson interval with equal weights, and the delta method with many
 * samples.
 */
export function computeLowerLimit(inside: WeightSums, outside: WeightSums, maxWeight: number): number {
  const [a, b] = [inside.sum, outside.sum];
  const low = computeGammaQuantile(a, inside.squares, -Z);
  const high = computeGammaQuantile(b + maxWeight, outside.squares + maxWeight ** 2, Z);
  const lowerTerm = low * (2 * a - low);
  if (!(lowerTerm > 0 && high > 0)) return 0;
  return lowerTerm / (lowerTerm + a * b + Math.sqrt((a * b) ** 2 + lowerTerm * high * (high - 2 * b)));
}
