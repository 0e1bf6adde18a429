import type { ConditionedModel, ModelFactor } from "../../compiler/conditioned-model.ts";
import type { LogFactor } from "../../factor/log-factor.ts";
import { getNodeLabel } from "../../network/network.ts";
import { formatList } from "../../text/list-format.ts";
import { type Cluster, orderRootLast } from "./cluster-tree.ts";
import { MethodNotApplicableError } from "./errors.ts";
import type { FactorAlgebra } from "./factor-algebra.ts";
import { indexFactorsByVariable, type PrunedQuery } from "./pruned-query.ts";

const MAX_MARKED = 200;

/** A vertex of the factor graph, which joins each factor to the variables of its scope. */
type Vertex = number | ModelFactor;

/** The messages that a vertex has received: distributions (π) from above, and likelihoods (λ) from below. */
interface Messages {
  readonly above: LogFactor[];
  readonly below: LogFactor[];
}

/** P(X | findings) = K λ(X) π(X) (Pearl 1988, 4.3), with messages passed from the leaves towards X. */
export function solveByPolytree({ model, factors, targets: [target] }: PrunedQuery, algebra: FactorAlgebra): LogFactor {
  const tree = rootFactorGraph(model, factors, [target]);
  const received = new Map([...tree.keys()].map((vertex): [Vertex, Messages] => [vertex, { above: [], below: [] }]));
  const getMessages = (vertex: Vertex) => received.get(vertex) as Messages;
  for (const [from, to] of [...tree].reverse()) {
    if (to === undefined) continue;
    const [incoming, { above, below }] = [getMessages(from), getMessages(to)];
    if (typeof from === "number") {
      // From a variable to its own CPT, or to that of a child.
      const { variable } = to as ModelFactor;
      if (variable === from) below.push(combineMessages(from, undefined, incoming, algebra));
      else above.push(combineMessages(from, variable, incoming, algebra));
    } else if (from.kind === "likelihood") below.push(from);
    else if (from.variable === to)
      above.push(computePi(from, tree.get(to) as ModelFactor | undefined, incoming, algebra));
    else below.push(computeLambda(from, to as number, incoming, algebra));
  }
  return combineMessages(target, undefined, getMessages(target), algebra);
}

/** π(X) = Σ P(X | parents) Π π(parent), on its way to the CPT of `child`, if any. */
function computePi(
  cpt: ModelFactor,
  child: ModelFactor | undefined,
  { above }: Messages,
  algebra: FactorAlgebra,
): LogFactor {
  return algebra.sumProduct([cpt, ...above], [cpt.variable], { role: "above", at: cpt.variable, to: child?.variable });
}

/** The message from X to its parent `to`: λ(to) = Σ λ(X) Σ P(X | parents) Π π(other parent). */
function computeLambda(cpt: ModelFactor, to: number, { above, below }: Messages, algebra: FactorAlgebra): LogFactor {
  const at = cpt.variable;
  if (below.length === 0) return algebra.sumProduct([cpt, ...above], [to], { role: "below", at, to });
  const averaged = above.length > 0 ? algebra.sumProduct([cpt, ...above], [to, at], { role: "through", at, to }) : cpt;
  return algebra.sumProduct([...below, averaged], [to], { role: "below", at, to });
}

/** The product of the messages at variable `at`, normalised if it includes π. */
function combineMessages(
  at: number,
  to: number | undefined,
  { above, below }: Messages,
  algebra: FactorAlgebra,
): LogFactor {
  const inputs = [...below, ...above];
  if (inputs.length === 1) return inputs[0];
  const product = algebra.sumProduct(inputs, [at], { role: "combine", at, to });
  return above.length > 0 ? algebra.normalise(product) : product;
}

function createLoopError({ network }: ConditionedModel, cycle: readonly Vertex[]): MethodNotApplicableError {
  const getNodeId = (variable: number) => network.nodes[variable].id;
  const variables = [...new Set(cycle.map((vertex) => (typeof vertex === "number" ? vertex : vertex.variable)))];
  const links = variables.map((variable, i) => ({
    from: getNodeId(variable),
    to: getNodeId(variables[(i + 1) % variables.length]),
    role: "blocked" as const,
  }));
  const nodes = variables.map((variable) => ({ node: getNodeId(variable), role: "blocked" as const }));
  const names = formatList(
    variables.map((variable) => getNodeLabel(network.nodes[variable])),
    8,
  );
  return new MethodNotApplicableError(
    `The polytree method needs a single path between any two nodes, but ${names} form a loop, round which the same evidence would be counted twice.`,
    { marks: { nodes: nodes.slice(0, MAX_MARKED), links: links.slice(0, MAX_MARKED) } },
  );
}

/** Maps each vertex to its parent in a tree rooted at one of `roots`, parents first. Throws if there is a loop. */
function rootFactorGraph(
  model: ConditionedModel,
  factors: readonly ModelFactor[],
  roots: Iterable<Vertex>,
): Map<Vertex, Vertex | undefined> {
  const factorsByVariable = indexFactorsByVariable(factors);
  const parents = new Map<Vertex, Vertex | undefined>();
  const getPathToRoot = (start: Vertex) => {
    const path: Vertex[] = [];
    for (let vertex: Vertex | undefined = start; vertex !== undefined; vertex = parents.get(vertex)) path.push(vertex);
    return path;
  };
  for (const root of roots) {
    const stack: [Vertex, Vertex | undefined][] = parents.has(root) ? [] : [[root, undefined]];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const [vertex, from] = next;
      parents.set(vertex, from);
      for (const neighbour of typeof vertex === "number" ? (factorsByVariable.get(vertex) ?? []) : vertex.scope) {
        if (neighbour === from) continue;
        // In a depth-first search, a visited neighbour is an ancestor.
        if (parents.has(neighbour))
          throw createLoopError(model, getPathToRoot(vertex).slice(0, getPathToRoot(vertex).indexOf(neighbour) + 1));
        stack.push([neighbour, vertex]);
      }
    }
  }
  return parents;
}

/** The factor graph as a cluster tree, for passing messages both ways. */
export function buildPolytreeClusters(model: ConditionedModel, factors: readonly ModelFactor[]): Cluster[] {
  const clusters: Cluster[] = [{ variables: [], factors: [], parent: -1, separator: [] }];
  const indices = new Map<Vertex | undefined, number>();
  for (const [vertex, from] of rootFactorGraph(model, factors, factors)) {
    const parent = indices.get(from) ?? 0;
    indices.set(vertex, clusters.length);
    if (typeof vertex === "number") clusters.push({ variables: [vertex], factors: [], parent, separator: [vertex] });
    else
      clusters.push({
        variables: vertex.scope,
        factors: [vertex],
        parent,
        separator: typeof from === "number" ? [from] : [],
      });
  }
  return orderRootLast(clusters);
}
