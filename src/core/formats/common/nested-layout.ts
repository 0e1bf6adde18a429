import type { Point, Size } from "../../network/network.ts";

export type Box = Point & Size;

/** A submodel or instance: an icon in its parent's coordinates, and contents in coordinates of their own. */
export interface Subdiagram<Key> {
  readonly icon?: Box;
  readonly boxes: ReadonlyMap<Key, Box>;
  readonly children: readonly Subdiagram<Key>[];
}

/** The distance from a subdiagram's contents to the border of its expanded icon. */
const MARGIN = 40;

/** The bounding box of `boxes` with `margin` around it. */
export function getPaddedBounds(boxes: readonly Box[], margin = MARGIN): Box {
  const getMinimum = (getEdge: (box: Box) => number) =>
    boxes.reduce((minimum, box) => Math.min(minimum, getEdge(box)), Infinity) - margin;
  const [x, y] = [getMinimum((box) => box.x), getMinimum((box) => box.y)];
  const [right, bottom] = [-getMinimum((box) => -box.x - box.width), -getMinimum((box) => -box.y - box.height)];
  return { x, y, width: right - x, height: bottom - y };
}

export function areOverlapping(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

interface Expansion {
  readonly icon: Box;
  readonly size: Size;
}

/** Maps coordinates on `axis` so that whatever follows an icon also follows its expansion. The map is monotonic. */
function createAxisMap(expansions: readonly Expansion[], axis: keyof Point, extent: keyof Size) {
  const steps: { end: number; shift: number }[] = [];
  const getShift = (coordinate: number) =>
    steps.reduce((maximum, { end, shift }) => (end <= coordinate ? Math.max(maximum, shift) : maximum), 0);
  for (const { icon, size } of expansions.toSorted((a, b) => a.icon[axis] - b.icon[axis]))
    steps.push({ end: icon[axis] + icon[extent], shift: getShift(icon[axis]) + size[extent] - icon[extent] });
  return (coordinate: number) => coordinate + getShift(coordinate);
}

function expandSubdiagram<Key>({ boxes, children }: Subdiagram<Key>): { boxes: Map<Key, Box>; outline: Box[] } {
  const occupied = [...boxes.values()];
  const expansions = children.flatMap((child) => {
    const contents = expandSubdiagram(child);
    if (contents.outline.length === 0) return [];
    const size = getPaddedBounds(contents.outline);
    let { icon } = child;
    const needsRoom = !icon || size.width > icon.width || size.height > icon.height;
    // Shifting separates only boxes that are disjoint, so a missing or overlapping icon goes to the right of the rest.
    if (!icon || (needsRoom && occupied.some((box) => icon && areOverlapping(box, icon)))) {
      const bounds = getPaddedBounds(occupied.length > 0 ? occupied : [size]);
      icon = { ...size, x: bounds.x + bounds.width, y: bounds.y };
    }
    occupied.push(icon);
    return { icon, size, contents: contents.boxes };
  });
  const [mapX, mapY] = [createAxisMap(expansions, "x", "width"), createAxisMap(expansions, "y", "height")];
  const mapBox = (box: Box) => ({ ...box, x: mapX(box.x), y: mapY(box.y) });
  const result = new Map([...boxes].map(([key, box]) => [key, mapBox(box)]));
  const outline = [...result.values()];
  for (const { icon, size, contents } of expansions) {
    const { x, y } = mapBox(icon);
    outline.push({ ...size, x, y });
    for (const [key, box] of contents) result.set(key, { ...box, x: box.x + x - size.x, y: box.y + y - size.y });
  }
  return { boxes: result, outline };
}

/** Replaces each icon by its contents and returns all boxes in the coordinates of `root`. Their order on each axis is kept. */
export function flattenSubdiagrams<Key>(root: Subdiagram<Key>): ReadonlyMap<Key, Box> {
  return expandSubdiagram(root).boxes;
}
