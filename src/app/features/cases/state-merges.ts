import type { CaseSheet } from "../../../core/dataset/cases/cases.ts";
import { assignRoles, getRoleNode, type MatchOverrides } from "../../../core/dataset/cases/column-matching.ts";
import { createStateNameFinder } from "../../../core/dataset/sheet-names.ts";
import { findNode, type Network } from "../../../core/network/network.ts";
import type { StateMerge } from "./merge-history.ts";

/**
 * Adds overrides that map each value whose state was merged to the merged state. `merges` is oldest first.
 * The result is derived and never stored, so that undoing a merge restores the earlier matches.
 */
export function followStateMerges(
  network: Network,
  sheet: CaseSheet,
  overrides: MatchOverrides,
  merges: readonly StateMerge[],
): MatchOverrides {
  if (merges.length === 0) return overrides;
  const columns = new Map(overrides.columns);
  const columnNodes = assignRoles(network, sheet, overrides).map(getRoleNode);
  for (const { node, targets } of merges) {
    const column = columnNodes.indexOf(node.id);
    const current = findNode(network, node.id);
    if (column < 0 || !current) continue;
    const [findOld, findCurrent] = [createStateNameFinder(node), createStateNameFinder(current)];
    const values = new Map(columns.get(column)?.values);
    for (const text of sheet.columns[column].values) {
      const mapping = values.get(text);
      // A current state with this name takes precedence over a merged one.
      if (typeof mapping === "string" || (!mapping && findCurrent(text) >= 0)) continue;
      const target = targets.get(mapping?.state ?? node.states[findOld(text)]?.id);
      if (target !== undefined) values.set(text, { state: target });
    }
    columns.set(column, { ...columns.get(column), values });
  }
  return { ...overrides, columns };
}
