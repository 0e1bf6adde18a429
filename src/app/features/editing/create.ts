import type { Note } from "../../../core/document/document.ts";
import { addLink } from "../../../core/document/edits/link-edits.ts";
import { addItems, createDefaultNode } from "../../../core/document/edits/node-edits.ts";
import { CARD, getNodeBox, getNodeSize } from "../../../core/layout/geometry.ts";
import { createId, getNode, type Node, type NodeId, type Point } from "../../../core/network/network.ts";
import { camera } from "../../document/camera.ts";
import { getCurrentNetwork, tryEdit } from "../../document/document.ts";
import { type Editing, selectItems, useView } from "../../document/view.ts";
import { findFreePosition, joinEnclosingFrame } from "./placement.ts";

export function startEditing(editing: Editing): void {
  selectItems([editing.id]);
  useView.setState({ editing });
}

export function stopEditing(editing: Editing): void {
  if (useView.getState().editing === editing) useView.setState({ editing: undefined });
}

/** Adds a node with its title at the free position nearest to `point`, and starts editing its name. */
export function createNode(point: Point, kind: Node["kind"] = "chance", parent?: NodeId): void {
  const draft = createDefaultNode(getCurrentNetwork(), kind);
  const size = getNodeSize(draft);
  const box = { x: point.x - size.width / 2, y: point.y - CARD.header / 2, ...size };
  const node = { ...draft, position: findFreePosition(getCurrentNetwork(), box, 32) };
  // Creating and naming the node share one gesture key, so they are one undo step.
  const editing = { id: node.id, isNew: true };
  const isAdded = tryEdit((network) => {
    const added = joinEnclosingFrame(network, addItems(network, [node]), new Set([node.id]), getNodeBox(node));
    return parent ? addLink(added, { parent, child: node.id }) : added;
  }, editing);
  if (!isAdded) return;
  startEditing(editing);
  camera.reveal(getNodeBox(node));
}

/** The child of a utility node can only be a sum. */
export function createChild(point: Point, parent: NodeId): void {
  createNode(point, getNode(getCurrentNetwork(), parent).kind === "utility" ? "utility" : "chance", parent);
}

export function createNote(point: Point): void {
  const size = { width: 200, height: 96 };
  const position = findFreePosition(getCurrentNetwork(), { x: point.x - size.width / 2, y: point.y - 20, ...size }, 16);
  const note: Note = { id: createId(), text: "", position, size };
  const editing = { id: note.id, isNew: true };
  if (!tryEdit((network) => addItems(network, [], [note]), editing)) return;
  startEditing(editing);
  camera.reveal({ ...position, ...size });
}
