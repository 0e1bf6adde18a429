import fc from "fast-check";
import { getNode } from "../../network/network.ts";
import { ALL_KINDS, arbitraryProblem } from "../arbitraries.fixture.ts";

/** A network with a query of up to three targets, each an event or a whole distribution. */
export function arbitraryQuery(options = {}, kinds = ALL_KINDS) {
  return arbitraryProblem(options, kinds).chain(([network, findings]) =>
    fc
      .tuple(
        fc.shuffledSubarray(network.nodes, { minLength: 1, maxLength: Math.min(3, network.nodes.length) }),
        fc.array(fc.option(fc.nat(5), { freq: 2 }), { minLength: 3, maxLength: 3 }),
      )
      .map(([nodes, picks]) => {
        const targets = nodes.map(({ id, states }, i) =>
          picks[i] === null ? { node: id } : { node: id, state: states[picks[i] % states.length].id },
        );
        return [network, { targets, findings }];
      }),
  );
}

/** The event that each of a query's values is the probability of. */
export function listQueryEvents(network, { targets }) {
  return targets.reduce(
    (rows, { node, state }) => {
      const states = state === undefined ? getNode(network, node).states.map(({ id }) => id) : [state];
      return rows.flatMap((row) => states.map((each) => [...row, { node, state: each }]));
    },
    [[]],
  );
}
