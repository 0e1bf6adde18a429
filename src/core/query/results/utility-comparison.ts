import type { Network } from "../../network/network.ts";

/** The unit that all the utility nodes which have one share. */
export function getUtilityUnit({ nodes }: Network): string | undefined {
  const units = new Set(nodes.flatMap((node) => (node.kind === "utility" && node.unit) || []));
  return units.size === 1 ? [...units][0] : undefined;
}

/** Whether `value` exceeds `other` by more than a relative tolerance of 1e-9. */
export function isGreaterBeyondTolerance(value: number, other: number): boolean {
  return value - other > 1e-9 * Math.max(Math.abs(value), Math.abs(other));
}

/** For each option, whether its value is maximal within the tolerance. */
export function markBestOptions(values: ArrayLike<number>): boolean[] {
  const known = Array.from(values).filter((value) => !Number.isNaN(value));
  const max = Math.max(...known);
  return Array.from(values, (value) => !Number.isNaN(value) && !isGreaterBeyondTolerance(max, value));
}
