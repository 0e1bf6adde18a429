import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import type { NetworkDocument } from "../../../core/document/document.ts";
import { listSources, type StateChange } from "../../../core/document/edits/state-change.ts";
import type { Node, StateId } from "../../../core/network/network.ts";
import { getCurrentNetwork, useDocument } from "../../document/document.ts";

export interface StateMerge {
  /** The node before the merge. */
  readonly node: Node;
  /** Old state id to the id of the merged state that contains all of it. */
  readonly targets: ReadonlyMap<StateId, StateId>;
}

/** Keyed by the document that each merge produced, so that the undo history determines which merges are in effect. */
const mergesByDocument = new WeakMap<NetworkDocument, StateMerge>();
const useMergeCount = create(() => 0);

/** Call straight after applying `change` to `node`. Does nothing if `change` merges no states. */
export function recordStateMerge(node: Node, change: StateChange): void {
  const targets = new Map<StateId, StateId>();
  for (const [index, sources] of listSources(node, change).entries())
    for (const { id, fraction } of sources)
      if (sources.length > 1 && fraction === 1) targets.set(id, change.states[index].id);
  if (targets.size === 0) return;
  mergesByDocument.set(getCurrentNetwork(), { node, targets });
  useMergeCount.setState((count) => count + 1);
}

/** The merges that led to the current document, oldest first. */
export function listStateMerges({ past, network } = useDocument.getState()): StateMerge[] {
  return [...past, network].flatMap((version) => mergesByDocument.get(version) ?? []);
}

export function useStateMerges(): readonly StateMerge[] {
  // A merge is recorded after its edit, when the document store has already notified its subscribers.
  useMergeCount();
  return useDocument(useShallow(listStateMerges));
}
