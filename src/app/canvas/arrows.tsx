import { useReactFlowStoreApi } from "@xyflow/react";
import { memo } from "react";
import { useStore } from "zustand";
import {
  getRouteArrowhead,
  getRouteLength,
  getRouteMidpoint,
  getRoutePath,
  type Route,
} from "../../core/layout/routing/route.ts";
import type { Point } from "../../core/network/network.ts";

/** In canvas pixels, before the link scale is applied. */
const [SHAFT_WIDTH, ARROWHEAD_LENGTH] = [1.5, 11];
/** Below this zoom, links keep about the same size on the screen, up to `MAX_LINK_SCALE`. */
const CONSTANT_SIZE_ZOOM = 0.7;
const MAX_LINK_SCALE = 4;

/** The factor by which links are enlarged when zoomed out. It changes in steps, so that a zoom rarely repaints them. */
export function useLinkScale(): number {
  return useStore(useReactFlowStoreApi().viewportStore, ({ transform }) => {
    const step = Math.round(2 * Math.log2(CONSTANT_SIZE_ZOOM / transform[2]));
    return Math.max(1, Math.min(MAX_LINK_SCALE, 2 ** (step / 2)));
  });
}

export function createPolylinePath(points: readonly Point[]): string {
  return getRoutePath({ points });
}

/** Two strokes across the middle of a route. */
function createCutMark(route: Route, radius: number): string {
  const { x, y, angle } = getRouteMidpoint(route);
  return [angle + Math.PI / 4, angle - Math.PI / 4]
    .map((heading) =>
      createPolylinePath(
        [-radius, radius].map((offset) => ({ x: x + offset * Math.cos(heading), y: y + offset * Math.sin(heading) })),
      ),
    )
    .join("");
}

export type ArrowStyle =
  "plain" | "cut" | "informs" | "implied" | "unquantified" | "hovered" | "selected" | "draft" | "refused";

const BOLD_STYLES: readonly ArrowStyle[] = ["selected", "draft", "refused"];

interface ArrowsProps {
  readonly routes: readonly Route[];
  readonly look: ArrowStyle;
  /** Of the shafts, in canvas pixels before the link scale is applied. */
  readonly width?: number;
}

/** Any number of arrows of one look, as two paths, which the browser draws far faster than an element for each. */
export const Arrows = memo(function Arrows({ routes, look, width }: ArrowsProps) {
  const scale = useLinkScale();
  if (routes.length === 0) return null;
  const strokeWidth = width ?? (BOLD_STYLES.includes(look) ? 2.5 : SHAFT_WIDTH);
  const fullLength = scale * Math.max(ARROWHEAD_LENGTH, 5 + 2.2 * strokeWidth);
  let [shafts, heads] = ["", ""];
  for (const route of routes) {
    const length = Math.max(ARROWHEAD_LENGTH, Math.min(fullLength, 0.8 * getRouteLength(route)));
    // The shaft ends inside the head, or its square end would blunt the tip.
    shafts += getRoutePath(route, 0.75 * length);
    heads += `${createPolylinePath(getRouteArrowhead(route, length))}Z`;
  }
  return (
    <g
      className="arrows"
      data-look={look}
      data-count={routes.length}
      strokeWidth={scale * strokeWidth}
      style={{ fontSize: scale * 10 }}
    >
      <path className="shafts" d={shafts} />
      <path className="heads" d={heads} />
      {look === "cut" && <path className="cuts" d={routes.map((route) => createCutMark(route, 8 * scale)).join("")} />}
    </g>
  );
});
