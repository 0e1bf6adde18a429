import type { NetworkDocument } from "../../document/document.ts";
import { getNode, getStateIndex, type Node, type NodeId } from "../../network/network.ts";
import { addMemoryLinks } from "../common/decision-memory.ts";
import { respellNames } from "../common/identifiers.ts";
import { convertBlankRowsToZero } from "../common/incomplete-rows.ts";
import { flattenUtilitySums, reportLosses } from "../common/losses.ts";
import { Warnings } from "../common/messages.ts";
import type { Written } from "../format.ts";
import { escapeXml, isXmlText, PROLOG, writeElementLines } from "../xml/markup.ts";
import { MEMORY_PROPERTY, REMEMBERED_PROPERTY, TEXT_PROPERTIES } from "./xmlbif-properties.ts";

/** Names are free text, but readers trim and collapse white space. */
const isLegal = (name: string) => isXmlText(name) && name === name.trim() && !/[\t\n\r]| {2}/.test(name);

class XmlbifWriter {
  readonly warnings = new Warnings();
  private readonly network: NetworkDocument;
  private readonly names: ReadonlyMap<NodeId, string>;
  private readonly observed = new Map<NodeId, string>();
  /** The same, with what decisions remember as links, since in aGrUM they know only their parents. */
  private readonly linked: NetworkDocument;

  constructor(original: NetworkDocument) {
    const network = flattenUtilitySums(original, this.warnings);
    this.network = network;
    this.names = new Map(
      respellNames("XMLBIF", network.nodes, isLegal, this.warnings).map((name, n) => [network.nodes[n].id, name]),
    );
    this.linked = addMemoryLinks(network, this.warnings);
    for (const finding of network.findings) {
      if (finding.kind === "observed" && !this.observed.has(finding.node))
        this.observed.set(finding.node, finding.state);
      else this.warnings.add("XMLBIF leaves out", "findings other than one observation for each node");
    }
  }

  writeLines(): string[] {
    const { network } = this;
    reportLosses(
      network,
      "XMLBIF",
      ["findings", "the network's title", "titles", "descriptions", "sources", "units", "positions", "colours"],
      this.warnings,
    );
    const hasDecisions = network.nodes.some((node) => node.kind === "decision");
    return writeElementLines(
      "BIF",
      'VERSION="0.3"',
      writeElementLines("NETWORK", "", [
        this.writeLeaf("NAME", network.title || "unknown"),
        ...this.writeProperties({
          description: network.description,
          [MEMORY_PROPERTY]: hasDecisions && (network.decisionMemory ?? "full"),
        }),
        ...network.nodes.flatMap((node) => this.writeVariable(node)),
        ...network.nodes.flatMap((node) => this.writeDefinition(node)),
      ]),
    );
  }

  private writeLeaf(tag: string, text = ""): string {
    return `<${tag}>${escapeXml(text, this.warnings)}</${tag}>`;
  }

  private writeProperties(values: Record<string, string | number | false | undefined>): string[] {
    return Object.entries(values).flatMap(([key, value]) =>
      value ? this.writeLeaf("PROPERTY", `${key} = ${value}`) : [],
    );
  }

  private writeVariable(node: Node): string[] {
    const { position, color } = node;
    const name = this.names.get(node.id);
    // aGrUM needs an outcome even of a utility.
    const outcomes = node.kind === "utility" ? ["0"] : respellNames("XMLBIF", node.states, isLegal, this.warnings);
    const observed = this.observed.get(node.id);
    return writeElementLines("VARIABLE", `TYPE="${node.kind === "chance" ? "nature" : node.kind}"`, [
      this.writeLeaf("NAME", name),
      ...outcomes.map((outcome) => this.writeLeaf("OUTCOME", outcome)),
      ...this.writeProperties({
        ...Object.fromEntries(TEXT_PROPERTIES.map((key) => [key, node[key]])),
        title: node.title || (name !== node.name && node.name),
        color,
        position: position && `(${position.x}, ${position.y})`,
      }),
      ...(observed === undefined
        ? []
        : [this.writeLeaf("PROPERTY", `observed ${outcomes[getStateIndex(node, observed)]}`)]),
    ]);
  }

  private writeDefinition(node: Node): string[] {
    const { parents } = getNode(this.linked, node.id);
    return writeElementLines("DEFINITION", "", [
      this.writeLeaf("FOR", this.names.get(node.id)),
      ...parents.map((id) => this.writeLeaf("GIVEN", this.names.get(id))),
      ...(node.kind === "decision"
        ? this.writeProperties({ [REMEMBERED_PROPERTY]: parents.length - node.parents.length })
        : [`<TABLE>${convertBlankRowsToZero(node, this.warnings).join(" ")}</TABLE>`]),
    ]);
  }
}

/** Version 0.3, without the inline DTD, which pyAgrum rejects. */
export function writeXmlbif(network: NetworkDocument): Written {
  const writer = new XmlbifWriter(network);
  return { text: `${PROLOG}\n${writer.writeLines().join("\n")}\n`, warnings: writer.warnings.list() };
}
