import type { ModelFactor } from "../../compiler/conditioned-model.ts";
import type { Cardinalities, Scope } from "../../factor/factor.ts";
import { getVariables, type LogFactor } from "../../factor/log-factor.ts";
import { formatCount } from "../../text/list-format.ts";
import { getBucketIndex, getEliminationRanks } from "../triangulation/elimination-order.ts";
import { triangulate } from "../triangulation/triangulation.ts";
import { type Cluster, orderRootLast } from "./cluster-tree.ts";
import { MethodNotApplicableError } from "./errors.ts";

/** Planning stops at a table this large, as triangulation does. */
export const MAX_CLIQUE_CELLS = 1e15;

export function createSizeLimitError(): MethodNotApplicableError {
  return new MethodNotApplicableError(`That would take a table of more than ${formatCount(MAX_CLIQUE_CELLS)} cells.`);
}

/** Variables that must be in one clique, and the factor assigned to that clique, if any. */
export interface CliqueMember {
  readonly scope: Scope;
  readonly factor?: LogFactor;
}

/** The maximal cliques of a triangulation as a tree (Lauritzen and Spiegelhalter 1988), rooted at the targets. */
export function buildCliqueTree(
  cardinalities: Cardinalities,
  members: readonly CliqueMember[],
  targets: Scope,
): Cluster[] {
  const variables = getVariables(members).sort((a, b) => a - b);
  const localIndices = new Map(variables.map((variable, index) => [variable, index]));
  const toLocalScope = (scope: Scope) => scope.map((variable) => localIndices.get(variable) ?? 0);
  const scopes = [...members.map(({ scope }) => scope), targets].filter((scope) => scope.length > 0).map(toLocalScope);
  const steps =
    variables.length > 0
      ? triangulate(
          variables.map((variable) => cardinalities[variable]),
          scopes,
        )
      : [];
  if (steps.length < variables.length || steps.some(({ cells }) => cells >= MAX_CLIQUE_CELLS))
    throw createSizeLimitError();
  const ranks = getEliminationRanks(steps);

  // A step whose clique equals an earlier step's separator is not maximal, and is merged into that step's clique.
  const cliques: { variables: Scope; factors: LogFactor[]; neighbours: number[] }[] = [];
  const cliqueOf: number[] = [];
  for (const [rank, { variable, neighbours }] of steps.entries()) {
    const cliqueVariables = [variable, ...neighbours].sort((a, b) => a - b).map((index) => variables[index]);
    cliqueOf[rank] ??= cliques.push({ variables: cliqueVariables, factors: [], neighbours: [] }) - 1;
    const next = getBucketIndex(ranks, neighbours);
    if (steps.at(next)?.neighbours.length === neighbours.length - 1) cliqueOf[next] ??= cliqueOf[rank];
  }
  if (cliques.length === 0) cliques.push({ variables: [], factors: [], neighbours: [] });
  const findClique = (scope: Scope) => cliqueOf.at(getBucketIndex(ranks, scope));
  const root = findClique(toLocalScope(targets)) ?? cliques.length - 1;
  for (const { scope, factor } of members)
    if (factor) cliques[findClique(toLocalScope(scope)) ?? root].factors.push(factor);
  for (const [rank, { neighbours }] of steps.entries()) {
    const [a, b] = [cliqueOf[rank], findClique(neighbours)];
    if (b === undefined || a === b) continue;
    cliques[a].neighbours.push(b);
    cliques[b].neighbours.push(a);
  }

  // Depth first, so that a branch is finished before the next begins. Other components are attached to the root.
  const clusters: Cluster[] = [];
  const visited = new Set<number>();
  const stack = [...[...cliques.keys()].map((clique) => [clique, 0]), [root, -1]];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [clique, parent] = next;
    if (visited.has(clique)) continue;
    visited.add(clique);
    const { variables: cliqueVariables, factors, neighbours } = cliques[clique];
    const separator =
      parent < 0 ? targets : cliqueVariables.filter((variable) => clusters[parent].variables.includes(variable));
    for (const neighbour of neighbours) stack.push([neighbour, clusters.length]);
    clusters.push({ variables: cliqueVariables, factors, parent, separator });
  }
  return orderRootLast(clusters);
}

export function buildFactorCliqueTree(
  cardinalities: Cardinalities,
  factors: readonly ModelFactor[],
  targets: Scope,
): Cluster[] {
  return buildCliqueTree(
    cardinalities,
    factors.map((factor) => ({ scope: factor.scope, factor })),
    targets,
  );
}
