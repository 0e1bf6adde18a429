import fc from "fast-check";
import { expect, test } from "vitest";
import { PROPERTY_OPTIONS } from "../arbitraries.fixture.ts";
import { computeGreedyOrder, countTotalCells, MoralGraph } from "./elimination-order.ts";
import { triangulate } from "./triangulation.ts";

const COUNT = 40;
const graphs = fc.record({
  cardinalities: fc.array(fc.integer({ min: 2, max: 9 }), { minLength: COUNT, maxLength: COUNT }),
  scopes: fc.array(fc.uniqueArray(fc.nat(COUNT - 1), { maxLength: 3 }), { maxLength: 45, size: "max" }),
});

test("the steps are what eliminating in their order gives, and no worse than the greedy ones", () => {
  fc.assert(
    fc.property(graphs, ({ cardinalities, scopes }) => {
      const steps = triangulate(cardinalities, scopes);
      expect(new Set(steps.map((step) => step.variable)).size).toBe(COUNT);
      let left = scopes;
      for (const { variable, neighbours } of steps) {
        const joined = new Set(left.filter((scope) => scope.includes(variable)).flat());
        joined.delete(variable);
        expect(new Set(neighbours)).toEqual(joined);
        left = [...left.filter((scope) => !scope.includes(variable)), neighbours];
      }
      const greedy = computeGreedyOrder(cardinalities, scopes, {
        weighted: true,
        score: (fill, logCells) => fill + logCells / 64,
      });
      expect(countTotalCells(steps)).toBeLessThanOrEqual(countTotalCells(greedy));
    }),
    { ...PROPERTY_OPTIONS, numRuns: 40 },
  );
});

test("a grid gets cliques no wider than its rows", () => {
  const scopes = Array.from({ length: 16 * 40 }, (_, v) => [
    v,
    ...(v % 16 > 0 ? [v - 1] : []),
    ...(v >= 16 ? [v - 16] : []),
  ]);
  const steps = triangulate(
    scopes.map(() => 2),
    scopes,
  );
  expect(Math.max(...steps.map((step) => step.neighbours.length))).toBeLessThanOrEqual(17);
});

test("fill-in that is updated incrementally equals recomputed fill-in", () => {
  fc.assert(
    fc.property(graphs, ({ cardinalities, scopes }) => {
      const graph = new MoralGraph(cardinalities, scopes, true);
      for (let variable = 0; variable < COUNT; variable++) {
        const neighbours = [...graph.neighbours[variable]];
        const missing = neighbours.flatMap((a) =>
          neighbours
            .filter((b) => b < a && !graph.neighbours[a].has(b))
            .map((b) => cardinalities[a] * cardinalities[b]),
        );
        expect(graph.fill[variable]).toBe(missing.reduce((a, b) => a + b, 0));
        graph.remove(variable);
      }
    }),
    { ...PROPERTY_OPTIONS, numRuns: 40 },
  );
});
