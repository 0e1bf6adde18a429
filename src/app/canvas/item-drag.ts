import { moveItems } from "../../core/document/edits/node-edits.ts";
import { includeGroupMembers } from "../../core/document/group.ts";
import { snapToBoxes } from "../../core/layout/alignment.ts";
import { areOverlapping, type Box, getBoundingBox } from "../../core/layout/geometry.ts";
import type { Point } from "../../core/network/network.ts";
import { getCurrentNetwork, tryEdit } from "../document/document.ts";
import { selectItems, useView } from "../document/view.ts";
import { useGestures } from "./gestures.ts";
import { getScene } from "./scene.ts";

/** In screen pixels. */
const SNAP_DISTANCE = 6;
/** Only items within this distance are snap targets; otherwise a large network would snap everywhere. */
const SNAP_SEARCH_RADIUS = 700;

export function startItemDrag(id: string): void {
  if (!useView.getState().selection.has(id)) selectItems([id]);
  const moving = includeGroupMembers(getCurrentNetwork(), useView.getState().selection);
  useGestures.setState({ moving, hoveredItem: id, hoveredLink: undefined });
}

/** The whole selection follows the item that is held. */
export function updateItemDrag(held: string, position: Point, zoom: number, snaps: boolean): void {
  const origin = getScene().boxes.get(held);
  if (origin) setDragOffset({ x: position.x - origin.x, y: position.y - origin.y }, zoom, snaps);
}

export function setDragOffset(unsnappedOffset: Point, zoom: number, snaps: boolean): void {
  const { moving } = useGestures.getState();
  if (!moving) return;
  const { boxes } = getScene();
  const start = getBoundingBox([...moving].flatMap((id) => boxes.get(id) ?? []));
  const box = { ...start, x: start.x + unsnappedOffset.x, y: start.y + unsnappedOffset.y };
  const others: Box[] = [];
  if (snaps)
    for (const [id, other] of boxes)
      if (!moving.has(id) && areOverlapping(box, other, SNAP_SEARCH_RADIUS)) others.push(other);
  const { shift, guides } = snapToBoxes(box, others, SNAP_DISTANCE / Math.max(zoom, 0.5));
  useGestures.setState({
    offset: { x: Math.round(unsnappedOffset.x + shift.x), y: Math.round(unsnappedOffset.y + shift.y) },
    guides,
  });
}

export function endItemDrag(): void {
  const { moving, offset } = useGestures.getState();
  if (moving && offset) tryEdit((network) => moveItems(network, moving, offset));
  useGestures.setState({ moving: undefined, offset: undefined, guides: undefined });
}
