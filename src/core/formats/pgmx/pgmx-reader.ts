import type { NetworkDocument } from "../../document/document.ts";
import type { Finding } from "../../network/finding.ts";
import type { Node } from "../../network/network.ts";
import { findStateForNumber } from "../../network/states/numeric-states.ts";
import { quoteText } from "../../text/quote.ts";
import { convertZeroRowsToBlank } from "../common/incomplete-rows.ts";
import { Warnings } from "../common/messages.ts";
import { EMPTY_NOISY_MAX, EMPTY_SUM, NodeBuilder } from "../common/node-builder.ts";
import { readObservation, toScenarios } from "../common/stored-findings.ts";
import type { Parsed } from "../format.ts";
import { type Element, parseXml } from "../xml/element.ts";
import { convertToCommonUnit } from "./pgmx-criteria.ts";
import { PotentialReader, readPotentialType, readScope, resolveVariable } from "./pgmx-potentials.ts";
import { declareVariable, readDescription } from "./pgmx-variables.ts";

const NETWORK_PARTS = [
  "comment",
  "language",
  "decisioncriteria",
  "additionalconstraints",
  "additionalproperties",
  "properties",
  "timeunit",
  "variabletype",
  "variables",
  "links",
  "potentials",
];

function readNetworkType(net: Element): string {
  const type = net.getAttribute("type");
  if (/^(BayesianNetwork|InfluenceDiagram|LIMID)$/i.test(type)) return type.toLowerCase();
  const description = /^(DBN|MID|MPAD|DLIMID)$|MDP|Dynamic|MarkovInfluence/i.test(type)
    ? "temporal network"
    : "network";
  const message = `This is a ${description} of type ${quoteText(type)}. Only Bayesian networks, influence diagrams and LIMIDs can be opened.`;
  throw net.createError(message, "unsupported-feature", { type });
}

function readLinks(net: Element, nodes: NodeBuilder): Map<Node, Node[]> {
  const parents = new Map(nodes.declared.map((node): [Node, Node[]] => [node, []]));
  for (const link of net.getItems("links")) {
    const [parent, child] = link.getChildren("variable").map((end) => resolveVariable(end, nodes));
    if (!child) throw link.createError("A link needs two variables.", "missing-field");
    const name = `The link from ${parent.name} to ${child.name}`;
    const ends = { parent: parent.name, child: child.name };
    if (link.findAttribute("directed") === "false")
      throw link.createError(`${name} is undirected, which cannot be opened.`, "unsupported-feature", ends);
    if (link.findChild("potential") || link.findChild("revelationcondition")) {
      const message = `${name} restricts or reveals states, which cannot be opened.`;
      throw link.createError(message, "unsupported-feature", ends);
    }
    link.checkChildren(["variable", "comment", "label", "additionalproperties"]);
    parents.get(child)?.push(parent);
  }
  return parents;
}

/** As in OpenMarkov, a variable that the potential lists is a parent even without a link. */
function defineNode(
  potential: Element,
  links: ReadonlyMap<Node, Node[]>,
  nodes: NodeBuilder,
  warnings: Warnings,
): void {
  const [node, ...listed] = readScope(potential, nodes);
  if (!node) throw potential.createError("This potential lists no variables.", "missing-field");
  if (nodes.isLinked(node))
    throw potential.createError(`${node.name} has a second potential.`, "duplicate-definition", { node: node.name });
  if (
    !/^(conditionalProbability|utility|policy|unspecified)$/i.test(potential.findAttribute("role") ?? "unspecified")
  ) {
    const message = `The potential of ${node.name} is not a conditional probability or a utility.`;
    throw potential.createError(message, "unsupported-feature", { node: node.name });
  }
  if (node.kind === "decision")
    throw potential.createError(`${node.name} has an imposed policy outside <Policies>.`, "unsupported-feature", {
      node: node.name,
    });
  const parents = [...new Set([...listed, ...(links.get(node) ?? [])])];
  const type = readPotentialType(potential);
  const reader = new PotentialReader(node, parents, nodes, warnings);
  if (node.kind === "utility" && parents.some((parent) => parent.kind === "utility")) {
    if (type !== "sum") {
      const message = `${node.name} combines utilities as a ${potential.getAttribute("type")}, and only sums can be opened.`;
      throw potential.createError(message, "unsupported-feature", { node: node.name, type });
    }
    potential.withLocation(() => nodes.setParents(node, listed, EMPTY_SUM));
    nodes.setDefinition(node, { type: "sum", weights: listed.map(() => 1) });
  } else if (node.kind === "chance" && type === "icimodel") {
    potential.withLocation(() => nodes.setParents(node, parents, EMPTY_NOISY_MAX));
    nodes.setDefinition(node, reader.readNoisyMax(potential));
  } else {
    potential.withLocation(() => nodes.setParents(node, parents));
    const cells = reader.readCells(potential);
    if (type === "tree/add") warnings.add("Trees become full tables", node.name);
    if (node.kind === "chance") convertZeroRowsToBlank(node, cells, warnings);
    nodes.setTable(node, cells, node.kind === "chance" && type === "delta");
  }
}

