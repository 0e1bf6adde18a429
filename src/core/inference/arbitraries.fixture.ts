import fc from "fast-check";
import { toStateWeights } from "../evidence/findings.ts";

export const PROPERTY_OPTIONS = { seed: 20270102, numRuns: 300 };

export const ALL_KINDS = ["observed", "ruled-out", "likelihood", "fixed", "intervention"];
export const UNFIXED_KINDS = ALL_KINDS.filter((kind) => kind !== "fixed");

/** Small whole numbers in proportion, so that zeros, equal rows and equal tables are common. */
export function arbitraryDistribution(stateCount, zeros = true) {
  const weight = zeros ? fc.constantFrom(0, 1, 1, 2, 7) : fc.integer({ min: 1, max: 1000 });
  return fc
    .array(weight, { minLength: stateCount, maxLength: stateCount })
    .filter((weights) => weights.some(Boolean))
    .map((weights) => weights.map((each) => each / weights.reduce((a, b) => a + b)));
}

function arbitraryCells(stateCount, rows, zeros, blanks) {
  const blank = fc.constant(Array(stateCount).fill(null));
  const repeatRow = (row) => fc.array(row, { minLength: rows, maxLength: rows }).map((all) => all.flat());
  const filled = arbitraryDistribution(stateCount, zeros);
  return blanks
    ? fc.oneof(repeatRow(filled), repeatRow(filled), repeatRow(fc.oneof(filled, filled, blank)), repeatRow(blank))
    : repeatRow(filled);
}

/** Networks in any node order, with separate components, one-state nodes, and states named by digits out of order. */
export function arbitraryChanceNetwork({ maxNodes = 7, zeros = true, blanks = false } = {}) {
  const shape = fc.record({
    stateCount: fc.constantFrom(2, 2, 2, 3, 3, 1),
    links: fc.array(fc.nat(99), { maxLength: 4 }),
  });
  return fc.array(shape, { minLength: 1, maxLength: maxNodes, size: "max" }).chain((shapes) => {
    const nodes = shapes.map(({ stateCount, links }, index) => {
      const parents = index === 0 ? [] : [...new Set(links.map((link) => link % index))];
      const rows = parents.reduce((count, parent) => count * shapes[parent].stateCount, 1);
      return arbitraryCells(stateCount, rows, zeros, blanks).map((cells) => ({
        id: `n${index}`,
        name: `N${index}`,
        kind: "chance",
        states: Array.from({ length: stateCount }, (_, state) => ({
          id: `s${state}`,
          name: String(stateCount - 1 - state),
        })),
        parents: parents.map((parent) => `n${parent}`),
        definition: { type: "table", cells },
      }));
    });
    return fc
      .tuple(...nodes)
      .chain((all) => fc.shuffledSubarray(all, { minLength: all.length }))
      .map((shuffled) => ({ nodes: shuffled, findings: [], notes: [] }));
  });
}

/** One state of one node, as a query names it. */
export function arbitraryNodeState(network) {
  return fc.constantFrom(
    ...network.nodes.flatMap((node) => node.states.map(({ id }) => ({ node: node.id, state: id }))),
  );
}

/** Lists of findings that may conflict and may hold several findings on one node. */
export function arbitraryFindings(network, kinds = UNFIXED_KINDS, maxLength = 4) {
  const finding = fc.tuple(fc.constantFrom(...network.nodes), fc.constantFrom(...kinds)).chain(([node, kind]) => {
    const state = fc.constantFrom(...node.states.map(({ id }) => id));
    if (kind === "ruled-out") return state.map((id) => ({ node: node.id, kind, states: [id] }));
    if (kind === "observed" || kind === "intervention") return state.map((id) => ({ node: node.id, kind, state: id }));
    const stateCount = node.states.length;
    return fc.oneof(arbitraryDistribution(stateCount), arbitraryDistribution(stateCount, false)).map((weights) => ({
      node: node.id,
      kind,
      weights: toStateWeights(node, kind === "fixed" ? weights : weights.map((weight) => 3 * weight)),
    }));
  });
  return fc.array(finding, { maxLength });
}

/** A network with a list of findings on it. */
export function arbitraryProblem(options = {}, kinds = UNFIXED_KINDS, maxFindings = 4) {
  return arbitraryChanceNetwork(options).chain((network) =>
    fc.tuple(fc.constant(network), arbitraryFindings(network, kinds, maxFindings)),
  );
}
