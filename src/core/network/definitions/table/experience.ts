import type { Node, Table } from "../../network.ts";
import { roundToSignificantDigits } from "../../row.ts";
import { countRows, getRowConfiguration } from "../../table-layout.ts";

/** A row of the old table, and the fraction of its cases that a new row inherits. */
export type RowSource = readonly [row: number, fraction: number];

/** Gives `table`, which is indexed by `parents`, the experience that its rows inherit from a previous table. */
export function inheritExperience(
  table: Table,
  parents: readonly Node[],
  { experience: previous }: Table,
  listRowSources: (configuration: number[], row: number) => readonly RowSource[],
): Table {
  if (!previous) return table;
  const experience = Array.from({ length: countRows(parents) }, (_, row) => {
    const sources = listRowSources(getRowConfiguration(parents, row), row).filter(
      ([source]) => previous[source] !== null,
    );
    const total = sources.reduce((sum, [source, fraction]) => sum + (previous[source] ?? 0) * fraction, 0);
    return sources.length > 0 ? roundToSignificantDigits(total) : null;
  });
  return experience.some((count) => count !== null) ? { ...table, experience } : table;
}
