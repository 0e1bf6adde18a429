import { Heap } from "../../graph/heap.ts";
import type { Point } from "../../network/network.ts";
import { type Box, getCentre } from "../geometry.ts";
import { clipToBorder, containsPoint, type Obstacles } from "./obstacles.ts";
import { getDistance } from "./route.ts";

/** An end of a link or of its leg, a user's bend, or a point off the corner of an obstacle. */
export interface Waypoint extends Point {
  /** At a corner, the signs of the diagonal that points away from its box. */
  readonly outward?: Point;
  readonly isBend?: boolean;
}

export interface LinkGeometry {
  readonly parent: Box;
  readonly child: Box;
  readonly bends: readonly Point[];
}

export interface Path extends LinkGeometry {
  /** From a point inside `parent` to a point inside `child`. */
  readonly waypoints: readonly Waypoint[];
  /** The boxes that cover the centre of an end, which no route can avoid. */
  readonly covering: readonly Box[];
  /** Consecutive pairs are the segments that the search tested. Only a box near one can change the path. */
  readonly probes: readonly Point[];
}

/** The largest margin with which a probe is tested. */
export const PROBE_MARGIN = 5;
/** Tried in order: a wide clearance while the detour is short, then any gap between boxes. */
const CLEARANCES = [
  { offset: 12, margin: PROBE_MARGIN, maxDetour: 600 },
  { offset: 2, margin: 0.5, maxDetour: Infinity },
];
/** The cost of a turn, in pixels of length. */
const TURN_COST = 40;
/** Above 1, A* expands far fewer vertices, for paths at most this factor longer. */
const HEURISTIC_WEIGHT = 1.15;
/** Bounds the search for an end that overlapping boxes enclose. */
const MAX_PROBES_PER_SEARCH = 5000;
const DIAGONALS = [-1, 1].flatMap((y) => [-1, 1].map((x) => ({ x, y })));

interface Vertex {
  readonly point: Waypoint;
  readonly previous?: Vertex;
  readonly cost: number;
  /** The boxes whose corners are already queued from this vertex. */
  readonly expanded: Box[];
}

type FindHit = (from: Point, to: Point, margin: number) => Box | undefined;

/**
 * A* on a lazy visibility graph. An edge is tested only when it leaves the queue, and the corners of a box become
 * vertices only when it blocks an edge. Returns the waypoints between `start` and `goal`.
 */
function searchDetour(
  start: Point,
  goal: Point,
  findHit: FindHit,
  { offset, margin, maxDetour }: (typeof CLEARANCES)[number],
): Waypoint[] | undefined {
  const maxCost = 2 * getDistance(start, goal) + maxDetour;
  const queue = new Heap<[Vertex, Waypoint]>();
  const corners = new Map<Box, Waypoint[]>();
  const visited = new Set<Waypoint>();
  const getCost = (from: Vertex, to: Point) => from.cost + getDistance(from.point, to) + (to === goal ? 0 : TURN_COST);
  const enqueue = (from: Vertex, to: Waypoint) => {
    if (!visited.has(to)) queue.push([from, to], getCost(from, to) + HEURISTIC_WEIGHT * getDistance(to, goal));
  };
  const enqueueCorners = (from: Vertex | undefined, box: Box) => {
    if (!from || from.expanded.includes(box)) return;
    from.expanded.push(box);
    const points =
      corners.get(box) ??
      DIAGONALS.map((outward) => ({
        x: box.x + (outward.x > 0 ? box.width + offset : -offset),
        y: box.y + (outward.y > 0 ? box.height + offset : -offset),
        outward,
      }));
    corners.set(box, points);
    for (const point of points) enqueue(from, point);
  };

  enqueue({ point: start, cost: 0, expanded: [] }, goal);
  for (let probeCount = 0; queue.size > 0 && queue.minKey < maxCost && probeCount < MAX_PROBES_PER_SEARCH; ) {
    const [from, point] = queue.pop();
    if (visited.has(point)) continue;
    probeCount++;
    const hit = findHit(from.point, point, margin);
    if (hit) {
      enqueueCorners(from, hit);
      // The predecessor may see these corners too, which saves a turn.
      enqueueCorners(from.previous, hit);
    } else if (point === goal) {
      const waypoints: Waypoint[] = [];
      for (let vertex = from; vertex.previous; vertex = vertex.previous) waypoints.unshift(vertex.point);
      return waypoints;
    } else {
      visited.add(point);
      enqueue({ point, previous: from, cost: getCost(from, point), expanded: [] }, goal);
    }
  }
  return undefined;
}

