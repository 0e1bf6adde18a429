import { getFindingWeights } from "../evidence/findings.ts";
import { getNode, getNodeIndices, getStateIndex } from "../network/network.ts";
import { getNormalisedCpt } from "../network/table.ts";

/** Every configuration (a state index for each node) with its weight: interventions and likelihoods, not yet fixed. */
export function enumerateWeightedConfigurations(network, findings = []) {
  const { nodes } = network;
  const indices = getNodeIndices(network);
  const intervened = new Set(findings.filter(({ kind }) => kind === "intervention").map(({ node }) => node));
  const tables = nodes.map((node) => getNormalisedCpt(node).values);
  const likelihoods = findings
    .filter(({ kind }) => kind !== "fixed")
    .map((finding) => [indices.get(finding.node), getFindingWeights(getNode(network, finding.node), finding)]);
  const configurations = nodes.reduce(
    (all, node) => all.flatMap((start) => node.states.map((_, s) => [...start, s])),
    [[]],
  );
  return configurations.map((states) => {
    let weight = 1;
    for (const [i, node] of nodes.entries()) {
      const family = [...node.parents.map((id) => indices.get(id)), i];
      if (!intervened.has(node.id))
        weight *= tables[i][family.reduce((offset, j) => offset * nodes[j].states.length + states[j], 0)];
    }
    for (const [i, weights] of likelihoods) weight *= weights[states[i]] / (Math.max(...weights) || 1);
    return { states, weight };
  });
}

function computeMarginal(joint, index, size) {
  const sums = Array(size).fill(0);
  for (const { states, weight } of joint) sums[states[index]] += weight;
  return sums;
}

/**
 * Inference by enumerating every configuration. Incomplete rows count as uniform. The status is "impossible",
 * "answered", or "unfitted" if proportional fitting has not converged in `maxIterations`.
 */
export function inferByBruteForce(network, findings = [], maxIterations = 2000) {
  const indices = getNodeIndices(network);
  const joint = enumerateWeightedConfigurations(network, findings).filter(({ weight }) => weight > 0);
  const total = joint.reduce((sum, { weight }) => sum + weight, 0);
  if (total === 0) return { status: "impossible" };
  for (const entry of joint) entry.weight /= total;

  const fixed = findings.filter(({ kind }) => kind === "fixed");
  for (let iteration = 0, error = fixed.length; error > 1e-13; iteration++) {
    if (iteration === maxIterations) return { status: "unfitted" };
    error = 0;
    for (const finding of fixed) {
      const index = indices.get(finding.node);
      const target = getFindingWeights(network.nodes[index], finding);
      const current = computeMarginal(joint, index, target.length);
      error = Math.max(error, ...current.map((p, state) => Math.abs(p - target[state])));
      for (const entry of joint) entry.weight *= target[entry.states[index]] / (current[entry.states[index]] || 1);
    }
  }
  const matches = (states, { node, state }) =>
    states[indices.get(node)] === getStateIndex(getNode(network, node), state);
  return {
    status: "answered",
    beliefs: network.nodes.flatMap((node, index) => computeMarginal(joint, index, node.states.length)),
    logEvidence: fixed.length > 0 ? null : Math.log(total),
    probability: (query) =>
      joint.reduce((sum, { states, weight }) => sum + (query.every((each) => matches(states, each)) ? weight : 0), 0),
  };
}

/** NaN if either list holds one, or if their lengths differ. */
export function maxAbsoluteDifference(a, b) {
  return a.length === b.length
    ? [...a].reduce((maximum, value, i) => Math.max(maximum, Math.abs(value - b[i])), 0)
    : Number.NaN;
}
