import { getFindingWeights } from "../../evidence/findings.ts";
import { findReachable } from "../../graph/search.ts";
import { getNode } from "../../network/network.ts";
import { createRandomRow } from "../generated.fixture.ts";

const createStates = (count) => Array.from({ length: count }, (_, i) => ({ id: `s${i}`, name: `s${i}` }));

/** A small diagram, parents before children, with zeros, ties, sums and sometimes only losses. */
export function createRandomDiagram(random, { limited = false, decisions = 3 } = {}) {
  const randomInteger = (n) => Math.floor(random() * n);
  const nodes = [];
  const rows = (parents) => parents.reduce((n, { states }) => n * states.length, 1);
  const add = (kind, parents, rest) => {
    const id = `${kind[0]}${nodes.length}`;
    nodes.push({ id, name: id, kind, states: [], parents: parents.map((parent) => parent.id), ...rest });
  };
  for (let remaining = 2 + randomInteger(5), open = randomInteger(decisions + 1); remaining > 0; remaining--) {
    const parents = nodes.filter(() => random() < 0.4).slice(-2);
    const size = random() < 0.2 ? 1 + 2 * randomInteger(2) : 2;
    const row = () =>
      random() < 0.25 ? Array(size).fill(0).with(randomInteger(size), 1) : createRandomRow(size, random);
    if (random() < (open + 0.01) / remaining && open-- > 0) add("decision", parents, { states: createStates(size) });
    else {
      const cells = Array.from({ length: rows(parents) }, row).flat();
      add("chance", parents, { states: createStates(size), definition: { type: "table", cells } });
    }
  }
  const variables = [...nodes];
  const offset = random() < 0.3 ? -20 : -5;
  for (let remaining = randomInteger(4); remaining > 0; remaining--) {
    const parents = variables.filter(() => random() < 0.5).slice(-3);
    const cells = Array.from({ length: rows(parents) }, () => offset + randomInteger(12));
    add("utility", parents, { definition: { type: "table", cells } });
  }
  while (random() < 0.25) {
    const parts = nodes.filter(({ kind }) => kind === "utility" && random() < 0.6);
    add("utility", parts, { definition: { type: "sum", weights: parts.map(() => randomInteger(5) - 1.5) } });
  }
  return { nodes, findings: [], notes: [], ...(limited && { decisionMemory: "limited" }) };
}

export function createRandomFindings(network, random) {
  return network.nodes.flatMap(({ id: node, kind, states }) => {
    if (kind === "utility" || random() > 0.2) return [];
    const state = states[Math.floor(random() * states.length)].id;
    const weights = Object.fromEntries(states.map(({ id }) => [id, random()]));
    const all = [
      { node, kind: "observed", state },
      { node, kind: "ruled-out", states: [state] },
      { node, kind: "intervention", state },
      { node, kind: "likelihood", weights },
    ];
    return [all[Math.floor(random() * (kind === "decision" ? 3 : 4))]];
  });
}

function getAncestorIds(network, id) {
  const getParentIds = (each) => getNode(network, each).parents;
  return findReachable(getParentIds(id), getParentIds);
}

/** For every order of the decisions that the links allow, what each one knows. */
export function listInformationSets(network) {
  const decisions = network.nodes.filter(({ kind }) => kind === "decision");
  if (network.decisionMemory) return [new Map(decisions.map(({ id, parents }) => [id, parents]))];
  const orders = (remaining) =>
    remaining.length === 0
      ? [[]]
      : remaining
          .filter(({ id }) => !remaining.some((other) => getAncestorIds(network, id).has(other.id)))
          .flatMap((first) => orders(remaining.filter((other) => other !== first)).map((rest) => [first, ...rest]));
  const known = (order, turn) => [
    ...new Set([...order.slice(0, turn).flatMap(({ id, parents }) => [id, ...parents]), ...order[turn].parents]),
  ];
  return orders(decisions).map((order) => new Map(order.map(({ id }, turn) => [id, known(order, turn)])));
}

/**
 * Maximum expected utility over all policies; undefined above `maxPolicies`, and NaN if the findings are impossible.
 */
export function solveByEnumeration(network, findings, knowledge, maxPolicies = 1500) {
  const size = (id) => getNode(network, id).states.length;
  const getRowIndex = (ids, world) => ids.reduce((row, id) => row * size(id) + world[id], 0);
  const getWeight = (node, state) =>
    findings.reduce((w, each) => (each.node === node.id ? w * getFindingWeights(node, each)[state] : w), 1);
  const getUtility = (node, world) =>
    node.definition.type === "table"
      ? node.definition.cells[getRowIndex(node.parents, world)]
      : node.parents.reduce(
          (sum, id, i) => sum + node.definition.weights[i] * getUtility(getNode(network, id), world),
          0,
        );
  const totals = network.nodes.filter(
    ({ id, kind }) => kind === "utility" && !network.nodes.some(({ parents }) => parents.includes(id)),
  );
  let worlds = [{ world: {}, weight: 1 }];
  for (const node of network.nodes.filter(({ kind }) => kind !== "utility")) {
    const isCut =
      node.kind === "decision" || findings.some((each) => each.node === node.id && each.kind === "intervention");
    worlds = worlds.flatMap(({ world, weight }) =>
      node.states.map((_, state) => {
        const p = isCut ? 1 : node.definition.cells[getRowIndex(node.parents, world) * node.states.length + state];
        return { world: { ...world, [node.id]: state }, weight: weight * p * getWeight(node, state) };
      }),
    );
    worlds = worlds.filter(({ weight }) => weight > 0);
  }
  // A cell is one decision in one situation, and a policy is a choice for every cell.
  const cells = new Map();
  for (const each of worlds) {
    each.utility = totals.reduce((sum, node) => sum + getUtility(node, each.world), 0);
    each.needs = [...knowledge].map(([id, known]) => {
      const key = `${id} ${getRowIndex(known, each.world)}`;
      const node = getNode(network, id);
      if (!cells.has(key)) cells.set(key, { options: [...node.states.keys()].filter((i) => getWeight(node, i) > 0) });
      return [cells.get(key), each.world[id]];
    });
  }
  const count = [...cells.values()].reduce((n, { options }) => n * options.length, 1);
  if (count > maxPolicies) return undefined;
  let best = Number.NaN;
  for (let policy = 0; policy < count; policy++) {
    let rest = policy;
    for (const cell of cells.values()) {
      cell.choice = cell.options[rest % cell.options.length];
      rest = Math.floor(rest / cell.options.length);
    }
    const taken = worlds.filter(({ needs }) => needs.every(([cell, option]) => cell.choice === option));
    const sum = (of) => taken.reduce((total, each) => total + each.weight * of(each), 0);
    const value = sum(({ utility }) => utility) / sum(() => 1);
    if (!(best >= value)) best = value;
  }
  return best;
}