/** Whether the segment from `inner` leaves `box` at under 25 degrees to the side that it crosses. */
function isGrazing(box: Box, inner: Point, outer: Point): boolean {
  const { x, y } = clipToBorder(box, inner, outer);
  const isOnLeftOrRight = Math.abs(x - getCentre(box).x) / box.width > Math.abs(y - getCentre(box).y) / box.height;
  return Math.abs(isOnLeftOrRight ? outer.x - inner.x : outer.y - inner.y) < 0.42 * getDistance(inner, outer);
}

/** Pairs of points inside the two boxes, from the centres outwards, for a straight link that misses an obstacle. */
function* listAnchorPairs(parent: Box, child: Box): Generator<[Point, Point]> {
  const [from, to] = [getCentre(parent), getCentre(child)];
  const [signX, signY] = [to.y > from.y ? 1 : -1, to.x > from.x ? -1 : 1];
  const shift = (box: Box, fraction: number) => ({
    x: box.x + box.width * (0.5 + signX * fraction),
    y: box.y + box.height * (0.5 + signY * fraction),
  });
  for (const fraction of [0.12, -0.12, 0.24, -0.24, 0.36, -0.36]) {
    yield [shift(parent, fraction), to];
    yield [shift(parent, fraction), shift(child, fraction)];
  }
}

/** A pure function of its arguments: a link's path does not depend on the other links. */
export function findPath(link: LinkGeometry, obstacles: Obstacles): Path {
  const { parent, child } = link;
  const [start, goal] = [getCentre(parent), getCentre(child)];
  const covering = obstacles.boxes.filter(
    (box) => box !== parent && box !== child && (containsPoint(box, start, 1) || containsPoint(box, goal, 1)),
  );
  const probes: Point[] = [];
  const probe = (from: Point, to: Point, margin: number, ignored: readonly Box[]) => {
    probes.push(from, to);
    return obstacles.findFirstHit(from, to, margin, ignored);
  };
  const createPath = (waypoints: readonly Waypoint[]) => ({ ...link, waypoints, covering, probes });
  const bends = link.bends
    .filter((bend) => !probe(bend, bend, 1, covering))
    .map(({ x, y }) => ({ x, y, isBend: true }));

  const ends = [...covering, parent, child];
  if (bends.length === 0) {
    if (!probe(start, goal, 3, ends)) return createPath([start, goal]);
    for (const [from, to] of listAnchorPairs(parent, child)) {
      if (!isGrazing(parent, from, to) && !isGrazing(child, to, from) && !probe(from, to, PROBE_MARGIN, ends))
        return createPath([from, to]);
    }
  }
  // A link may cross its own ends only on its first and last segments.
  const ignoredByEnds = [covering, [...covering, parent], [...covering, child], ends];
  const findHit: FindHit = (from, to, margin) =>
    probe(from, to, margin, ignoredByEnds[Number(from === start) + 2 * Number(to === goal)]);
  const waypoints: Waypoint[] = [start];
  for (const target of [...bends, goal]) {
    let detour: Waypoint[] | undefined;
    for (const clearance of CLEARANCES)
      detour ??= searchDetour(waypoints[waypoints.length - 1], target, findHit, clearance);
    waypoints.push(...(detour ?? []), target);
  }
  return createPath(waypoints);
}
