import type { Commands } from "../../commands/command.ts";
import { useView } from "../../document/view.ts";
import { hasNodes } from "../editing/edit-commands.ts";
import { openExplainView } from "./explain-store.ts";

/** The views read the selected nodes and the pointed state themselves, and choose for the user when there are none. */
export const explainCommands = {
  explain: { label: "Explain", keys: ["E"], run: () => useView.setState({ panel: "explain" }) },
  why: { label: "Why did this move?", isEnabled: hasNodes, run: () => openExplainView("why") },
  frequencies: { label: "Out of 100,000 cases", isEnabled: hasNodes, run: () => openExplainView("frequencies") },
  independence: { label: "Independence", isEnabled: hasNodes, run: () => openExplainView("independence") },
} satisfies Commands;
