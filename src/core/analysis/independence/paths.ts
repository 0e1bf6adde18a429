import { traverseActiveTrails, type Visit } from "../../graph/d-separation.ts";
import type { NodeId } from "../../network/network.ts";
import { type EvidenceGraph, getActiveChildren, getActiveParents, isActiveAt } from "./evidence-graph.ts";

/** A node inside a path, with the way that its two links meet. */
export interface Junction {
  readonly node: NodeId;
  readonly shape: "chain" | "fork" | "collider";
  readonly isOpen: boolean;
  /** The node whose finding opens a collider: itself or a descendant. */
  readonly evidenceNode?: NodeId;
}

export interface Path {
  readonly nodes: readonly NodeId[];
  /** For each link, whether it points the way that the path runs. */
  readonly isForward: readonly boolean[];
  readonly junctions: readonly Junction[];
  readonly isOpen: boolean;
}

type Step = Visit<NodeId>;

interface TraversalOptions {
  readonly onlyOpen: boolean;
  /** Nodes that a trail must not enter, in addition to its start. */
  readonly excludedNodes?: ReadonlySet<NodeId>;
  /** Nodes that must not directly follow the start. */
  readonly excludedFirstNodes?: readonly NodeId[];
}

/** The first trail to reach a node repeats no node, because removing a loop from an active trail leaves it active. */
export function traversePaths(
  graph: EvidenceGraph,
  start: Step,
  { onlyOpen, excludedNodes, excludedFirstNodes = [] }: TraversalOptions,
): Generator<Step> {
  return traverseActiveTrails([start], {
    getParents: (id) => getActiveParents(graph, id),
    getChildren: (id) => getActiveChildren(graph, id),
    isActive: onlyOpen ? (id, isCollider) => isActiveAt(graph, id, isCollider) : undefined,
    isExcluded: (id, previous) =>
      id === start.node || excludedNodes?.has(id) || (previous === start && excludedFirstNodes.includes(id)),
  });
}

function traceSteps(end: Step): Step[] {
  const steps: Step[] = [];
  for (let step: Step | undefined = end; step; step = step.previous) steps.push(step);
  return steps.reverse();
}

function createPath(graph: EvidenceGraph, steps: readonly Step[]): Path {
  const isForward = steps.slice(1).map((step) => step.isFromParent);
  const junctions = steps.slice(1, -1).map(({ node, isFromParent }, i): Junction => {
    if (isFromParent === isForward[i + 1]) return { node, shape: "chain", isOpen: isActiveAt(graph, node, false) };
    if (!isFromParent) return { node, shape: "fork", isOpen: isActiveAt(graph, node, false) };
    return {
      node,
      shape: "collider",
      isOpen: isActiveAt(graph, node, true),
      evidenceNode: graph.evidenceAncestors.get(node),
    };
  });
  return { nodes: steps.map((step) => step.node), isForward, junctions, isOpen: junctions.every((at) => at.isOpen) };
}

export interface PathOptions {
  readonly maxPaths: number;
  readonly onlyOpen?: boolean;
  /** Starts as if from a new parent of `from`, which is how an intervention enters (Pearl 2009, section 3.2.2). */
  readonly fromAbove?: boolean;
}

export interface PathList {
  /** Shortest first. */
  readonly paths: readonly Path[];
  /** How many are known to exist, which is all of them if `isCountExact`. */
  readonly count: number;
  readonly isCountExact: boolean;
}

/** The search for further paths ends after visiting this many nodes. The first path is always found. */
const MAX_VISITS = 1_000_000;

/** The shortest paths that repeat no node, by Lawler's (1972) form of Yen's algorithm: polynomial, however many exist. */
export function findShortestPaths(graph: EvidenceGraph, from: NodeId, to: NodeId, options: PathOptions): PathList {
  const { maxPaths, onlyOpen = false, fromAbove = false } = options;
  // Each is the shortest of the paths that begin as it does up to `spurIndex`, and go on to none of `excludedFirstNodes`.
  const candidates: { steps: Step[]; spurIndex: number; excludedFirstNodes: readonly NodeId[] }[] = [];
  let visits = 0;
  const addCandidate = (
    start: Step,
    spurIndex: number,
    excludedFirstNodes: readonly NodeId[],
    excludedNodes?: ReadonlySet<NodeId>,
  ) => {
    for (const step of traversePaths(graph, start, { onlyOpen, excludedNodes, excludedFirstNodes })) {
      visits++;
      if (step.node !== to) continue;
      visits += spurIndex;
      candidates.push({ steps: traceSteps(step), spurIndex, excludedFirstNodes });
      return;
    }
  };
  const paths: Path[] = [];
  const createResult = (isCountExact: boolean) => ({ paths, count: paths.length + candidates.length, isCountExact });

  addCandidate({ node: from, isFromParent: fromAbove }, 0, []);
  while (candidates.length > 0 && paths.length < maxPaths) {
    const [{ steps, spurIndex, excludedFirstNodes }] = candidates
      .sort((a, b) => a.steps.length - b.steps.length)
      .splice(0, 1);
    paths.push(createPath(graph, steps));
    if (maxPaths === 1) return createResult(false);
    const excludedNodes = new Set<NodeId>();
    for (const [i, step] of steps.slice(0, -1).entries()) {
      if (visits > MAX_VISITS) return createResult(false);
      if (i >= spurIndex)
        addCandidate(step, i, [...(i === spurIndex ? excludedFirstNodes : []), steps[i + 1].node], excludedNodes);
      excludedNodes.add(step.node);
    }
  }
  return createResult(candidates.length === 0);
}
