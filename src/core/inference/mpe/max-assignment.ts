import { type Assignment, getAssignmentAt, getFlatIndex, LOG_ZERO } from "../../factor/log-factor.ts";
import { LogJunctionTree, type TreePlan } from "./log-junction-tree.ts";

/** The relative tolerance within which two log values are tied. */
const TIE_TOLERANCE = 1e-12;

export interface MaxAssignment {
  /** The log of the maximum. If it is `LOG_ZERO`, `states` is empty. */
  readonly log: number;
  readonly states: Assignment;
  /** Some variables that have another state in an equally good configuration; none only if there is no other. */
  readonly tied: ReadonlySet<number>;
}

export function isAtLeastWithinTolerance(log: number, best: number): boolean {
  return log >= best - TIE_TOLERANCE * Math.max(1, Math.abs(best));
}

/** The configuration of a plan's maximised variables with the greatest value (Dechter 1999), the first among equals. */
export function findMaxAssignment(plan: TreePlan): MaxAssignment {
  const { variables, cardinalities, summedCount, cliques: clusters } = plan;
  const tree = new LogJunctionTree(plan);
  const log = tree.collect();
  const chosen = new Map<number, number>();
  const tied = new Set<number>();
  const getSeparatorIndex = (index = 0) =>
    getFlatIndex(cardinalities, clusters[index].separator, (variable) => chosen.get(variable));
  for (const table of log === LOG_ZERO ? [] : tree.cliqueTables.toReversed()) {
    const maximised = clusters[table.index].summed.filter((variable) => variable >= summedCount);
    if (maximised.length === 0) continue;
    const [b, c] = [getSeparatorIndex(table.left?.index), getSeparatorIndex(table.right?.index)];
    const best = tree.inward[table.start + getSeparatorIndex(table.index)];
    const run = tree.getRunLength(table);
    for (let from = 0; from < table.offsets.length; from += run) {
      if (!isAtLeastWithinTolerance(tree.sumRun(table, b, c, from, from + run), best)) continue;
      for (const [variable, state] of getAssignmentAt(cardinalities, maximised, from / run)) {
        if (!chosen.has(variable)) chosen.set(variable, state);
        else if (chosen.get(variable) !== state) tied.add(variables[variable]);
      }
    }
  }
  return { log, states: new Map([...chosen].map(([variable, state]) => [variables[variable], state])), tied };
}
