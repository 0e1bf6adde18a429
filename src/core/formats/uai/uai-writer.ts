import type { NetworkDocument } from "../../document/document.ts";
import { cellValue } from "../../network/cell.ts";
import { getNodeIndices } from "../../network/network.ts";
import { getIncompleteRows, getTable } from "../../network/table.ts";
import { InputError } from "../../text/input-error.ts";
import { formatRows } from "../common/fields.ts";
import { assertNoDecisions, reportLosses } from "../common/losses.ts";
import { Warnings } from "../common/messages.ts";
import type { Written } from "../format.ts";

/** Function i belongs to variable i, which some readers assume. */
export function writeUai(network: NetworkDocument): Written {
  assertNoDecisions(network, "UAI");
  const { nodes } = network;
  const warnings = new Warnings();
  if (nodes.some(({ name, states }, n) => name !== `X${n}` || states.some((state, s) => state.name !== String(s))))
    warnings.add("UAI leaves out", "the names of nodes and states");
  reportLosses(network, "UAI", [], warnings);
  const incompleteNode = nodes.find((node) => getIncompleteRows(node).length > 0);
  if (incompleteNode) {
    const message = `UAI cannot hold unfilled rows, and ${incompleteNode.name} has some. Fill them in, or save the network as .bayes.json.`;
    throw new InputError(message, "incomplete-table", { node: incompleteNode.name });
  }
  const indices = getNodeIndices(network);
  const scopes = nodes.map(({ parents }, n) =>
    [parents.length + 1, ...parents.map((id) => indices.get(id)), n].join(" "),
  );
  const tables = nodes.map((node) => {
    const cells = getTable(node).cells.map(cellValue);
    return `\n${cells.length}\n${formatRows(cells, node.states.length, " ").join("\n")}`;
  });
  const cardinalities = nodes.map((node) => node.states.length).join(" ");
  const lines = ["BAYES", nodes.length, cardinalities, nodes.length, ...scopes, ...tables];
  return { text: `${lines.join("\n")}\n`, warnings: warnings.list() };
}
