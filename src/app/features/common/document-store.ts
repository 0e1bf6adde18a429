import { create } from "zustand";
import { useDocument } from "../../document/document.ts";

/** A store that is reset to `initial` when another document opens, for state that refers to node ids. */
export function createDocumentStore<State>(initial: State) {
  const store = create<State>(() => initial);
  useDocument.subscribe(({ opening }, previous) => opening !== previous.opening && store.setState(initial, true));
  return store;
}
