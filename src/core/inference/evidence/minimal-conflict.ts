import type { Finding } from "../../network/finding.ts";

/**
 * Reduces `conflict` until no member that `isRemovable` can be removed, by removing chunks of decreasing size (Zeller
 * and Hildebrandt 2002, ddmin). Finding k among n takes about 2k log n tests. Unlike QuickXplain it does not assume
 * that subsets of a consistent set are consistent, which is false for interventions.
 */
function findMinimalConflict<T>(
  conflict: readonly T[],
  hasConflict: (subset: readonly T[]) => boolean,
  isRemovable: (member: T) => boolean = () => true,
): readonly T[] {
  let members = conflict;
  let candidates = conflict.filter(isRemovable);
  for (let chunkSize = Math.ceil(candidates.length / 2); candidates.length > 0; chunkSize = Math.ceil(chunkSize / 2)) {
    const previousCount = members.length;
    for (let end = candidates.length; end > 0; end -= chunkSize) {
      const removed = new Set(candidates.slice(Math.max(0, end - chunkSize), end));
      const rest = members.filter((member) => !removed.has(member));
      if (!hasConflict(rest)) continue;
      members = rest;
      candidates = candidates.filter((member) => !removed.has(member));
    }
    if (chunkSize === 1 && members.length === previousCount) break;
  }
  return members;
}

/** The indices of a minimal conflicting subset of `findings`, chosen among `candidates`. */
export function findConflictingFindings(
  findings: readonly Finding[],
  hasConflict: (subset: readonly Finding[]) => boolean,
  candidates: readonly number[] = [...findings.keys()],
): readonly number[] {
  const isConflict = (indices: readonly number[]) => hasConflict(indices.map((index) => findings[index]));
  const isIntervention = (index: number) => findings[index].kind === "intervention";
  // Minimise observations before interventions: removing an intervention can make consistent evidence inconsistent.
  const conflict = findMinimalConflict(candidates, isConflict, (index) => !isIntervention(index));
  return conflict.some(isIntervention) ? findMinimalConflict(conflict, isConflict) : conflict;
}