function readCase(stored: Element, nodes: NodeBuilder, warnings: Warnings): Finding[] {
  return stored.children.flatMap((finding) => {
    const name = finding.getAttribute("variable");
    const node = nodes.findNode(name);
    const [state, value] = [finding.findAttribute("state"), finding.findAttribute("numericvalue")];
    const found = node?.states.find((each) => each.name === state) ?? (node && findStateForNumber(node, Number(value)));
    return readObservation(node, found, `${name} = ${state ?? value}`, warnings);
  });
}

/** The first case holds for the whole network; the others are alternatives that the author compared. */
function readEvidence(
  root: Element,
  nodes: NodeBuilder,
  warnings: Warnings,
): Pick<NetworkDocument, "findings" | "scenarios"> {
  const [findings = [], ...others] = root.getItems("evidence").map((stored) => readCase(stored, nodes, warnings));
  const cases = others
    .filter((each) => each.length > 0)
    .map((each) => {
      const own = new Set(each.map((finding) => finding.node));
      return { findings: [...findings.filter((finding) => !own.has(finding.node)), ...each] };
    });
  return { findings, ...toScenarios(cases) };
}

/** ProbModelXML 0.2 to 1.0, the format of OpenMarkov. */
export function readPgmx(text: string): Parsed {
  const root = parseXml(text, "ProbModelXML");
  root.checkChildren(["probnet", "inferenceoptions", "evidence", "policies"]);
  const net = root.getChild("probnet");
  const isLimited = readNetworkType(net) === "limid";
  net.checkChildren(NETWORK_PARTS);
  const warnings = new Warnings();
  const nodes = new NodeBuilder();
  const policies = root.getItems("policies");
  const imposed = new Set(policies.flatMap((policy) => policy.getItems("variables")[0]?.getAttribute("name") ?? []));
  const variables = net.getItems("variables");
  for (const variable of variables) declareVariable(variable, imposed, nodes, warnings);
  const freeDecision = nodes.declared.find((node) => node.kind === "decision");
  // A free decision would have to remember the imposed ones and what they knew, which nature nodes do not pass on.
  if (freeDecision && policies.length > 0 && !isLimited) {
    const message = `Some decisions have imposed policies and ${freeDecision.name} has none. In OpenMarkov, remove the policies.`;
    throw policies[0].createError(message, "unsupported-feature", { node: freeDecision.name });
  }
  const links = readLinks(net, nodes);
  for (const potential of [...net.getItems("potentials"), ...policies]) defineNode(potential, links, nodes, warnings);
  for (const [index, node] of nodes.declared.entries()) {
    if (nodes.isLinked(node)) continue;
    variables[index].withLocation(() => nodes.setParents(node, links.get(node) ?? []));
    if (node.kind !== "decision") warnings.add("Variables without a potential are left blank", node.name);
  }
  const network: NetworkDocument = {
    ...readDescription(net, warnings),
    ...(isLimited && { decisionMemory: "limited" }),
    nodes: convertToCommonUnit(root, nodes.build(), warnings),
    notes: [],
    ...readEvidence(root, nodes, warnings),
  };
  return { network, warnings: warnings.list() };
}
