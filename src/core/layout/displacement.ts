import type { NetworkDocument } from "../document/document.ts";
import { findGroup } from "../document/group.ts";
import { SpatialGrid } from "./automatic/spatial-grid.ts";
import { createDiagram, getFrameBox } from "./diagram.ts";
import { AXES, type Box, getCentre, getNodeBox, getNoteBox } from "./geometry.ts";
import { applyCorners, arrangeHierarchy, getLeafBoxes, type LayoutItem } from "./hierarchy.ts";

/** The gap that a displaced box keeps, unless it had less before: enough for an arrowhead. */
export const CLEARANCE = 28;
/** How much more it costs to move to a side of a neighbour where a box was not before. */
const SIDE_CHANGE_WEIGHT = 4;

interface Entry extends LayoutItem {
  readonly previous?: Box;
  readonly isFixed: boolean;
}

function getGap(a: Box, b: Box): number {
  return Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height);
}

/** The boxes whose positions are final. */
class SettledBoxes {
  private readonly grid = new SpatialGrid();
  private readonly entries = new Map<Box, Entry>();

  add(entry: Entry): void {
    this.grid.insert(entry.box);
    this.entries.set(entry.box, entry);
  }

  /** An entry that is too close to `box`. Boxes that overlapped before may go on overlapping. */
  findCollider(box: Box, previous: Box | undefined): Entry | undefined {
    const match = this.grid.findOverlapping(box, CLEARANCE, (other) => {
      const otherPrevious = this.entries.get(other)?.previous;
      const previousGap = previous && otherPrevious ? getGap(previous, otherPrevious) : CLEARANCE;
      return previousGap >= 0 && getGap(box, other) < Math.min(CLEARANCE, previousGap) - 1e-6;
    });
    return match && this.entries.get(match);
  }
}

/** The nearest box along one axis that is clear of `settled`, preferably on a side of `collider` where it was. */
function findClearBox({ box: start, previous }: Entry, collider: Entry, settled: SettledBoxes): Box {
  let best = { box: start, cost: Infinity };
  for (const { axis, extent } of AXES) {
    for (const sign of [1, -1]) {
      const [first, second] = sign > 0 ? [collider.previous, previous] : [previous, collider.previous];
      const weight = first && second && first[axis] + first[extent] > second[axis] ? SIDE_CHANGE_WEIGHT : 1;
      let [box, cost] = [start, 0];
      for (let hit: Entry | undefined = collider; hit && cost < best.cost; hit = settled.findCollider(box, previous)) {
        const offset = sign > 0 ? hit.box[extent] + CLEARANCE : -box[extent] - CLEARANCE;
        box = { ...box, [axis]: box[axis] + sign * Math.ceil(sign * (hit.box[axis] + offset - box[axis])) };
        cost = weight * Math.abs(box[axis] - start[axis]);
      }
      if (cost < best.cost) best = { box, cost };
    }
  }
  return best.box;
}

/**
 * Pushes boxes right within the rows that they were in, and then down. Unlike `findClearBox`, it never moves one box
 * past another, which matters when many cards grow at once.
 */
function sweepEntries(entries: readonly Entry[]): Map<string, Box> {
  const states = entries.map(({ id, box, previous = box, isFixed }) => ({ id, box, previous, isChanged: isFixed }));
  for (const [index, { axis, extent }] of AXES.entries()) {
    const cross = AXES[1 - index];
    const changed: typeof states = [];
    for (const state of states.sort((a, b) => a.previous[axis] - b.previous[axis])) {
      const own = axis === "x" ? state.previous : state.box;
      const margin = axis === "x" ? 0 : CLEARANCE;
      const [crossStart, crossEnd] = [own[cross.axis] - margin, own[cross.axis] + own[cross.extent] + margin];
      let start = state.box[axis];
      for (const { box, previous } of changed) {
        const other = axis === "x" ? previous : box;
        if (other[cross.axis] >= crossEnd || other[cross.axis] + other[cross.extent] <= crossStart) continue;
        const previousGap = state.previous[axis] - previous[axis] - previous[extent];
        if (previousGap >= 0) start = Math.max(start, box[axis] + box[extent] + Math.min(CLEARANCE, previousGap));
      }
      if (start > state.box[axis]) Object.assign(state, { box: { ...state.box, [axis]: start }, isChanged: true });
      if (state.isChanged) changed.push(state);
    }
  }
  return new Map(states.filter(({ isChanged }) => isChanged).map(({ id, box }) => [id, box]));
}

