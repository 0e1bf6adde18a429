import type { NetworkDocument } from "../../document/document.ts";
import { getNodeIndices, getParents } from "../../network/network.ts";
import { getRowConfiguration } from "../../network/table-layout.ts";
import { formatRows } from "../common/fields.ts";
import { respellNames } from "../common/identifiers.ts";
import { convertBlankRowsToZero } from "../common/incomplete-rows.ts";
import { assertNoDecisions, reportLosses } from "../common/losses.ts";
import { Warnings } from "../common/messages.ts";
import type { Written } from "../format.ts";

const KEYWORDS = new Set(["network", "variable", "probability", "property", "type", "discrete", "default", "table"]);

const isIdentifier = (name: string) => /^[A-Za-z_]\w*$/.test(name) && !KEYWORDS.has(name);
const isStateName = (name: string) => isIdentifier(name) || /^(0|[1-9]\d{0,8})$/.test(name);

/** Bare names, labelled rows and `table` only for roots: the dialect that most programs read. */
export function writeBif(network: NetworkDocument): Written {
  assertNoDecisions(network, "BIF");
  const { nodes } = network;
  const warnings = new Warnings();
  const names = respellNames("BIF", nodes, isIdentifier, warnings);
  const states = nodes.map((node) => respellNames("BIF", node.states, isStateName, warnings));
  const indices = getNodeIndices(network);
  reportLosses(network, "BIF", ["positions", "the network's title"], warnings);

  const [networkName] = respellNames("BIF", [{ name: network.title || "unknown" }], isIdentifier, warnings);
  const lines = [`network ${networkName} {`, "}"];
  for (const [n, { position }] of nodes.entries()) {
    lines.push(`variable ${names[n]} {`, `  type discrete [ ${states[n].length} ] { ${states[n].join(", ")} };`);
    if (position) lines.push(`  property position = (${position.x}, ${position.y});`);
    lines.push("}");
  }
  for (const [n, node] of nodes.entries()) {
    const parents = getParents(network, node);
    const parentIndices = node.parents.map((id) => indices.get(id) ?? -1);
    const condition = parentIndices.length > 0 ? ` | ${parentIndices.map((p) => names[p]).join(", ")}` : "";
    lines.push(`probability ( ${names[n]}${condition} ) {`);
    const rows = formatRows(convertBlankRowsToZero(node, warnings), node.states.length, ", ");
    for (const [row, numbers] of rows.entries()) {
      const labels = getRowConfiguration(parents, row).map((state, p) => states[parentIndices[p]][state]);
      lines.push(`  ${condition ? `(${labels.join(", ")})` : "table"} ${numbers};`);
    }
    lines.push("}");
  }
  return { text: `${lines.join("\n")}\n`, warnings: warnings.list() };
}
