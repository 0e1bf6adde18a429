import type { Network } from "../../../core/network/network.ts";
import { describeQualifier, type Qualifier } from "../../../core/query/results/qualifiers.ts";
import { ResultNote } from "../common/result-boxes.tsx";

export interface ViewProps {
  network: Network;
}

/** In a decision network, which findings the policy is solved for; and the qualifiers of the result. */
export function ResultNotes({
  network,
  scope,
  qualifiers,
}: ViewProps & { scope: string; qualifiers: readonly Qualifier[] }) {
  const notes = qualifiers.map(describeQualifier);
  if (network.nodes.some(({ kind }) => kind === "decision"))
    notes.unshift(`Each open decision follows its best policy ${scope}.`);
  return notes.length > 0 && <ResultNote>{notes.join(" ")}</ResultNote>;
}
