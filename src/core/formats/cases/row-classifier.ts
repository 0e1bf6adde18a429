import { createColumnNodeFinder } from "../../dataset/cases/column-matching.ts";
import { createValueFinder } from "../../dataset/cases/value-matching.ts";
import { isNumberLike } from "../../dataset/name-matching.ts";
import { classifyRowLabel } from "../../dataset/sheet-footer.ts";
import { createStateNameFinder, type Finder } from "../../dataset/sheet-names.ts";
import type { Network } from "../../network/network.ts";

/** A "footer" row is skipped only if no case follows it: a site may be named Total, and a patient Max. */
export type RowKind = "case" | "skipped" | "footer";

const countWords = (text: string) => text.split(/\s+/).length;

/** Distinguishes cases from totals and notes. Call it with the non-empty rows, in order. */
export function createRowClassifier(headings: readonly string[], network: Network) {
  const findColumnNode = createColumnNodeFinder(network);
  const nodes = headings.map((heading) => findColumnNode(heading)?.node);
  const nameFinders = nodes.map((node) => node && createStateNameFinder(node));
  const valueFinders: (Finder | undefined)[] = [];
  const isValue = (text: string, column: number) => {
    const node = nodes[column];
    valueFinders[column] ??= node && createValueFinder(node, { decimalMark: "." });
    return (valueFinders[column]?.(text) ?? -1) >= 0;
  };
  let previousCase: readonly string[] = [];

  const classifyRow = (cells: readonly string[], column: number, width: number): RowKind => {
    const label = cells[column];
    const isAlone = width === column + 1 && headings.length > 1;
    const isSentence = isAlone && countWords(label) > countWords(previousCase[column] ?? "") + 1;
    const kind = classifyRowLabel(label);
    if ((!kind && !isSentence) || isValue(label, column)) return "case";
    if (!kind) return column === 0 || !nodes[column] ? "footer" : "case";
    const namesState = cells.some((text, index) => !isNumberLike(text) && (nameFinders[index]?.(text) ?? -1) >= 0);
    if (kind === "statistic") return namesState ? "case" : "footer";
    if (!namesState) return "skipped";
    return kind === "total" ? "footer" : "case";
  };
  return (cells: readonly string[], width: number): RowKind => {
    const kind = classifyRow(cells, cells.findIndex(Boolean), width);
    if (kind === "case") previousCase = cells;
    return kind;
  };
}
