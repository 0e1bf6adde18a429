import { LOG_ZERO, LogSumExp } from "../../factor/log-sum-exp.ts";
import type { LogJunctionTree } from "./log-junction-tree.ts";

/** How many numbers a propagation holds for each entry of a message. */
export const DERIVATIVE_COPIES = 3;

/**
 * For each factor of a sum-only tree, the log derivatives of the total with respect to its entries (Darwiche 2003): the
 * message that arrives at its leaf. There is no division, so zero entries have derivatives too.
 */
export function computeLogDerivatives(tree: LogJunctionTree): { logTotal: number; byTable: Float64Array[] } {
  const { inward, cliqueTables, plan } = tree;
  const logTotal = tree.collect();
  const outward = new LogSumExp(inward.length);
  outward.add(inward.length - 1, 0);
  for (const table of cliqueTables.toReversed()) {
    const { start, end, iterator, offsets, left, right } = table;
    if (!left) continue;
    for (let entry = start; entry < end; entry++, iterator.advance()) {
      const outside = outward.take(entry);
      if (outside === LOG_ZERO) continue;
      for (let i = 0; i < offsets.length; i += 3) {
        const b = left.start + iterator.b + offsets[i + 1];
        if (right) {
          const c = right.start + iterator.c + offsets[i + 2];
          outward.add(b, outside + inward[c]);
          outward.add(c, outside + inward[b]);
        } else outward.add(b, outside);
      }
    }
  }
  return {
    logTotal,
    byTable: plan.tables.map(({ values }, leaf) =>
      values.map((_, row) => outward.take(cliqueTables[leaf].start + row)),
    ),
  };
}
