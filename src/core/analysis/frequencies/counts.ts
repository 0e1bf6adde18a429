import { formatGrouped } from "../../text/number-format.ts";
import type { CrossTable } from "./cross-table.ts";

/** A whole number of cases, and the probability that it stands for. */
export interface Count {
  readonly cases: number;
  readonly probability: number;
}

export interface Branch {
  /** State indices of the cause. Several if the rarest states are merged into one branch. */
  readonly states: readonly number[];
  readonly withFinding: Count;
  readonly withoutFinding: Count;
}

export const DEFAULT_POPULATION = 100_000;
export const POPULATIONS = Array.from({ length: 11 }, (_, power) => 10 ** (power + 2));
const MAX_BRANCHES = 6;

const sum = (values: readonly number[]) => values.reduce((a, b) => a + b, 0);

export function sumCounts(counts: readonly Count[]): Count {
  return { cases: sum(counts.map(({ cases }) => cases)), probability: sum(counts.map((count) => count.probability)) };
}

/** Whole numbers in proportion to the weights, which add up to `total`: the method of largest remainders. */
function apportion(weights: readonly number[], total: number): number[] {
  const all = sum(weights);
  const quotas = weights.map((weight) => (weight / all) * total);
  const allocations = quotas.map(Math.floor);
  const byRemainder = [...quotas.keys()].sort((a, b) => (quotas[b] % 1) - (quotas[a] % 1));
  for (const index of byRemainder.slice(0, total - sum(allocations))) allocations[index]++;
  return allocations;
}

/** 100,000, or more if it takes more for 100 cases to have the finding and 10 of those the cause. */
export function choosePopulation({ rows }: CrossTable, state: number): number {
  const [both, found] = [rows[state][0], sum(rows.map(([present]) => present))];
  const needed = Math.max(DEFAULT_POPULATION, both > 0 ? 9.5 / both : 0, found > 0 ? 99.5 / found : 0);
  return POPULATIONS.find((population) => population >= needed) ?? Math.max(...POPULATIONS);
}

/** Natural frequencies (Gigerenzer and Hoffrage 1995). The given state always has a branch to itself. */
export function frequencyTree({ rows }: CrossTable, state: number, population: number): Branch[] {
  const byInterest = [...rows.keys()].sort(
    (a, b) => Number(b === state) - Number(a === state) || rows[b][0] - rows[a][0] || rows[b][1] - rows[a][1],
  );
  const mergedStates = rows.length > MAX_BRANCHES ? byInterest.splice(MAX_BRANCHES - 1) : [];
  const groups = byInterest.sort((a, b) => a - b).map((each) => [each]);
  if (mergedStates.length > 0) groups.push(mergedStates);
  const cells = groups.flatMap((states) => [0, 1].map((column) => sum(states.map((each) => rows[each][column]))));
  const counts = apportion(cells, population).map((cases, cell) => ({ cases, probability: cells[cell] }));
  return groups.map((states, i) => ({ states, withFinding: counts[2 * i], withoutFinding: counts[2 * i + 1] }));
}

/** What is possible never reads 0. */
export function formatFrequency({ cases, probability }: Count): string {
  return cases === 0 && probability > 0 ? "<1" : formatGrouped(cases);
}

export interface IconRun {
  readonly icons: number;
  /** Set where a possible group is too small for an icon, and is drawn as part of one. */
  readonly isPartial: boolean;
}

/** Allocates at most `maxIcons` icons, each of which represents a round number of cases. */
export function allocateIcons(counts: readonly Count[], maxIcons: number): { casesEach: number; runs: IconRun[] } {
  const { cases } = sumCounts(counts);
  const power = 10 ** Math.max(0, Math.floor(Math.log10(cases / maxIcons)));
  const casesEach = power * ([1, 2, 5].find((step) => cases <= maxIcons * step * power) ?? 10);
  const weights = counts.map((count) => count.cases);
  const allocations = cases > 0 ? apportion(weights, Math.round(cases / casesEach)) : weights;
  const runs = allocations.map((icons, i) => ({ icons, isPartial: icons === 0 && counts[i].probability > 0 }));
  return { casesEach, runs };
}
