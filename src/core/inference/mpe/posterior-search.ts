import type { Scope } from "../../factor/factor.ts";
import { LOG_ZERO } from "../../factor/log-factor.ts";
import type { Finding } from "../../network/finding.ts";
import type { Network } from "../../network/network.ts";
import { getBeliefsByNode, type ProgressCallback } from "../../query/results/results.ts";
import { Engine, type EngineOptions } from "../engine.ts";
import { runBranchAndBound } from "./branch-and-bound.ts";
import type { MaxAssignment } from "./max-assignment.ts";

/** Proving optimality takes about 1 / P propagations, and seldom fewer than this fraction of that. */
const MIN_PROPAGATION_RATIO = 0.1;

interface SearchOptions extends EngineOptions {
  /** The maximum number of propagations. */
  readonly budget: number;
  readonly onProgress?: ProgressCallback;
}

/**
 * MAP by depth-first branch and bound, for cases where constrained elimination is too large. The posterior of a partial
 * assignment bounds its completions, so a probable explanation needs few propagations. Undefined if `budget` runs out.
 */
export function searchWithPosteriorBound(
  network: Network,
  findings: readonly Finding[],
  variables: Scope,
  { budget, memoryLimit, onProgress }: SearchOptions,
): MaxAssignment | undefined {
  const { nodes } = network;
  if (variables.length > budget) return undefined;
  const engine = new Engine(network, { memoryLimit });
  let propagationCount = 0;
  return runBranchAndBound(variables.length, { states: new Map(), log: 0 }, ({ states, log }, bestLog) => {
    const exceedsBudget = bestLog === LOG_ZERO && Math.exp(log) * budget < MIN_PROPAGATION_RATIO;
    if (++propagationCount > budget || exceedsBudget) return undefined;
    onProgress?.(propagationCount / budget);
    const assumed = [...states].map(
      ([variable, state]): Finding => ({
        node: nodes[variable].id,
        kind: "observed",
        state: nodes[variable].states[state].id,
      }),
    );
    const outcome = engine.infer([...findings, ...assumed]);
    if (outcome.status !== "answered") return undefined;
    const beliefs = getBeliefsByNode(network, outcome);
    const unassigned = variables
      .filter((variable) => !states.has(variable))
      .map((variable) => {
        const possible = [...(beliefs.get(nodes[variable].id) ?? []).entries()].filter(([, p]) => p > 0);
        return { variable, possible: possible.sort((a, b) => Math.fround(b[1]) - Math.fround(a[1])) };
      });
    if (unassigned.some(({ possible }) => possible.length === 0)) return undefined;
    // Branching on the variable with the least probable mode lowers the bound fastest.
    const [next, ...others] = unassigned.sort((a, b) => Math.fround(a.possible[0][1]) - Math.fround(b.possible[0][1]));
    const certain = others.flatMap(({ variable, possible }) =>
      possible.length === 1 ? [[variable, possible[0][0]] as const] : [],
    );
    return next.possible.reverse().map(([state, p]) => ({
      states: new Map([...states, ...certain, [next.variable, state]]),
      log: log + Math.log(p),
    }));
  });
}
