import type { NetworkDocument } from "../../document/document.ts";
import type { Cell } from "../../network/cell.ts";
import type { Finding } from "../../network/finding.ts";
import { stateNamed } from "../../network/names.ts";
import type { Node } from "../../network/network.ts";
import { countRows, getRowIndex, getRowWidth } from "../../network/table-layout.ts";
import { quoteText } from "../../text/quote.ts";
import { forgetsObservations } from "../common/decision-memory.ts";
import { convertZeroRowsToBlank } from "../common/incomplete-rows.ts";
import { Warnings } from "../common/messages.ts";
import { NodeBuilder } from "../common/node-builder.ts";
import { readNamedObservation } from "../common/stored-findings.ts";
import type { Parsed } from "../format.ts";
import { type Element, hasRoot, parseXml } from "../xml/element.ts";
import { MEMORY_PROPERTY, Properties, REMEMBERED_PROPERTY } from "./xmlbif-properties.ts";

const KINDS = new Map<string, Node["kind"]>([
  ["nature", "chance"],
  ["chance", "chance"],
  ["discrete", "chance"],
  ["decision", "decision"],
  ["utility", "utility"],
]);

export function isXmlbifText(text: string): boolean {
  return hasRoot(text, "BIF") || /^\s*(<\?xml[^>]*>\s*)?<NETWORK>/i.test(text);
}

/** Declares the variable, and returns its stored observation. */
function readVariable(variable: Element, nodes: NodeBuilder, warnings: Warnings): Finding[] {
  variable.checkChildren(["name", "type", "outcome", "value", "property", "obs", "observed"]);
  const name = variable.getChild("name").text;
  const type = variable.findAttribute("type") ?? variable.findChild("type")?.text ?? "nature";
  const kind = KINDS.get(type.toLowerCase());
  if (!kind) {
    const message = `${name} has the type ${quoteText(type)}, not nature, decision or utility.`;
    throw variable.createError(message, "invalid-field", { node: name, type });
  }
  const properties = new Properties(variable, warnings);
  const outcomes = kind === "utility" ? [] : [...variable.getChildren("outcome"), ...variable.getChildren("value")];
  const states = properties.takeStates(outcomes.map((outcome) => outcome.text));
  const node = variable.withLocation(() => nodes.declareNode(name, kind, states, properties.takeAppearance(name)));
  const observed = properties.take("observed") ?? (variable.findChild("obs") ?? variable.findChild("observed"))?.text;
  properties.reportUnused(warnings);
  return observed ? readNamedObservation(node, observed, warnings) : [];
}

/** Version 0.2 lists a table with the node's own state slowest, and may give single rows and a default row. */
function readCells(definition: Element, node: Node, parents: readonly Node[], isVersion02: boolean): Cell[] {
  const [rows, width] = [countRows(parents), getRowWidth(node)];
  const readRow = (element: Element) => element.getChild("table").readNumbers(width, node.name);
  const table = definition.findChild("table");
  const defaultEntry = definition.findChild("default");
  let cells: Cell[];
  if (table?.text) {
    const listed = table.readNumbers(rows * width, node.name);
    cells = isVersion02 ? listed.map((_, cell) => listed[(cell % width) * rows + Math.floor(cell / width)]) : listed;
  } else {
    const row = defaultEntry ? readRow(defaultEntry) : node.kind === "utility" ? [null] : node.states.map(() => 0);
    cells = Array.from({ length: rows * width }, (_, cell) => row[cell % width]);
  }
  for (const entry of definition.getChildren("entry")) {
    const values = entry.getChildren("value");
    if (values.length !== parents.length)
      throw entry.createError(`An entry of ${node.name} needs a <VALUE> for each parent.`, "count-mismatch", {
        node: node.name,
      });
    const states = parents.map((parent, p) =>
      parent.states.indexOf(values[p].withLocation(() => stateNamed(parent, values[p].text))),
    );
    const start = getRowIndex(parents, states) * width;
    for (const [s, value] of readRow(entry).entries()) cells[start + s] = value;
  }
  return cells;
}

