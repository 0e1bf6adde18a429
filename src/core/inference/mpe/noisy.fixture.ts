import fc from "fast-check";
import { getParents } from "../../network/network.ts";
import { arbitraryDistribution } from "../arbitraries.fixture.ts";

function arbitraryNoisyMaxNode(network, node) {
  const row = arbitraryDistribution(node.states.length);
  const ids = node.states.map(({ id }) => id);
  return fc
    .record({
      ranking: fc.shuffledSubarray(ids, { minLength: ids.length }),
      effects: fc.tuple(...getParents(network, node).map(({ states }) => fc.tuple(...states.map(() => row)))),
      leak: row,
    })
    .map((definition) => ({ ...node, definition: { type: "noisy-max", ...definition } }));
}

/** Networks with their findings, in which about a quarter of the nodes have become noisy-MAX. */
export function addArbitraryNoisyMax(problems) {
  return problems.chain(([network, findings]) =>
    fc
      .tuple(
        ...network.nodes.map((node) =>
          fc.oneof(
            { arbitrary: fc.constant(node), weight: 3 },
            { arbitrary: arbitraryNoisyMaxNode(network, node), weight: 1 },
          ),
        ),
      )
      .map((nodes) => [{ ...network, nodes }, findings]),
  );
}
