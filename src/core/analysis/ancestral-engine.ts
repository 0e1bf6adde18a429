import { Engine } from "../inference/engine.ts";
import type { Finding } from "../network/finding.ts";
import { getAncestralNetwork } from "../network/links.ts";
import type { Network, NodeId } from "../network/network.ts";
import { getQualifiers, type Qualifier } from "../query/results/qualifiers.ts";
import { getBeliefsByNode } from "../query/results/results.ts";
import type { Unanswered } from "../query/results/unanswered.ts";

export interface Beliefs {
  readonly status: "answered";
  /** NaN for a node that depends on incomplete rows. */
  readonly getBelief: (id: NodeId) => readonly number[];
  readonly qualifiers: readonly Qualifier[];
}

/** An engine for only what some nodes depend on. A decision network stays whole, since any node may affect a policy. */
export class AncestralEngine extends Engine {
  private readonly subnetwork: Network;

  constructor(network: Network, ids: Iterable<NodeId>) {
    const part = network.nodes.every((node) => node.kind === "chance") ? getAncestralNetwork(network, ids) : network;
    super(part);
    this.subnetwork = part;
  }

  /** Answers only if the `requested` nodes have numbers. */
  computeBeliefs(findings: readonly Finding[], requested: readonly NodeId[]): Beliefs | Unanswered {
    const outcome = this.infer(findings);
    if (outcome.status !== "answered") return outcome;
    const [row] = requested.flatMap((id) => outcome.needs.get(id) ?? []);
    if (row) return { status: "needs", row };
    const byNode = getBeliefsByNode(this.subnetwork, outcome);
    return {
      status: "answered",
      getBelief: (id) => Array.from(byNode.get(id) ?? []),
      qualifiers: getQualifiers(outcome),
    };
  }
}