function readDefinition(
  definition: Element,
  isVersion02: boolean,
  nodes: NodeBuilder,
  definedParents: Map<Node, string>,
  warnings: Warnings,
): void {
  definition.checkChildren(["for", "given", "table", "entry", "default", "property"]);
  const [node, ...listed] = [definition.getChild("for"), ...definition.getChildren("given")].map((name) =>
    name.withLocation(() => nodes.resolveNode(name.text)),
  );
  const properties = new Properties(definition, warnings);
  const remembered = node.kind === "decision" ? Number(properties.take(REMEMBERED_PROPERTY)) || 0 : 0;
  const parents = listed.slice(0, listed.length - remembered);
  properties.reportUnused(warnings);
  // Real files repeat a decision's definition verbatim.
  const ids = parents.map((parent) => parent.id).join();
  if (definedParents.has(node) && (node.kind !== "decision" || definedParents.get(node) !== ids))
    throw definition.createError(`${quoteText(node.name)} has a second definition.`, "duplicate-definition", {
      node: node.name,
    });
  definedParents.set(node, ids);
  definition.withLocation(() => nodes.setParents(node, parents));
  if (node.kind === "decision") {
    if (definition.findChild("table")?.text)
      warnings.add("Stored policies are left out, and worked out anew", node.name);
    return;
  }
  const cells = readCells(definition, node, parents, isVersion02);
  nodes.setTable(node, node.kind === "chance" ? convertZeroRowsToBlank(node, cells, warnings) : cells);
}

/** The format does not specify decision memory. aGrUM's decisions know only their parents; AIspace's remember. */
function withDecisionMemory(
  network: NetworkDocument,
  bif: Element,
  stated: string | undefined,
  warnings: Warnings,
): NetworkDocument {
  if (stated === "limited") return { ...network, decisionMemory: "limited" };
  if (stated === "full" || /aispace/i.test(bif.findAttribute("xmlns") ?? "") || !forgetsObservations(network))
    return network;
  for (const { kind, name } of network.nodes) {
    if (kind === "decision") warnings.add("As in aGrUM, each decision knows only its own parents", name);
  }
  return { ...network, decisionMemory: "limited" };
}

/** XMLBIF 0.2 and 0.3, as JavaBayes, Weka, SamIam, AIspace, aGrUM and pgmpy write it. */
export function readXmlbif(text: string): Parsed {
  const bif = parseXml(text, "BIF", "NETWORK");
  const element = bif.name === "network" ? bif : bif.getChild("network");
  if (element !== bif) bif.checkChildren(["network"]);
  element.checkChildren(["name", "property", "variable", "definition", "probability"]);
  const warnings = new Warnings();
  const nodes = new NodeBuilder();
  const findings = element.getChildren("variable").flatMap((variable) => readVariable(variable, nodes, warnings));
  const definedParents = new Map<Node, string>();
  for (const definition of [...element.getChildren("definition"), ...element.getChildren("probability")]) {
    const isVersion02 = definition.name === "probability" && bif.findAttribute("version") !== "0.3";
    readDefinition(definition, isVersion02, nodes, definedParents, warnings);
  }
  element.withLocation(() => nodes.linkRemainingNodes("Variables without a definition are left blank", warnings));
  const properties = new Properties(element, warnings);
  const name = element.findChild("name")?.text;
  const metadata = {
    ...(name && name !== "unknown" && { title: name }),
    ...properties.takeTexts(["title", "description"]),
  };
  const network = withDecisionMemory(
    { ...metadata, nodes: nodes.build(), findings, notes: [] },
    bif,
    properties.take(MEMORY_PROPERTY),
    warnings,
  );
  properties.reportUnused(warnings);
  return { network, warnings: warnings.list() };
}
