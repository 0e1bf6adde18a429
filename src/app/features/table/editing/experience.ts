import { parseCaseCount, setExperience } from "../../../../core/network/experience/experience-edits.ts";
import { applyEdit } from "../../../document/document.ts";
import { finishTyping } from "./actions.ts";
import { moveCursor } from "./cursor.ts";
import { changeGrid, getCurrentGrid, getSelectedBlock } from "./grid-store.ts";

/** Shows the experience column and focuses its field, on `line` or else for the present selection. */
export function focusExperience(line?: number): void {
  if (!finishTyping()) return;
  if (line !== undefined) moveCursor({ ...getCurrentGrid().cursor, line });
  const focus = {};
  changeGrid({ focus, experienceFocus: focus });
}

/** Sets the experience of every selected row; empty `text` removes it. Throws an InputError for other non-numbers. */
export function typeExperience(text: string, gesture: unknown): void {
  const grid = getCurrentGrid();
  const caseCount = parseCaseCount(text);
  applyEdit((network) => setExperience(network, grid.node, getSelectedBlock(grid).rows, caseCount), gesture);
}
