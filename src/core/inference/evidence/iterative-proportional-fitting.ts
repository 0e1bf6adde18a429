import type { TargetMarginal } from "../../evidence/resolve-evidence.ts";
import { findBestConfiguration } from "../junction-tree/circuit.ts";
import type { Propagation } from "../junction-tree/propagation.ts";
import { createRidgeSolver } from "./cholesky.ts";

/** "undecided" means no convergence and no proof of infeasibility. */
export type FitResult = "fitted" | "unfittable" | "undecided";

/** A state with a positive target. Its likelihood is one of the unknowns. */
interface Constraint {
  readonly leaf: number;
  readonly state: number;
  readonly row: number;
  readonly probability: number;
}

const TOLERANCE = 1e-12;
/** Accepted when rounding prevents `TOLERANCE`. A proof of infeasibility needs a margin of a tenth of this. */
const LOOSE_TOLERANCE = 5e-10;
const MAX_ITERATIONS = 300;
const RIDGE = 1e-13;

function getMaxNorm(values: readonly number[]): number {
  return values.reduce((maximum, value) => Math.max(maximum, Math.abs(value)), 0);
}

function computeDotProduct(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, i) => sum + value * b[i], 0);
}

function computeResiduals(propagation: Propagation, constraints: readonly Constraint[]): number[] {
  const marginals = propagation.getMarginals();
  return constraints.map(({ row, probability }) => probability - marginals[row]);
}

function applyStep(
  propagation: Propagation,
  constraints: readonly Constraint[],
  direction: readonly number[],
  stepSize: number,
): void {
  for (const [i, { leaf, state }] of constraints.entries())
    propagation.applyLikelihood(leaf, state, stepSize * direction[i]);
}

/** Jeffrey's rule for one leaf. */
function fitLeaf(propagation: Propagation, constraints: readonly Constraint[]): void {
  propagation.getMarginals();
  const logRatios = constraints.map(({ row, probability }) => Math.log(probability) - propagation.getLogMarginal(row));
  applyStep(propagation, constraints, logRatios, 1);
}

/** The covariance of the constraints' indicators, from the change in the marginals when a likelihood is doubled. */
function computeCovariance(propagation: Propagation, constraints: readonly Constraint[]): Float64Array[] {
  const before = propagation.getMarginals().slice();
  return constraints.map(({ leaf, state, row }, i) => {
    propagation.applyLikelihood(leaf, state, Math.LN2);
    const after = propagation.getMarginals();
    propagation.applyLikelihood(leaf, state, -Math.LN2);
    const getChange = (j: number) => after[constraints[j].row] - before[constraints[j].row];
    return new Float64Array(i + 1).map((_, j) => getChange(j) * (1 + before[row]));
  });
}

/** Line search on the directional derivative: near the optimum, objective values differ only by rounding. */
function searchLine(propagation: Propagation, constraints: readonly Constraint[], direction: readonly number[]): void {
  const computeSlope = () => computeDotProduct(computeResiduals(propagation, constraints), direction);
  const initial = computeSlope();
  if (!(initial > 0)) return;
  const length = getMaxNorm(direction);
  let [lower, upper, stepSize] = [0, Number.POSITIVE_INFINITY, 0];
  for (let iteration = 0, next = Math.min(1, 2 / length); iteration < 40 && next * length < 1e4; iteration++) {
    applyStep(propagation, constraints, direction, next - stepSize);
    stepSize = next;
    const relativeSlope = computeSlope() / initial;
    if (Math.abs(relativeSlope) < 0.2) return;
    if (relativeSlope > 0) lower = stepSize;
    else upper = stepSize;
    next = Number.isFinite(upper) ? (lower + upper) / 2 : 2 * stepSize;
  }
}

/** Whether the targets score higher along `direction` than every possible configuration, which proves infeasibility. */
function isSeparatingDirection(
  propagation: Propagation,
  constraints: readonly Constraint[],
  direction: readonly number[],
): boolean {
  const scores = propagation.logLikelihoods.map((log) => (Number.isFinite(log) ? 0 : log));
  let targetScore = 0;
  for (const [i, { row, probability }] of constraints.entries()) {
    scores[row] = direction[i];
    targetScore += probability * direction[i];
  }
  return (
    targetScore - findBestConfiguration(propagation.circuit, scores).score >
    (getMaxNorm(direction) * LOOSE_TOLERANCE) / 10
  );
}

/**
 * Applies the likelihoods under which every target holds: the I-projection of Csiszár (1975). Iterative proportional
 * fitting converges slowly for strongly correlated targets, so an iteration that fails to halve the error is followed
 * by a Newton step on the convex dual. The Newton direction is also tested as a certificate of infeasibility.
 */
export function fitMarginals(propagation: Propagation, targets: readonly TargetMarginal[]): FitResult {
  const byLeaf = new Map<number, Constraint[]>();
  const first = new Map<number, readonly number[]>();
  for (const { variable: leaf, probabilities } of targets) {
    if (first.get(leaf)?.some((p, state) => Math.abs(p - probabilities[state]) > TOLERANCE)) return "unfittable";
    if (first.has(leaf)) continue;
    const start = propagation.starts[leaf];
    const states = probabilities.map((probability, state) => ({ leaf, state, row: start + state, probability }));
    for (const { state, probability } of states)
      if (probability === 0) propagation.applyLikelihood(leaf, state, -Infinity);
    first.set(leaf, probabilities);
    byLeaf.set(
      leaf,
      states.filter(({ probability }) => probability > 0),
    );
  }
  const groups = [...byLeaf.values()];
  const constraints = groups.flat();
  if (propagation.getLogTotal() === Number.NEGATIVE_INFINITY) return "unfittable";
  const marginals = propagation.getMarginals();
  if (constraints.some(({ row }) => marginals[row] === 0)) return "unfittable";

  // A leaf's likelihoods are scale-invariant, so Newton's method holds one of them constant.
  const free = groups.flatMap((group) => group.toSorted((a, b) => b.probability - a.probability).slice(1));
  let previous = Number.POSITIVE_INFINITY;
  let slowIterationCount = 0;
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    for (const group of groups) fitLeaf(propagation, group);
    const error = getMaxNorm(computeResiduals(propagation, constraints));
    if (error < TOLERANCE || (error < LOOSE_TOLERANCE && slowIterationCount > 2)) return "fitted";
    slowIterationCount = error > previous / 2 ? slowIterationCount + 1 : 0;
    if (slowIterationCount > 0) {
      const solve = createRidgeSolver(computeCovariance(propagation, free), RIDGE);
      const direction = solve(computeResiduals(propagation, free));
      // Solving again isolates the null-space component of the step, which is the candidate certificate.
      if ([direction, solve(direction)].some((each) => isSeparatingDirection(propagation, free, each)))
        return "unfittable";
      searchLine(propagation, free, direction);
    }
    previous = error;
  }
  return "undecided";
}
