import { moveItems } from "../../../core/document/edits/node-edits.ts";
import { getLeafBoxes } from "../../../core/layout/hierarchy.ts";
import type { Command, Commands } from "../../commands/command.ts";
import { camera } from "../../document/camera.ts";
import { copyText, readClipboardText } from "../../document/clipboard-access.ts";
import { getCurrentNetwork, redo, tryEdit, undo, useDocument } from "../../document/document.ts";
import { closeTable, selectItems, useView } from "../../document/view.ts";
import { duplicateSelection, pasteText, serializeSelection } from "./clipboard.ts";
import { createNode, createNote } from "./create.ts";
import { deleteItems, deleteLink, layOutNetwork, reverseLinkCommand } from "./restructure.ts";

const hasSelection = () => useView.getState().selection.size > 0;
export const hasNodes = () => getCurrentNetwork().nodes.length > 0;

export function deleteSelection() {
  const { selection, link } = useView.getState();
  return link ? deleteLink(link) : deleteItems(selection);
}

function createMoveCommand(direction: string, x: number, y: number): Command {
  return {
    label: `Move ${direction.toLowerCase()}`,
    keys: [`Arrow${direction}`],
    isEnabled: hasSelection,
    run() {
      const { selection } = useView.getState();
      // The selection is the gesture key, so that consecutive key presses are one undo step.
      tryEdit((network) => moveItems(network, selection, { x: 8 * x, y: 8 * y }), selection);
    },
  };
}

export const editCommands = {
  "add-node": { label: "Add node", keys: ["N"], run: () => createNode(camera.spot()) },
  "add-decision": { label: "Add decision node", keys: ["Shift+D"], run: () => createNode(camera.spot(), "decision") },
  "add-utility": { label: "Add utility node", keys: ["Shift+V"], run: () => createNode(camera.spot(), "utility") },
  "add-note": { label: "Add note", keys: ["T"], run: () => createNote(camera.spot()) },
  undo: {
    label: "Undo",
    keys: ["Mod+Z"],
    keyScope: "anywhere",
    isEnabled: () => useDocument.getState().past.length > 0,
    run: undo,
  },
  redo: {
    label: "Redo",
    keys: ["Mod+Shift+Z", "Mod+Y"],
    keyScope: "anywhere",
    isEnabled: () => useDocument.getState().future.length > 0,
    run: redo,
  },
  cut: {
    label: "Cut",
    keys: ["Mod+X"],
    keyScope: "browser",
    isEnabled: hasSelection,
    run: () =>
      copyText(serializeSelection(), "selection").then((isCopied) => (isCopied ? deleteSelection() : undefined)),
  },
  copy: {
    label: "Copy",
    keys: ["Mod+C"],
    keyScope: "browser",
    isEnabled: hasSelection,
    run: () => copyText(serializeSelection(), "selection"),
  },
  paste: {
    label: "Paste",
    keys: ["Mod+V"],
    keyScope: "browser",
    // The browser may ask for permission first, and other commands should not wait for the reply.
    inBackground: true,
    run: () => readClipboardText().then(pasteText),
  },
  duplicate: { label: "Duplicate", keys: ["Mod+D"], isEnabled: hasSelection, run: duplicateSelection },
  delete: {
    label: "Delete",
    keys: ["Delete", "Backspace"],
    isEnabled: () => hasSelection() || useView.getState().link !== undefined,
    run: deleteSelection,
  },
  "reverse-link": {
    label: "Reverse link",
    keys: ["R"],
    isEnabled: () => useView.getState().link !== undefined,
    run() {
      const { link } = useView.getState();
      return link && reverseLinkCommand(link);
    },
  },
  "select-all": {
    label: "Select all",
    keys: ["Mod+A"],
    run: () => selectItems(getLeafBoxes(getCurrentNetwork()).keys()),
  },
  deselect: {
    label: "Deselect",
    keys: ["Escape"],
    run: () => (useView.getState().table ? closeTable() : selectItems([])),
  },
  "lay-out": { label: "Lay out automatically", keys: ["Shift+L"], isEnabled: hasNodes, run: layOutNetwork },
  "move-left": createMoveCommand("Left", -1, 0),
  "move-right": createMoveCommand("Right", 1, 0),
  "move-up": createMoveCommand("Up", 0, -1),
  "move-down": createMoveCommand("Down", 0, 1),
} satisfies Commands;
