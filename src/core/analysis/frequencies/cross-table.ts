import { createProgressCounter, scaleProgress } from "../../inference/progress.ts";
import type { Finding } from "../../network/finding.ts";
import { type ChanceNode, createId, getNode, type Network, type NodeId, type StateId } from "../../network/network.ts";
import type { Qualifier } from "../../query/results/qualifiers.ts";
import type { ProgressCallback } from "../../query/results/results.ts";
import type { Unanswered } from "../../query/results/unanswered.ts";
import { InputError } from "../../text/input-error.ts";
import { AncestralEngine } from "../ancestral-engine.ts";

export interface CrossTable {
  readonly status: "explained";
  /** For each state of the cause, the probability of it with the finding, and of it without. */
  readonly rows: readonly (readonly [number, number])[];
  readonly qualifiers: readonly Qualifier[];
}

/** A deterministic child that indicates whether `node` is in `state`. Subtracting from 1 would lose precision. */
function createIndicatorNode(network: Network, node: NodeId, state: StateId): ChanceNode {
  const cells = getNode(network, node).states.flatMap(({ id }) => (id === state ? [1, 0] : [0, 1]));
  const states = ["with", "without"].map((id) => ({ id, name: id }));
  return { id: createId(), name: "", kind: "chance", states, parents: [node], definition: { type: "table", cells } };
}

/**
 * P(cause, finding | background) and P(cause, not finding | background). A refusal's indices refer to
 * `background`. Decisions follow the optimal policy for `background`.
 */
export function crossTable(
  network: Network,
  background: readonly Finding[],
  cause: NodeId,
  finding: { readonly node: NodeId; readonly state: StateId },
  onProgress?: ProgressCallback,
): CrossTable | Unanswered {
  if (cause === finding.node)
    throw new InputError("The cause and the finding must be different nodes.", "invalid-argument", { node: cause });
  const indicatorNode = createIndicatorNode(network, finding.node, finding.state);
  const asked = [cause, indicatorNode.id, ...background.map(({ node }) => node)];
  const engine = new AncestralEngine({ ...network, nodes: [...network.nodes, indicatorNode] }, asked);
  const beliefs = engine.computeBeliefs(background, [cause, finding.node]);
  if (beliefs.status !== "answered") return beliefs;
  const { states } = getNode(network, cause);
  const advance = createProgressCounter(scaleProgress(onProgress, 0, 1), states.length);
  const getJointProbability = (state: StateId, indicatorState: StateId) =>
    engine.probability(background, [
      { node: cause, state },
      { node: indicatorNode.id, state: indicatorState },
    ]);
  const rows: [number, number][] = [];
  for (const { id } of states) {
    const [present, absent] = indicatorNode.states.map((indicatorState) => getJointProbability(id, indicatorState.id));
    if (typeof present !== "number" || typeof absent !== "number") {
      return { status: "unsupported", reason: "These cases depend on probabilities that are not filled in yet" };
    }
    rows.push([present, absent]);
    advance(1);
  }
  return { status: "explained", rows, qualifiers: beliefs.qualifiers };
}
