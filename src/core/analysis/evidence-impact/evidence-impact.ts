import { underBestPolicy } from "../../inference/decisions/under-policy.ts";
import { createProgressCounter, scaleProgress } from "../../inference/progress.ts";
import type { Finding } from "../../network/finding.ts";
import {
  getNode,
  getNodeLabel,
  getStateIndex,
  type Network,
  type NodeId,
  type StateId,
} from "../../network/network.ts";
import type { Qualifier } from "../../query/results/qualifiers.ts";
import type { ProgressCallback } from "../../query/results/results.ts";
import type { Unanswered } from "../../query/results/unanswered.ts";
import { InputError } from "../../text/input-error.ts";
import { AncestralEngine, type Beliefs } from "../ancestral-engine.ts";
import { createEvidenceGraph, type EvidenceGraph } from "../independence/evidence-graph.ts";
import { findShortestPaths, type Path } from "../independence/paths.ts";
import { areConnected } from "../independence/separation.ts";
import { getChangeDirection, getStateProbability } from "./belief-change.ts";
import { detectExplainingAway, type ExplainingAway } from "./explaining-away.ts";

export interface NodeState {
  readonly node: NodeId;
  readonly state: StateId;
}

/** Why a finding makes no difference, given the others. */
export type NoEffectReason =
  /** A finding on the target node determines it. */
  | "settled"
  /** Another finding determines the state of the finding's node. */
  | "repeated"
  | "unlinked"
  | "cut-off"
  | "blocked"
  /** It is an intervention, and the path leaves by a parent. */
  | "upstream"
  /** A path is active, but the parameters make the nodes independent. */
  | "numbers";

export interface FindingImpact {
  readonly finding: Finding;
  /** The target probability given all other findings, and given only this one. Undefined if there is no answer. */
  readonly without?: number;
  readonly alone?: number;
  readonly noEffectReason?: NoEffectReason;
  /** From the finding to the target node: the shortest open paths, or else the shortest blocked one. */
  readonly paths: readonly Path[];
  readonly hasMorePaths?: boolean;
  readonly explainsAway?: ExplainingAway;
  /** Set if the finding changes the target probability, wholly or partly, by changing the optimal policy. */
  readonly changesPolicy?: boolean;
}

export interface EvidenceImpact {
  readonly status: "explained";
  readonly target: NodeState;
  /** With no findings. Undefined if that depends on incomplete rows. */
  readonly prior?: number;
  readonly posterior: number;
  /** Sorted by the leave-one-out change, and then by the change that each finding causes alone. */
  readonly effects: readonly FindingImpact[];
  /** Of any of the compared answers. */
  readonly qualifiers: readonly Qualifier[];
}

/** This many of the top-ranked findings get several paths and a test for explaining away. */
const MAX_DETAILED_FINDINGS = 20;
const MAX_PATHS = 4;

function tracePaths(
  graph: EvidenceGraph,
  finding: Finding,
  to: NodeId,
): Pick<FindingImpact, "paths" | "noEffectReason"> {
  const { node } = finding;
  const fromAbove = finding.kind === "intervention";
  if (graph.known.has(to)) return { paths: [], noEffectReason: "settled" };
  const open = findShortestPaths(graph, node, to, { maxPaths: 1, onlyOpen: true, fromAbove }).paths;
  if (open.length > 0) return { paths: open };
  if (graph.known.has(node)) return { paths: [], noEffectReason: "repeated" };
  const { paths } = findShortestPaths(graph, node, to, { maxPaths: 1 });
  if (paths.length > 0) return { paths, noEffectReason: paths[0].isOpen ? "upstream" : "blocked" };
  return { paths, noEffectReason: areConnected(graph.network, node, to) ? "cut-off" : "unlinked" };
}

/**
 * Each finding's effect on the probability of `target`, measured by leaving it out and by entering it alone
 * (Suermondt 1992). In a decision network each comparison solves the policy for its own findings.
 */
