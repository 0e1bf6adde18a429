export const LOG_ZERO = Number.NEGATIVE_INFINITY;

/** Running log-sum-exp for `count` independent sums. Each is stored as its maximum term and a multiple of that. */
export class LogSumExp {
  private readonly maxima: Float64Array;
  private readonly multiples: Float64Array;

  constructor(count: number) {
    this.maxima = new Float64Array(count).fill(LOG_ZERO);
    this.multiples = new Float64Array(count);
  }

  /** Adds e ** `log` to the sum at `index`. */
  add(index: number, log: number): void {
    const { maxima, multiples } = this;
    const maximum = maxima[index];
    if (log > maximum) {
      multiples[index] = maximum === LOG_ZERO ? 1 : multiples[index] * Math.exp(maximum - log) + 1;
      maxima[index] = log;
    } else if (log > LOG_ZERO) multiples[index] += Math.exp(log - maximum);
  }

  /** Returns the log of the sum at `index`, and resets that sum. */
  take(index: number): number {
    const maximum = this.maxima[index];
    const multiple = this.multiples[index];
    this.maxima[index] = LOG_ZERO;
    return multiple > 1 ? maximum + Math.log(multiple) : maximum;
  }
}

/** The closed form for two terms: ln(e ** a + e ** b). */
export function addLogs(a: number, b: number): number {
  const maximum = Math.max(a, b);
  return maximum === LOG_ZERO ? maximum : maximum + Math.log1p(Math.exp(Math.min(a, b) - maximum));
}
