import type { NetworkDocument } from "../../../core/document/document.ts";
import { addToGroup } from "../../../core/document/edits/group-edits.ts";
import type { ItemIds } from "../../../core/document/edits/node-edits.ts";
import { createDiagram, type Frame } from "../../../core/layout/diagram.ts";
import { areOverlapping, type Box, containsBox, getCentre } from "../../../core/layout/geometry.ts";
import type { Point } from "../../../core/network/network.ts";

function containsCentre(frame: Frame, box: Box): boolean {
  return containsBox(frame.box, { ...getCentre(box), width: 0, height: 0 });
}

/** Adds the new items `ids` to the innermost group of `before` whose frame contains the centre of their `box`. */
export function joinEnclosingFrame(
  before: NetworkDocument,
  after: NetworkDocument,
  ids: ItemIds,
  box: Box,
): NetworkDocument {
  const frame =
    before.groups &&
    createDiagram(before)
      .frames.filter((each) => containsCentre(each, box))
      .at(-1);
  return frame ? addToGroup(after, ids, frame.group.id) : after;
}

/** The visible boxes, and the frames that do not contain the centre of `box`. */
function getObstacles(network: NetworkDocument, box: Box): Box[] {
  const { boxes, frames } = createDiagram(network);
  return [...boxes.values(), ...frames.flatMap((frame) => (containsCentre(frame, box) ? [] : frame.box))];
}

const SEARCH_STEP = 24;
const MAX_SEARCH_STEPS = 40;

/** The nearest position at which `box` overlaps no item, preferring down and right. Defaults to the position of `box`. */
export function findFreePosition(network: NetworkDocument, box: Box, margin: number): Point {
  const nearbyBoxes = getObstacles(network, box).filter((other) =>
    areOverlapping(box, other, SEARCH_STEP * MAX_SEARCH_STEPS + margin),
  );
  const offsets = Array.from(
    { length: 2 * MAX_SEARCH_STEPS + 1 },
    (_, index) => (MAX_SEARCH_STEPS - index) * SEARCH_STEP,
  );
  const candidates = offsets
    .flatMap((y) => offsets.map((x) => ({ x, y, distance: Math.hypot(x, y) })))
    .sort((a, b) => a.distance - b.distance)
    .map(({ x, y }) => ({ x: Math.round(box.x + x), y: Math.round(box.y + y) }));
  return (
    candidates.find(
      (position) => !nearbyBoxes.some((other) => areOverlapping({ ...box, ...position }, other, margin)),
    ) ?? candidates[0]
  );
}
