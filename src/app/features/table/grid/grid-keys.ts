import type { KeyboardEvent } from "react";
import { isDeterministic } from "../../../../core/network/table.ts";
import { getKeyCombination } from "../../../commands/keys.ts";
import { clearSelection, fillSelectionDown, fillSelectionRight, pickAtCursor } from "../editing/actions.ts";
import { extendSelection, moveAfterEnter, moveCursor, moveInReadingOrder, selectAll } from "../editing/cursor.ts";
import { commitDraft, discardDraft, openDraft } from "../editing/draft.ts";
import { type CellPosition, getCurrentGrid } from "../editing/grid-store.ts";

/** The cell that `key` moves to. With `toEdge`, it moves to the edge of the grid. */
function getKeyDestination(
  key: string,
  { line, column }: CellPosition,
  toEdge: boolean,
  pageSize: number,
): CellPosition | undefined {
  const step = toEdge ? Infinity : 1;
  const destinations: Record<string, CellPosition | undefined> = {
    ArrowUp: { line: line - step, column },
    ArrowDown: { line: line + step, column },
    ArrowLeft: { line, column: column - step },
    ArrowRight: { line, column: column + step },
    PageUp: { line: line - pageSize, column },
    PageDown: { line: line + pageSize, column },
    Home: { line: toEdge ? 0 : line, column: 0 },
    End: { line: toEdge ? Infinity : line, column: Infinity },
  };
  return destinations[key];
}

const SHORTCUTS: Record<string, (() => void) | undefined> = {
  "Mod+D": fillSelectionDown,
  "Mod+R": fillSelectionRight,
};
const EDITING_SHORTCUTS: typeof SHORTCUTS = { ...SHORTCUTS, Escape: discardDraft, "Mod+Z": discardDraft };
const NAVIGATION_SHORTCUTS: typeof SHORTCUTS = {
  ...SHORTCUTS,
  "Mod+A": selectAll,
  F2: openDraft,
  Delete: clearSelection,
  Backspace: clearSelection,
};
const CARET_KEYS = ["ArrowLeft", "ArrowRight", "Home", "End"];

/** Handles a key pressed in a cell. Returns false for keys that are left to the text field and the page. */
export function handleGridKey(event: KeyboardEvent, pageSize: number): boolean {
  const { key, shiftKey } = event;
  const { node, cursor, corner, draft } = getCurrentGrid();
  const keys = getKeyCombination(event.nativeEvent);
  const hasControl = event.ctrlKey || event.metaKey;
  const runAction = (action?: () => void) => {
    action?.();
    return action !== undefined;
  };
  if (event.nativeEvent.isComposing || event.altKey) return false;

  // Update and Save must commit the draft first, and are blocked if it is invalid.
  if (keys === "Mod+Enter" || keys === "Mod+S") return !commitDraft();
  if (key === "Tab") return !hasControl && moveInReadingOrder(shiftKey ? -1 : 1);
  if (key === " " && !draft && isDeterministic(node)) {
    pickAtCursor();
    return runAction(() => moveCursor({ ...cursor, line: cursor.line + 1 }));
  }
  if (key === "Enter")
    return runAction(shiftKey ? () => moveCursor({ ...cursor, line: cursor.line - 1 }) : moveAfterEnter);

  const movesCaret = draft && CARET_KEYS.includes(key) && (draft.original !== undefined || !key.startsWith("Arrow"));
  if (movesCaret) return false;
  const position = getKeyDestination(key, shiftKey ? corner : cursor, hasControl, pageSize);
  if (position) return runAction(() => (shiftKey ? extendSelection(position) : moveCursor(position)));
  return runAction((draft ? EDITING_SHORTCUTS : NAVIGATION_SHORTCUTS)[keys]);
}
