import { expect, test } from "vitest";
import { clipRouteToFaces } from "./drawn-geometry.ts";

test("a route ends on the borders of enlarged cards", () => {
  const size = { width: 100, height: 100 };
  const boxes = new Map([
    ["A", { x: 0, y: 0, ...size }],
    ["B", { x: 300, y: 0, ...size }],
  ]);
  const face = { box: { x: -25, y: 0, width: 150, height: 100 } };
  const faces = new Map(["A", "B"].map((id) => [id, face]));
  const route = { points: [100, 200, 290, 299].map((x) => ({ x, y: 50 })) };
  const { points } = clipRouteToFaces(route, { parent: "A", child: "B" }, boxes, faces);
  expect(points.map(({ x }) => Math.round(x))).toEqual([125, 200, 274]);
});
