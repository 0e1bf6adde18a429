import { findNode, type Node } from "../../../core/network/network.ts";
import { useDocument } from "../../document/document.ts";
import { useView } from "../../document/view.ts";

/** The node whose definition dialog is open. */
export function useOpenNode(): Node | undefined {
  const id = useView((view) => view.table?.node);
  return useDocument(({ network }) => (id === undefined ? undefined : findNode(network, id)));
}
