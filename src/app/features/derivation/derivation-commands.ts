import type { Commands } from "../../commands/command.ts";
import { getSelectedNode, useView } from "../../document/view.ts";
import { hasNodes } from "../editing/edit-commands.ts";
import { setQuery } from "./query-store.ts";

function showDerivation(): void {
  const node = getSelectedNode();
  setQuery({ text: undefined, order: undefined, bar: node && { node: node.id, state: useView.getState().state } });
}

export const workingCommands = {
  "show-working": { label: "Show working", keys: ["W"], isEnabled: hasNodes, run: showDerivation },
  ask: { label: "Ask a question…", keys: ["Q"], isEnabled: hasNodes, run: () => setQuery({ isFocusRequested: true }) },
} satisfies Commands;
