import type { Node, Table } from "../../network/network.ts";
import type { Field } from "./fields.ts";
import type { Warnings } from "./messages.ts";

/**
 * Netica's `numcases` or Hugin's `experience`: a case count for each row, or one count for all rows. Both programs mark
 * a row without experience by a count that is not positive, or by a word such as `@undef`.
 */
export function readExperience(
  node: Node,
  rowCount: number,
  field: Field | undefined,
  warnings: Warnings,
): Table["experience"] {
  const counts = field?.items.map((item) => (typeof item === "number" && item > 0 && item < Infinity ? item : null));
  if (node.kind !== "chance" || !counts?.some((count) => count !== null)) return undefined;
  if (counts.length === rowCount) return counts;
  if (counts.length === 1) return new Array<number | null>(rowCount).fill(counts[0]);
  warnings.add("Experience is left out where it does not have one count for each row", node.name);
  return undefined;
}
