import Papa from "papaparse";
import { createLabelledSheet, formatSheetNumber } from "../dataset/clipboard/table-copy.ts";
import { escapeSheetLabel } from "../dataset/name-matching.ts";
import { getNodeLabel, getParents, type Network, type Node } from "../network/network.ts";
import type { TableNode } from "../network/table-edits.ts";
import { appendQualifiers, getQualifiers } from "../query/results/qualifiers.ts";
import { type Answer, getBeliefsByNode } from "../query/results/results.ts";
import type { DecimalMark } from "../text/number-parser.ts";

/** For Excel: a UTF-8 byte-order mark, and semicolon delimiters if `decimalMark` is a comma. */
export function writeCsv(rows: readonly (readonly string[])[], decimalMark: DecimalMark): string {
  return `\uFEFF${Papa.unparse([...rows], { delimiter: decimalMark === "," ? ";" : "," })}\r\n`;
}

export function writeTableCsv(network: Network, node: TableNode, decimalMark: DecimalMark): string {
  const rows = createLabelledSheet(node, getParents(network, node), (cell) =>
    formatSheetNumber(cell, "probability", decimalMark),
  );
  return writeCsv(rows, decimalMark);
}

/** A row for each state, empty where the answer needs probabilities. Decision networks get a column of utilities. */
export function writeBeliefsCsv(network: Network, answer: Answer, decimalMark: DecimalMark): string {
  const { decisionValues } = answer;
  const beliefs = getBeliefsByNode(network, answer);
  const formatValue = (value = Number.NaN) =>
    formatSheetNumber(Number.isNaN(value) ? null : value, "probability", decimalMark);
  const getNodeRows = (node: Node) => {
    const label = escapeSheetLabel(getNodeLabel(node));
    if (node.kind === "utility") return [[label, "", "", formatValue(decisionValues?.utilities.get(node.id))]];
    return node.states.map(({ name }, state) => [
      label,
      escapeSheetLabel(name),
      formatValue(beliefs.get(node.id)?.[state]),
      ...(decisionValues ? [formatValue(decisionValues.options.get(node.id)?.[state])] : []),
    ]);
  };
  const head = [
    "Node",
    "State",
    appendQualifiers("Probability", getQualifiers(answer)),
    ...(decisionValues ? [appendQualifiers("Expected utility", getQualifiers({ decisionValues }))] : []),
  ];
  return writeCsv([head, ...network.nodes.flatMap(getNodeRows)], decimalMark);
}
