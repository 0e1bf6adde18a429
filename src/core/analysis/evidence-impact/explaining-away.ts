import type { Finding } from "../../network/finding.ts";
import { getNode, type NodeId, type StateId } from "../../network/network.ts";
import type { Beliefs } from "../ancestral-engine.ts";
import { type EvidenceGraph, getDescendants } from "../independence/evidence-graph.ts";
import { getChangeDirection, getStateProbability } from "./belief-change.ts";

export interface ExplainingAway {
  /** The common effect, and its state that both the finding and the `explained` ones point to. */
  readonly collider: NodeId;
  readonly state: StateId;
  /** The findings on the common effect or below it. */
  readonly explained: readonly Finding[];
  /** The target probability with neither the finding nor the explained ones, and with the finding only. */
  readonly withNeither: number;
  readonly withFindingOnly: number;
  /** The common effect's state in those same two cases. */
  readonly expected: readonly [number, number];
}

export interface ExplainingAwayCandidate {
  readonly finding: Finding;
  readonly others: readonly Finding[];
  /** The graph under the other findings. */
  readonly graph: EvidenceGraph;
  readonly without: Beliefs;
  readonly posterior: number;
  readonly inferBeliefs: (findings: readonly Finding[]) => Beliefs | undefined;
  readonly getTargetProbability: (beliefs: Beliefs) => number;
}

/**
 * Explaining away at a collider on an open path (Wellman and Henrion 1993). The structure is not sufficient, since
 * causes can be synergistic. The findings at or below `collider` must change the target probability; the finding must
 * change it back, by a greater odds ratio than without them; and it must make those findings more probable.
 */
export function detectExplainingAway(candidate: ExplainingAwayCandidate, collider: NodeId): ExplainingAway | undefined {
  const { finding, others, graph, without, posterior, inferBeliefs, getTargetProbability } = candidate;
  const below = getDescendants(graph, collider);
  const rest = others.filter(({ node }) => !below.has(node));
  const neither = inferBeliefs(rest);
  if (!neither) return undefined;
  const [withNeither, withExplained] = [getTargetProbability(neither), getTargetProbability(without)];
  const back = getChangeDirection(withExplained, posterior);
  if (getChangeDirection(withNeither, withExplained) !== -back) return undefined;
  const findingOnly = inferBeliefs([...rest, finding]);
  if (!findingOnly) return undefined;
  const withFindingOnly = getTargetProbability(findingOnly);

  // The unnormalised posterior if the two likelihood ratios multiplied.
  const trueWeight = (withExplained * withFindingOnly) / withNeither;
  const falseWeight = ((1 - withExplained) * (1 - withFindingOnly)) / (1 - withNeither);
  if (getChangeDirection(trueWeight / (trueWeight + falseWeight), posterior) !== back) return undefined;

  const [base, seen, predicted] = [neither, without, findingOnly].map((beliefs) => beliefs.getBelief(collider));
  const agreement = base.reduce((sum, p, state) => sum + (p > 0 ? (seen[state] * predicted[state]) / p : 0), 0);
  const [state] = [...base.keys()]
    .filter(
      (each) => getChangeDirection(base[each], seen[each]) > 0 && getChangeDirection(base[each], predicted[each]) > 0,
    )
    .sort((a, b) => seen[b] - seen[a]);
  if (state === undefined || !(agreement > 1)) return undefined;
  return {
    collider,
    state: getNode(graph.network, collider).states[state].id,
    explained: others.filter(({ node }) => below.has(node)),
    withNeither,
    withFindingOnly,
    expected: [getStateProbability(base, state), getStateProbability(predicted, state)],
  };
}
