import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { meatTest } from "../../network/network.fixture.ts";
import { createDiagram } from "../diagram.ts";
import { areOverlapping, expandBox, getLinkEndpoints } from "../geometry.ts";
import { placeNodes } from "../layout.ts";
import {
  getBendInsertionIndex,
  getDistance,
  getRouteArrowhead,
  getRouteMidpoint,
  getRoutePath,
  projectOntoRoute,
} from "./route.ts";
import { MAX_ROUTED_BOXES, routeLinks, updateRouting } from "./route-links.ts";
import { countObscuredLinks } from "./routing.fixture.ts";

const OPTIONS = { seed: 14, numRuns: 150 };
const createBoxes = (corners) =>
  new Map(corners.map(([x, y], index) => [`${index}`, { x, y, width: 160, height: 80 }]));
const createEdge = (parent, child, bends?) => ({ parent: `${parent}`, child: `${child}`, bends });
const row = createBoxes([0, 300, 600].map((x) => [x, 0]));

const anyPoint = fc.noBias(fc.record({ x: fc.integer({ min: 0, max: 1200 }), y: fc.integer({ min: 0, max: 900 }) }));
const anyBox = fc
  .tuple(anyPoint, fc.integer({ min: 60, max: 280 }), fc.integer({ min: 34, max: 220 }))
  .map(([corner, width, height]) => ({ ...corner, width, height }));
/** Boxes at least `gap` apart, and random edges between them. */
const anyDiagram = (gap) =>
  fc
    .tuple(
      fc.array(anyBox, { minLength: 60, maxLength: 80 }),
      fc.array(fc.tuple(fc.nat(), fc.nat(), fc.option(fc.array(anyPoint, { maxLength: 3 }), { freq: 2 })), {
        minLength: 20,
      }),
    )
    .map(([candidates, pairs]) => {
      const kept = [];
      for (const box of candidates) if (!kept.some((other) => areOverlapping(box, other, gap))) kept.push(box);
      const edges = pairs
        .map(([parent, child, bends]) => createEdge(parent % kept.length, child % kept.length, bends ?? undefined))
        .filter(({ parent, child }) => parent !== child);
      return {
        boxes: new Map(kept.map((box, index) => [`${index}`, box])),
        edges: [...new Map(edges.map((edge) => [`${edge.parent} ${edge.child}`, edge])).values()],
      };
    });

describe("routeLinks", () => {
  test.each([4, 26])("clears every box, from border to border, when boxes are %i px apart", (gap) => {
    fc.assert(
      fc.property(anyDiagram(gap), ({ boxes, edges }) => {
        const routes = routeLinks(boxes, edges);
        expect(countObscuredLinks(boxes, edges, routes)).toBe(0);
        const isOnBorder = (point, id) =>
          [1.01, -0.01]
            .map((margin) => areOverlapping({ ...point, width: 0, height: 0 }, expandBox(boxes.get(id), margin)))
            .join() === "true,false";
        expect(
          routes.every(
            ({ points }, index) =>
              isOnBorder(points[0], edges[index].parent) && isOnBorder(points.at(-1), edges[index].child),
          ),
        ).toBe(true);
      }),
      OPTIONS,
    );
  });

  test("leaves the links of the Meat Test straight between centres", () => {
    const { boxes, edges } = createDiagram(placeNodes(meatTest));
    const expected = edges.map(({ parent, child }) => getLinkEndpoints(boxes.get(parent), boxes.get(child)));
    expect(routeLinks(boxes, edges).map((route) => getRoutePath(route))).toEqual(
      expected.map((points) => getRoutePath({ points })),
    );
  });

  test("passes through each bend, and skips a bend inside a box", () => {
    const bends = [
      { x: 250, y: 300 },
      { x: 380, y: 40 },
      { x: 520, y: -200 },
    ];
    const edges = [createEdge(0, 2, bends)];
    const routes = routeLinks(row, edges);
    expect(bends.map((bend) => projectOntoRoute(routes[0], bend).distance < 0.01)).toEqual([true, false, true]);
    expect(countObscuredLinks(row, edges, routes)).toBe(0);
  });

  test("separates the arrowheads on one card", () => {
    const boxes = createBoxes([
      [0, 2000],
      [-200, 0],
      [0, 0],
      [200, 0],
    ]);
    const tips = routeLinks(
      boxes,
      [1, 2, 3].map((parent) => createEdge(parent, 0)),
    ).map(({ points }) => points.at(-1));
    expect([tips[1].x - tips[0].x, tips[2].x - tips[1].x]).toEqual([expect.closeTo(18), expect.closeTo(18)]);
  });

  test("separates detours along one row of cards", () => {
    const boxes = createBoxes([0, 1, 2, 3, 4, 5].map((column) => [220 * column, 0]));
    for (const edges of [
      [createEdge(0, 4), createEdge(0, 5)],
      [createEdge(0, 4), createEdge(1, 5)],
    ]) {
      const [first, second] = routeLinks(boxes, edges);
      expect(projectOntoRoute(first, getRouteMidpoint(second)).distance).toBeGreaterThan(3);
    }
  });

  test("returns finite routes for overlapping and coincident boxes", () => {
    const hasFinitePoints = ({ points }) => points.length >= 2 && points.every(({ x, y }) => Number.isFinite(x + y));
    fc.assert(
      fc.property(anyDiagram(-Infinity), ({ boxes, edges }) => routeLinks(boxes, edges).every(hasFinitePoints)),
      { ...OPTIONS, numRuns: 20 },
    );
    expect(
      routeLinks(
        createBoxes([
          [0, 0],
          [0, 0],
        ]),
        [createEdge(0, 1)],
      ).map(hasFinitePoints),
    ).toEqual([true]);
  });

  test("routes up to MAX_ROUTED_BOXES, and is straight between bends above that", () => {
    const createRow = (length) => createBoxes(Array.from({ length }, (_, index) => [300 * index, 0]));
    const edges = [createEdge(0, 2), createEdge(3, 4, [{ x: 1100, y: 200 }])];
    expect(countObscuredLinks(row, edges, routeLinks(createRow(MAX_ROUTED_BOXES), edges))).toBe(0);
    expect(routeLinks(createRow(MAX_ROUTED_BOXES + 1), edges).map(({ points }) => points.length)).toEqual([2, 3]);
  });
});