/** Settles the fixed entries and then the others, nearest first. Returns the boxes of the fixed and moved ones. */
function displaceEntries(entries: readonly Entry[]): Map<string, Box> {
  const fixed = entries.filter((entry) => entry.isFixed);
  const changed = new Map<string, Box>();
  if (fixed.length === 0) return changed;
  const isStationary = ({ box, previous }: Entry) => box.x === previous?.x && box.y === previous.y;
  if (fixed.length > 1 && entries.every(isStationary)) return sweepEntries(entries);
  const origin = getCentre(fixed[0].box);
  const getDistance = ({ box }: Entry) => Math.hypot(getCentre(box).x - origin.x, getCentre(box).y - origin.y);
  const sortByDistance = (list: Entry[]) => list.sort((a, b) => getDistance(a) - getDistance(b));
  const settled = new SettledBoxes();
  for (const entry of [...sortByDistance(fixed), ...sortByDistance(entries.filter(({ isFixed }) => !isFixed))]) {
    const collider = settled.findCollider(entry.box, entry.previous);
    const box = collider ? findClearBox(entry, collider, settled) : entry.box;
    settled.add({ ...entry, box });
    if (collider || entry.isFixed) changed.set(entry.id, box);
  }
  return changed;
}

/** By id: every node and note, and the collapsed box or frame of every visible group. */
export function getDrawnBoxes(document: NetworkDocument): Map<string, Box> {
  const { boxes, frames } = createDiagram(document);
  return new Map([...getLeafBoxes(document), ...boxes, ...frames.map(({ group, box }) => [group.id, box] as const)]);
}

/** Moves the cards, notes and groups of `after` that the items `fixedIds` have come to overlap since `before`. */
export function displaceNeighbours(
  before: NetworkDocument,
  after: NetworkDocument,
  fixedIds: ReadonlySet<string>,
): NetworkDocument {
  const [previousBoxes, drawnBoxes] = [getDrawnBoxes(before), getDrawnBoxes(after)];
  const boxes = getLeafBoxes(after);
  const fixed = new Set(fixedIds);
  const displaceItems = (items: readonly LayoutItem[]) =>
    displaceEntries(
      items.map((item) => ({ ...item, previous: previousBoxes.get(item.id), isFixed: fixed.has(item.id) })),
    );
  arrangeHierarchy(
    after,
    boxes,
    (items, group) => {
      const corners = displaceItems(items);
      if (group && corners.size > 0) fixed.add(group.id);
      return corners;
    },
    (content, group) => (group.isCollapsed && drawnBoxes.get(group.id)) || getFrameBox(content),
  );
  const displaced = applyCorners(after, boxes);
  if (!after.groups) return displaced;
  // A frame that already covered other cards displaces none of them, so the visible cards are compared directly.
  const cards = [...createDiagram(displaced).boxes].filter(([id]) => boxes.has(id));
  for (const [id, box] of cards) if (box.x !== drawnBoxes.get(id)?.x || box.y !== drawnBoxes.get(id)?.y) fixed.add(id);
  return applyCorners(displaced, displaceItems(cards.map(([id, box]) => ({ id, box, leafIds: [id] }))));
}

function findEnlargedIds<T extends { readonly id: string }>(
  before: readonly T[],
  after: readonly T[],
  getBox: (item: T) => Box,
): string[] {
  let itemsById: Map<string, T> | undefined;
  const isEnlarged = (item: T, index: number) => {
    if (item === before[index]) return false;
    itemsById ??= new Map(before.map((other) => [other.id, other]));
    const previous = itemsById.get(item.id);
    return previous && AXES.some(({ extent }) => getBox(item)[extent] > getBox(previous)[extent]);
  };
  return after.filter(isEnlarged).map(({ id }) => id);
}

/** `after`, with neighbours moved clear of each card or note that grew and each group that expanded since `before`. */
export function resolveGrowth(before: NetworkDocument, after: NetworkDocument): NetworkDocument {
  const expandedGroups = after.groups?.filter(
    (group) => !group.isCollapsed && findGroup(before, group.id)?.isCollapsed,
  );
  const enlargedIds = new Set([
    ...findEnlargedIds(before.nodes, after.nodes, getNodeBox),
    ...findEnlargedIds(before.notes, after.notes, getNoteBox),
    ...(expandedGroups ?? []).map(({ id }) => id),
  ]);
  return enlargedIds.size > 0 ? displaceNeighbours(before, after, enlargedIds) : after;
}
