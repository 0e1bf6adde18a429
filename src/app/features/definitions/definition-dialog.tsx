import { useEffect } from "react";
import { closeTable } from "../../document/view.ts";
import { getDefinitionEditor, preloadDefinitionEditors } from "./editors.ts";
import { useOpenNode } from "./use-open-node.ts";

// This module is preloaded, so that keys typed straight after opening an editor reach it.
preloadDefinitionEditors();

/** The editor of the node that the view has open. Not modal: the canvas and the toolbar stay usable. */
export default function DefinitionDialog() {
  const editor = getDefinitionEditor(useOpenNode());
  const isDialog = editor?.location === "dialog";
  // An edit or an undo can give the open node a definition that has no dialog.
  useEffect(() => {
    if (!isDialog) closeTable();
  }, [isDialog]);
  return isDialog && <editor.Editor />;
}