describe("updateRouting", () => {
  test("equals a fresh routing after moves, insertions and removals, with or without a probe budget", () => {
    const anyStep = fc.tuple(fc.nat(), fc.option(anyBox, { freq: 4 }), fc.constantFrom(0, 40, Infinity));
    fc.assert(
      fc.property(anyDiagram(20), fc.array(anyStep, { minLength: 3 }), (diagram, steps) => {
        let { boxes, edges } = diagram;
        let routing = updateRouting(undefined, boxes, edges);
        for (const [index, box, probeBudget] of steps) {
          const id = `${index % (diagram.boxes.size + 2)}`;
          boxes = new Map(boxes);
          if (box) boxes.set(id, box);
          else boxes.delete(id);
          edges = diagram.edges.filter(({ parent, child }) => boxes.has(parent) && boxes.has(child));
          routing = updateRouting(routing, boxes, edges, probeBudget);
        }
        expect(JSON.stringify(updateRouting(routing, boxes, edges).routes)).toBe(
          JSON.stringify(routeLinks(boxes, edges)),
        );
      }),
      { ...OPTIONS, numRuns: 80 },
    );
  });

  test("keeps the identity of a distant route, and straightens a link whose obstacle moves away", () => {
    const boxes = createBoxes([0, 1000].flatMap((y) => [0, 300, 600].map((x) => [x, y])));
    const edges = [createEdge(0, 2), createEdge(3, 5)];
    const before = updateRouting(undefined, boxes, edges);
    const after = updateRouting(before, new Map(boxes).set("1", { ...boxes.get("1"), y: 200 }), edges);
    expect(before.routes[0].points.length).toBeGreaterThan(2);
    expect(after.routes[0].points).toHaveLength(2);
    expect(after.routes[1]).toBe(before.routes[1]);
  });
});

test("measures a route", () => {
  const route = {
    points: [
      { x: 0, y: 0 },
      { x: 100, y: 0 },
      { x: 100, y: 300 },
    ],
  };
  expect(getRoutePath(route, 8)).toBe("M0 0L100 0L100 292");
  expect(getRouteMidpoint(route)).toEqual({ x: 100, y: expect.closeTo(100), angle: Math.PI / 2 });
  expect(projectOntoRoute(route, { x: 130, y: 40 })).toEqual({ distance: 30, offset: 140 });
  const [tip, left, right] = getRouteArrowhead(route);
  expect([tip, getDistance(tip, left), left.y]).toEqual([route.points[2], expect.closeTo(11), expect.closeTo(right.y)]);
  expect(
    [
      { x: 50, y: 2 },
      { x: 98, y: 50 },
    ].map((point) => getBendInsertionIndex(route, [route.points[1]], point)),
  ).toEqual([0, 1]);
});
