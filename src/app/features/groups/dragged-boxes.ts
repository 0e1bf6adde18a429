import type { NetworkDocument } from "../../../core/document/document.ts";
import type { ItemIds } from "../../../core/document/edits/node-edits.ts";
import { getEnclosingGroups, getSubgroups } from "../../../core/document/group.ts";
import { type Diagram, getFrameBox } from "../../../core/layout/diagram.ts";
import { type Box, getBoundingBox } from "../../../core/layout/geometry.ts";
import type { Point } from "../../../core/network/network.ts";

/** By id, the boxes and frames of `diagram` that change when the items `moving` are translated by `offset`. */
export function getDraggedBoxes(
  document: NetworkDocument,
  { boxes, frames }: Pick<Diagram, "boxes" | "frames">,
  moving: ItemIds,
  offset: Point,
): Map<string, Box> {
  const draggedBoxes = new Map<string, Box>();
  for (const id of moving) {
    const box = boxes.get(id);
    if (box) draggedBoxes.set(id, { ...box, x: box.x + offset.x, y: box.y + offset.y });
  }
  const affectedGroups = new Set([...draggedBoxes.keys()].flatMap((id) => getEnclosingGroups(document, id)));
  const frameBoxes = new Map(frames.map(({ group, box }) => [group.id, box]));
  for (const { group } of frames.filter((frame) => affectedGroups.has(frame.group)).reverse()) {
    const memberIds = [...group.nodes, ...getSubgroups(document, group.id).map(({ id }) => id)];
    const members = memberIds.flatMap((id) => draggedBoxes.get(id) ?? boxes.get(id) ?? frameBoxes.get(id) ?? []);
    draggedBoxes.set(group.id, getFrameBox(getBoundingBox(members)));
  }
  return draggedBoxes;
}
