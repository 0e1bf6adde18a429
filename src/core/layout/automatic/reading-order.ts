import type { Point } from "../../network/network.ts";
import type { Component } from "./components.ts";

/** Whether, of the cards that share a row, more follow each other from right to left than from left to right. */
function isRightToLeft(corners: readonly Point[]): boolean {
  const lastInRow = new Map<number, number>();
  let forwards = 0;
  for (const { x, y } of corners) {
    forwards += Math.sign(x - (lastInRow.get(y) ?? x));
    lastInRow.set(y, x);
  }
  return forwards < 0;
}

/**
 * Selects, among layouts of equal cost, one that follows the node order: mirrors it if necessary, and sorts nodes
 * of the same size, parents and children (Test1, Test2, Test3) among their positions.
 */
export function applyReadingOrder(
  { sizes, parents, children }: Component,
  given: readonly Point[],
  width: number,
): Point[] {
  const isMirrored = isRightToLeft(given);
  const corners = given.map(({ x, y }, node) => ({ x: isMirrored ? width - x - sizes[node].width : x, y }));
  const equivalentNodes = new Map<string, number[]>();
  sizes.forEach((size, node) => {
    const key = `${size.width} ${size.height} ${parents[node].toSorted()} ${children[node]}`;
    (equivalentNodes.get(key) ?? equivalentNodes.set(key, []).get(key))?.push(node);
  });
  for (const group of equivalentNodes.values()) {
    const positions = group.map((node) => corners[node]).sort((a, b) => a.x - b.x || a.y - b.y);
    for (const [index, node] of group.entries()) corners[node] = positions[index];
  }
  return corners;
}
