import type { NetworkDocument } from "../document/document.ts";
import { mapBends, translateBends } from "../document/edits/bend-edits.ts";
import { type Group, getSubgroups } from "../document/group.ts";
import { getNode, type Node, type Point } from "../network/network.ts";
import { getFrameBox } from "./diagram.ts";
import { type Box, getBoundingBox, getNodeBox, getNoteBox } from "./geometry.ts";

/** A node, a note or a whole group, which moves as one box. */
export interface LayoutItem {
  readonly id: string;
  readonly box: Box;
  /** The nodes of a group at any depth, or the item's own id. */
  readonly leafIds: readonly string[];
}

/** Returns the new top left corners, by id, of the direct members of `group` or of the top level. */
export type ArrangeLevel = (items: readonly LayoutItem[], group?: Group) => ReadonlyMap<string, Point>;

/** The boxes of all notes and nodes by id, including those in collapsed groups. */
export function getLeafBoxes({ nodes, notes }: NetworkDocument): Map<string, Box> {
  return new Map([
    ...notes.map((note) => [note.id, getNoteBox(note)] as const),
    ...nodes.map((node) => [node.id, getNodeBox(node)] as const),
  ]);
}

/**
 * Applies `arrangeLevel` to each group, innermost first, and then to the top level. A group is one item of the
 * enclosing level, with the box from `getGroupBox`. Updates `boxes` in place; leaves that it lacks are skipped.
 */
export function arrangeHierarchy(
  document: NetworkDocument,
  boxes: Map<string, Box>,
  arrangeLevel: ArrangeLevel,
  getGroupBox: (content: Box, group: Group) => Box = getFrameBox,
): void {
  const visitLevel = (directIds: readonly string[], group?: Group): LayoutItem[] => {
    const items: LayoutItem[] = [
      ...directIds.flatMap((id) => {
        const box = boxes.get(id);
        return box ? { id, box, leafIds: [id] } : [];
      }),
      ...getSubgroups(document, group?.id).flatMap((child) => {
        const members = visitLevel(child.nodes, child);
        if (members.length === 0) return [];
        const box = getGroupBox(getBoundingBox(members.map((member) => member.box)), child);
        return { id: child.id, box, leafIds: members.flatMap((member) => member.leafIds) };
      }),
    ];
    const corners = arrangeLevel(items, group);
    return items.map((item) => {
      const corner = corners.get(item.id);
      if (!corner) return item;
      const { x, y } = corner;
      for (const id of item.leafIds) {
        const box = boxes.get(id);
        if (box) boxes.set(id, { ...box, x: x + (box.x - item.box.x), y: y + (box.y - item.box.y) });
      }
      return { ...item, box: { ...item.box, x, y } };
    });
  };
  const groupedIds = new Set(document.groups?.flatMap((group) => group.nodes));
  visitLevel([...boxes.keys()].filter((id) => !groupedIds.has(id)));
}

/**
 * Moves nodes and notes to their entries in `corners`, and the bends of links whose ends both move by one offset.
 * Items that stay keep their identity, as does `document`.
 */
export function applyCorners(document: NetworkDocument, corners: ReadonlyMap<string, Point>): NetworkDocument {
  const moveAll = <T extends { readonly id: string; readonly position?: Point }>(items: readonly T[]) => {
    const moved = items.map((item) => {
      const corner = corners.get(item.id);
      if (!corner || (corner.x === item.position?.x && corner.y === item.position.y)) return item;
      return { ...item, position: { x: corner.x, y: corner.y } };
    });
    return moved.some((item, index) => item !== items[index]) ? moved : items;
  };
  const [nodes, notes] = [moveAll(document.nodes), moveAll(document.notes)];
  if (nodes === document.nodes && notes === document.notes) return document;
  const getOffset = (id: string) => {
    const { position } = getNode(document, id);
    const corner = corners.get(id);
    return position && corner ? { x: corner.x - position.x, y: corner.y - position.y } : { x: 0, y: 0 };
  };
  const moveBends = (node: Node, index: number) =>
    node === document.nodes[index]
      ? node
      : mapBends(node, (parent, bends) => {
          const [a, b] = [getOffset(parent), getOffset(node.id)];
          return [parent, a.x === b.x && a.y === b.y ? translateBends(bends, a) : bends];
        });
  return { ...document, nodes: nodes.map(moveBends), notes };
}
