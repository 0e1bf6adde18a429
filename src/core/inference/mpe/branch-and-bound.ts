import { type Assignment, LOG_ZERO } from "../../factor/log-factor.ts";
import { isAtLeastWithinTolerance, type MaxAssignment } from "./max-assignment.ts";

/** A partial assignment, and the log of an upper bound on its completions that is exact once it is complete. */
export interface Branch {
  readonly states: Assignment;
  readonly log: number;
}

/**
 * Depth-first branch and bound over `variableCount` variables. `expand` returns the children of a branch, the most
 * promising last, or undefined to abandon the search, in which case the result is undefined.
 */
export function runBranchAndBound(
  variableCount: number,
  root: Branch,
  expand: (branch: Branch, bestLog: number) => readonly Branch[] | undefined,
): MaxAssignment | undefined {
  const stack = [root];
  let best: Branch = { states: new Map(), log: LOG_ZERO };
  const tied = new Set<number>();
  // Once a tie is known, only a strictly better assignment changes the result.
  const canChangeResult = (log: number) =>
    tied.size > 0 ? !isAtLeastWithinTolerance(best.log, log) : isAtLeastWithinTolerance(log, best.log);

  for (let branch = stack.pop(); branch; branch = stack.pop()) {
    if (!canChangeResult(branch.log)) continue;
    if (branch.states.size < variableCount) {
      const children = expand(branch, best.log);
      if (!children) return undefined;
      stack.push(...children);
    } else if (isAtLeastWithinTolerance(best.log, branch.log)) {
      for (const [variable, state] of branch.states) if (best.states.get(variable) !== state) tied.add(variable);
    } else {
      best = branch;
      tied.clear();
    }
  }
  return { ...best, tied };
}
