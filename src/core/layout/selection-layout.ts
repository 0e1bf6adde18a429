import type { NetworkDocument } from "../document/document.ts";
import { getEnclosingGroups, includeGroupMembers } from "../document/group.ts";
import { CLEARANCE, displaceNeighbours, getDrawnBoxes } from "./displacement.ts";
import { AXES, type Box, getBoundingBox } from "./geometry.ts";
import { applyCorners, getLeafBoxes } from "./hierarchy.ts";

export type AxisName = "x" | "y";

interface SelectedBox extends Box {
  readonly id: string;
}

/** The selected items that move independently: those inside a selected group move with it. */
function getOutermostIds(document: NetworkDocument, selection: ReadonlySet<string>): string[] {
  return [...selection].filter(
    (id) => !getEnclosingGroups(document, id).some((group) => group.isCollapsed || selection.has(group.id)),
  );
}

function getSelectedBoxes(document: NetworkDocument, selection: ReadonlySet<string>): SelectedBox[] {
  const boxes = getDrawnBoxes(document);
  return getOutermostIds(document, selection).flatMap((id) => {
    const box = boxes.get(id);
    return box ? { ...box, id } : [];
  });
}

function sortByCentre(boxes: readonly SelectedBox[], { axis, extent }: (typeof AXES)[number]): SelectedBox[] {
  return boxes.toSorted((a, b) => a[axis] + a[extent] / 2 - b[axis] - b[extent] / 2);
}

/** Moves each item to its box in `targets`, and its neighbours out of the way. */
function moveToTargets(document: NetworkDocument, targets: readonly SelectedBox[]): NetworkDocument {
  const [drawnBoxes, leafBoxes] = [getDrawnBoxes(document), getLeafBoxes(document)];
  for (const target of targets) {
    const { x, y } = drawnBoxes.get(target.id) ?? target;
    const [dx, dy] = [Math.round(target.x - x), Math.round(target.y - y)];
    for (const id of includeGroupMembers(document, [target.id])) {
      const box = leafBoxes.get(id);
      if (box) leafBoxes.set(id, { ...box, x: box.x + dx, y: box.y + dy });
    }
  }
  const moved = applyCorners(document, leafBoxes);
  if (moved === document) return document;
  const ancestors = targets.map(({ id }) => getEnclosingGroups(document, id));
  // If the selection spans several groups, displacing their frames would undo the alignment, so they are ignored.
  const areSiblings = new Set(ancestors.map((list) => list.at(-1))).size === 1;
  const ignoredIds = new Set<string | undefined>(areSiblings ? [] : ancestors.flat().map(({ id }) => id));
  const groups = document.groups
    ?.filter(({ id }) => !ignoredIds.has(id))
    .map((group) => (ignoredIds.has(group.parent) ? { ...group, parent: undefined } : group));
  const fixedIds = new Set(targets.map(({ id }) => id));
  const { nodes, notes } = displaceNeighbours({ ...document, groups }, { ...moved, groups }, fixedIds);
  return { ...document, nodes, notes };
}

/**
 * Gives the selected items one coordinate on `axisName`, at `fraction` of their extent: 0 aligns their left or top
 * edges, and 1 the opposite ones. Items that would then overlap are separated along the other axis, in their order.
 */
export function alignItems(
  document: NetworkDocument,
  selection: ReadonlySet<string>,
  axisName: AxisName,
  fraction: number,
): NetworkDocument {
  const [{ axis, extent }, cross] = axisName === "x" ? AXES : AXES.toReversed();
  const boxes = getSelectedBoxes(document, selection);
  const bounds = getBoundingBox(boxes);
  let end = -Infinity;
  const targets = sortByCentre(boxes, cross).map((box) => {
    const start = Math.max(box[cross.axis], end + CLEARANCE);
    end = start + box[cross.extent];
    return { ...box, [axis]: bounds[axis] + fraction * (bounds[extent] - box[extent]), [cross.axis]: start };
  });
  return moveToTargets(document, targets);
}

/** Makes the gaps between the selected items equal on `axisName`. Their span grows only if it cannot hold them. */
export function distributeItems(
  document: NetworkDocument,
  selection: ReadonlySet<string>,
  axisName: AxisName,
): NetworkDocument {
  const along = AXES[axisName === "x" ? 0 : 1];
  const { axis, extent } = along;
  const boxes = sortByCentre(getSelectedBoxes(document, selection), along);
  const bounds = getBoundingBox(boxes);
  const freeLength = boxes.reduce((rest, box) => rest - box[extent], bounds[extent]);
  const gap = Math.max(CLEARANCE, freeLength / Math.max(1, boxes.length - 1));
  let next = bounds[axis];
  const targets = boxes.map((box) => {
    const start = next;
    next += box[extent] + gap;
    return { ...box, [axis]: start };
  });
  return moveToTargets(document, targets);
}
