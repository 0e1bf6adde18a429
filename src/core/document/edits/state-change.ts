import type { Node, NodeId, State, StateId } from "../../network/network.ts";

/** The new states of a node, and how each old state's probability is distributed among them. */
export interface StateChange {
  readonly states: readonly State[];
  /** Old state id to new state id to fraction. An old state without an entry is removed. */
  readonly transfers: ReadonlyMap<StateId, ReadonlyMap<StateId, number>>;
  /** Set where the bounds were redefined, so that a value outside every new range has no state. */
  readonly isRebinning?: boolean;
}

/** An old state that contributes `fraction` of its probability to a new state. */
export interface StateSource {
  readonly id: StateId;
  readonly index: number;
  readonly fraction: number;
}

/** Prior beliefs in a node's old states, by which merged states are averaged. Equal weights where absent. */
export interface MergeWeights {
  readonly marginal?: ArrayLike<number>;
  /** For each row of a child's table, P(the node's state in that row | the other parents' states in it). */
  readonly byChild?: ReadonlyMap<NodeId, ArrayLike<number>>;
}

/** A change in which every state that keeps its id keeps its probability. */
export function createStateChange(states: readonly State[]) {
  return { states, transfers: new Map(states.map(({ id }) => [id, new Map([[id, 1]])])) };
}

/** For each new state, the old states that contribute to it. */
export function listSources(node: Node, { states, transfers }: StateChange): StateSource[][] {
  const sources = new Map(states.map(({ id }): [StateId, StateSource[]] => [id, []]));
  for (const [index, { id }] of node.states.entries()) {
    for (const [target, fraction] of transfers.get(id) ?? []) sources.get(target)?.push({ id, index, fraction });
  }
  return [...sources.values()];
}

/** The new state that receives the largest fraction of an old one. A tie goes to the state with the same id. */
export function findSuccessor({ transfers }: StateChange, id: StateId): StateId | undefined {
  const targets = [...(transfers.get(id) ?? [])];
  return targets.sort((a, b) => b[1] - a[1] || Number(b[0] === id) - Number(a[0] === id)).at(0)?.[0];
}

/** Normalised weights of `sources`, from the first of `candidates` that gives them a positive total. */
export function computeSourceWeights(
  sources: readonly StateSource[],
  candidates: readonly ((source: StateSource) => number | undefined)[],
): number[] {
  for (const getWeight of candidates) {
    const weights = sources.map((source) => (getWeight(source) ?? 0) * source.fraction);
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    if (total > 0) return weights.map((weight) => weight / total);
  }
  return sources.map(() => 1 / sources.length);
}
