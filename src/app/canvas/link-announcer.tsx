import { findNode, getNodeLabel } from "../../core/network/network.ts";
import { useDocument } from "../document/document.ts";
import { useView } from "../document/view.ts";
import { useLinkCursor } from "../features/links/link-commands.ts";

/** Announces the link that the keyboard has selected to screen readers. */
export function LinkAnnouncer() {
  const { link, index, count } = useLinkCursor();
  const isSelected = useView((state) => state.link === link);
  const text = useDocument(({ network }) => {
    if (!link || !isSelected) return "";
    const [parent, child] = [findNode(network, link.parent), findNode(network, link.child)];
    return parent && child && `Link from ${getNodeLabel(parent)} to ${getNodeLabel(child)}, ${index + 1} of ${count}`;
  });
  return (
    <p aria-live="polite" className="sr-only">
      {text}
    </p>
  );
}
