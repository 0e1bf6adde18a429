import { findReachable } from "./search.ts";

/** A variable's parents and the evidence on it. */
export interface VariableEvidenceStatus {
  readonly parents: readonly number[];
  /** Whether a finding has non-uniform weights. */
  readonly hasFinding: boolean;
  /** Whether only one state is possible. */
  readonly isCertain: boolean;
  /** Whether its marginal is fixed. */
  readonly isFixed: boolean;
}

/** The variables with a finding, and their ancestors: those whose tables the probability of the findings uses. */
export function getEvidenceAncestors(variables: readonly VariableEvidenceStatus[]): Set<number> {
  const observed = variables.flatMap(({ hasFinding, isFixed }, index) => (hasFinding || isFixed ? [index] : []));
  return findReachable(observed, (variable) => variables[variable].parents);
}

/**
 * For each variable to which the table of some source is requisite, one such source. This is Bayes-ball (Shachter
 * 1998) sent out from the tables instead of from the query, so that one linear pass serves every variable.
 *
 * A fixed variable stops the ball as an observed one does, since its marginal cannot move. A table that bears on two
 * of them can still move their joint, and then the ball goes on through both.
 */
export function findDependents(
  variables: readonly VariableEvidenceStatus[],
  sources: Iterable<number>,
): Map<number, number> {
  const evidenceAncestors = getEvidenceAncestors(variables);
  const children: number[][] = variables.map(() => []);
  for (const [child, { parents }] of variables.entries()) for (const parent of parents) children[parent].push(child);
  const reached = new Map<number, number>();
  const visited = new Set<number>();

  for (const source of sources) {
    const tables = [source];
    const reachedFixed = new Set<number>();
    const markReached = (variable: number) => {
      if (reached.has(variable)) return;
      reached.set(variable, source);
      if (evidenceAncestors.has(variable)) tables.push(variable);
      for (const child of children[variable]) tables.push(child);
    };
    for (let table = tables.pop(); table !== undefined; table = tables.pop()) {
      if (visited.has(table)) continue;
      visited.add(table);
      for (const member of evidenceAncestors.has(table) ? [table, ...variables[table].parents] : [table]) {
        if (variables[member].isCertain) continue;
        if (!variables[member].isFixed || reachedFixed.size > 1) markReached(member);
        else if (reachedFixed.add(member).size > 1) reachedFixed.forEach(markReached);
      }
    }
  }
  return reached;
}
