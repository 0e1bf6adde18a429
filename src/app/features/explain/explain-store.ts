import { create } from "zustand";
import { useView } from "../../document/view.ts";

export type ExplainView = "why" | "frequencies" | "independence";

/** The view that the Explain tab shows. `request` counts commands, each of which starts afresh from the selection. */
export const useExplainView = create<{ view: ExplainView; request: number }>(() => ({ view: "why", request: 0 }));

export function openExplainView(view: ExplainView): void {
  useExplainView.setState(({ request }) => ({ view, request: request + 1 }));
  useView.setState({ panel: "explain" });
}
