import fc from "fast-check";
import { MISSING } from "./cases.ts";

/** Cases from rows of state indices, one for each of `nodes`. */
export function createTestCases(nodes, rows, weights = rows.map(() => 1)) {
  return {
    nodes,
    states: Int16Array.from(rows.flat()),
    weights: Float64Array.from(weights),
    sheetIndices: Uint32Array.from(rows.keys()),
  };
}

/** A network with weighted cases that have missing values, may be impossible, and may lack columns. */
export function addArbitraryCases(networks) {
  return networks.chain((network) =>
    fc.shuffledSubarray(network.nodes, { minLength: 1 }).chain((columns) => {
      const row = fc.tuple(...columns.map(({ states }) => fc.integer({ min: MISSING, max: states.length - 1 })));
      return fc.array(fc.tuple(row, fc.constantFrom(1, 1, 2.5)), { minLength: 1, maxLength: 8 }).map((all) => [
        network,
        createTestCases(
          columns.map(({ id }) => id),
          all.map(([states]) => states),
          all.map(([, weight]) => weight),
        ),
      ]);
    }),
  );
}
