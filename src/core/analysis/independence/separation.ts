import type { Finding } from "../../network/finding.ts";
import { sortTopologically } from "../../network/links.ts";
import type { Network, NodeId } from "../../network/network.ts";
import { InputError } from "../../text/input-error.ts";
import { createEvidenceGraph, getActiveChildren, getActiveParents } from "./evidence-graph.ts";
import { findShortestPaths, type PathList, traversePaths } from "./paths.ts";

export interface Independence extends PathList {
  /** True holds whatever the tables are. False means only that the graph allows dependence. */
  readonly isIndependent: boolean;
  /** One of the two that the findings settle, if any. It is then independent of everything, and no path is listed. */
  readonly known?: NodeId;
  /** Whether there is no path only because interventions have cut links. */
  readonly isCutOff: boolean;
}

/** Whether two nodes are d-separated by the findings, with the `maxPaths` shortest paths, and an open one if there is one. */
export function independence(
  network: Network,
  findings: readonly Finding[],
  a: NodeId,
  b: NodeId,
  maxPaths = 20,
): Independence {
  if (a === b) throw new InputError("Independence needs two different nodes.", "invalid-argument", { node: a });
  const graph = createEvidenceGraph(network, findings);
  const known = [a, b].find((id) => graph.known.has(id));
  if (known !== undefined)
    return { isIndependent: true, known, isCutOff: false, paths: [], count: 0, isCountExact: false };
  const [open] = findShortestPaths(graph, a, b, { maxPaths: 1, onlyOpen: true }).paths;
  const all = findShortestPaths(graph, a, b, { maxPaths });
  const paths = open && !all.paths.some((path) => path.isOpen) ? [...all.paths, open] : all.paths;
  const isCutOff = all.count === 0 && areConnected(network, a, b);
  return { ...all, paths, count: Math.max(all.count, paths.length), isIndependent: !open, isCutOff };
}

/** Whether any path joins two nodes before interventions. */
export function areConnected(network: Network, a: NodeId, b: NodeId): boolean {
  return findShortestPaths(createEvidenceGraph(network, []), a, b, { maxPaths: 1 }).count > 0;
}

/** The other nodes whose beliefs could move if this one were observed, nearest first. */
export function couldInform(network: Network, findings: readonly Finding[], id: NodeId): NodeId[] {
  const graph = createEvidenceGraph(network, findings);
  const steps = traversePaths(graph, { node: id, isFromParent: false }, { onlyOpen: true });
  return [...new Set(Array.from(steps, (step) => step.node))].filter((node) => node !== id && !graph.known.has(node));
}

/** No node is in two of the lists. */
export interface MarkovBlanket {
  readonly parents: readonly NodeId[];
  readonly children: readonly NodeId[];
  /** The children's other parents. */
  readonly coParents: readonly NodeId[];
}

/** The nodes which, once observed, make this one independent of all the rest. Of the findings only interventions count. */
export function markovBlanket(network: Network, findings: readonly Finding[], id: NodeId): MarkovBlanket {
  const graph = createEvidenceGraph(network, findings);
  const [parents, children] = [getActiveParents(graph, id), getActiveChildren(graph, id)];
  const coParents = new Set(children.flatMap((child) => getActiveParents(graph, child)));
  for (const listed of [id, ...parents, ...children]) coParents.delete(listed);
  return { parents, children, coParents: [...coParents] };
}

export interface Statement {
  readonly node: NodeId;
  readonly independentOf: readonly NodeId[];
  readonly given: readonly NodeId[];
}

/**
 * Each node is independent of the nodes before it, given its parents. Every other independence in the graph follows
 * from these (Verma and Pearl 1988). They come one at a time, because together they are quadratic in length.
 */
export function* independenceStatements(network: Network): Generator<Statement> {
  const earlier: NodeId[] = [];
  for (const { id, parents } of sortTopologically(network)) {
    const independentOf = earlier.filter((other) => !parents.includes(other));
    if (independentOf.length > 0) yield { node: id, independentOf, given: parents };
    earlier.push(id);
  }
}