export function influence(
  network: Network,
  findings: readonly Finding[],
  target: NodeState,
  onProgress?: ProgressCallback,
): EvidenceImpact | Unanswered {
  const node = getNode(network, target.node);
  const engine = new AncestralEngine(network, [node.id, ...findings.map((finding) => finding.node)]);
  const current = engine.computeBeliefs(findings, [node.id]);
  if (current.status !== "answered") return current;
  const state = getStateIndex(node, target.state);
  if (state < 0)
    throw new InputError(`${getNodeLabel(node)} has no such state.`, "unknown-state", {
      node: node.name,
      state: target.state,
    });

  // A finding can change a policy without an open path, so the graph alone cannot rule out an effect.
  const hasDecisions = network.nodes.some(({ kind }) => kind === "decision");
  const qualifiers = new Set(current.qualifiers);
  const inferBeliefs = (subset: readonly Finding[]) => {
    const beliefs = engine.computeBeliefs(subset, [node.id]);
    if (beliefs.status !== "answered") return undefined;
    for (const qualifier of beliefs.qualifiers) qualifiers.add(qualifier);
    return beliefs;
  };
  const getTargetProbability = (beliefs: Beliefs) => getStateProbability(beliefs.getBelief(node.id), state);
  const inferTargetProbability = (subset: readonly Finding[]) => {
    const beliefs = inferBeliefs(subset);
    return beliefs && getTargetProbability(beliefs);
  };
  const posterior = getTargetProbability(current);
  /** Whether the posterior would differ under all findings but the optimal policy for `others`. */
  const dependsOnPolicy = (others: readonly Finding[]) => {
    const fixed = underBestPolicy(network, others);
    if ("status" in fixed) return false;
    const beliefs = new AncestralEngine(fixed, [node.id, ...findings.map((each) => each.node)]).computeBeliefs(
      findings,
      [node.id],
    );
    return beliefs.status === "answered" && getChangeDirection(getTargetProbability(beliefs), posterior) !== 0;
  };
  const getOtherFindings = (index: number) => findings.filter((_, other) => other !== index);
  const advance = createProgressCounter(
    scaleProgress(onProgress, 0, 1),
    2 * findings.length + 4 * Math.min(findings.length, MAX_DETAILED_FINDINGS),
  );

  // Three passes, because the engine is fastest when consecutive evidence sets are similar.
  const leaveOneOutEffects = findings.map((finding, index): FindingImpact => {
    const others = getOtherFindings(index);
    const pathInfo = tracePaths(createEvidenceGraph(network, others), finding, node.id);
    const without = pathInfo.noEffectReason && !hasDecisions ? posterior : inferTargetProbability(others);
    advance(1);
    if (hasDecisions && without !== undefined && getChangeDirection(without, posterior) !== 0) {
      if (pathInfo.noEffectReason) return { finding, without, paths: [], changesPolicy: true };
      const isChoice = getNode(network, finding.node).kind === "decision";
      if (!isChoice && dependsOnPolicy(others)) return { finding, without, ...pathInfo, changesPolicy: true };
    }
    if (pathInfo.noEffectReason || without === undefined || getChangeDirection(without, posterior) !== 0)
      return { finding, without, ...pathInfo };
    const isFixed = others.some((other) => other.node === node.id && other.kind === "fixed");
    return { finding, without: posterior, paths: pathInfo.paths, noEffectReason: isFixed ? "settled" : "numbers" };
  });

  const prior = inferTargetProbability([]);
  const priorGraph = createEvidenceGraph(network, []);
  const getChangeSize = (a?: number, b?: number) =>
    a === undefined || b === undefined ? 0 : Math.abs((b - a) * getChangeDirection(a, b));
  const ranked = leaveOneOutEffects
    .map((effect, index) => {
      const alone =
        !hasDecisions && tracePaths(priorGraph, effect.finding, node.id).noEffectReason
          ? prior
          : inferTargetProbability([effect.finding]);
      advance(1);
      return {
        index,
        effect: { ...effect, alone },
        given: getChangeSize(effect.without, posterior),
        own: getChangeSize(prior, alone),
      };
    })
    .sort(
      (a, b) =>
        b.given - a.given || Number(!b.effect.noEffectReason) - Number(!a.effect.noEffectReason) || b.own - a.own,
    );

  const addPathDetails = (effect: FindingImpact, others: readonly Finding[]): FindingImpact => {
    const { finding } = effect;
    const graph = createEvidenceGraph(network, others);
    const options = { maxPaths: MAX_PATHS, onlyOpen: true, fromAbove: finding.kind === "intervention" };
    const { paths, count } = findShortestPaths(graph, finding.node, node.id, options);
    const detailed = { ...effect, paths, hasMorePaths: count > paths.length };
    const colliders = new Set(
      paths.flatMap((path) => path.junctions.filter((at) => at.evidenceNode).map((at) => at.node)),
    );
    const without = colliders.size > 0 && inferBeliefs(others);
    if (!without) return detailed;
    for (const collider of [...colliders].slice(0, MAX_PATHS)) {
      const explainsAway = detectExplainingAway(
        { finding, others, graph, without, posterior, inferBeliefs, getTargetProbability },
        collider,
      );
      if (explainsAway) return { ...detailed, explainsAway };
    }
    return detailed;
  };
  const effects = ranked.map(({ effect, index }, rank) => {
    if (rank >= MAX_DETAILED_FINDINGS) return effect;
    advance(4);
    return effect.noEffectReason || effect.changesPolicy ? effect : addPathDetails(effect, getOtherFindings(index));
  });
  return { status: "explained", target, prior, posterior, effects, qualifiers: [...qualifiers] };
}
