/**
 * Returns a solver of (A + ridge × I) x = b for a positive semi-definite A. `lower` holds the rows of A's lower
 * triangle and is overwritten with the Cholesky factor. Pivots are clamped to at least `ridge`.
 */
export function createRidgeSolver(lower: readonly Float64Array[], ridge: number): (b: readonly number[]) => number[] {
  for (const [i, row] of lower.entries()) {
    for (let j = 0; j <= i; j++) {
      const other = lower[j];
      let sum = row[j];
      for (let k = 0; k < j; k++) sum -= row[k] * other[k];
      row[j] = j < i ? sum / other[j] : Math.sqrt(Math.max(sum, 0) + ridge);
    }
  }
  return (b) => {
    const x = b.slice();
    for (const [i, row] of lower.entries()) {
      for (let k = 0; k < i; k++) x[i] -= row[k] * x[k];
      x[i] /= row[i];
    }
    for (let i = lower.length - 1; i >= 0; i--) {
      x[i] /= lower[i][i];
      for (let k = 0; k < i; k++) x[k] -= lower[i][k] * x[i];
    }
    return x;
  };
}
