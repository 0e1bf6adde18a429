import type { Finding } from "../../../core/network/finding.ts";
import type { Network } from "../../../core/network/network.ts";
import type { Qualifier } from "../../../core/query/results/qualifiers.ts";
import { useMemoisedJob } from "../common/use-memoised-job.ts";

/** `getPolicyQualifiers` as a job, which runs only for a network with decisions. */
export function usePolicyQualifiers(
  network: Network,
  findings: readonly Finding[],
  holdsPolicy = false,
): readonly Qualifier[] {
  return (
    useMemoisedJob(
      "decisions/getPolicyQualifiers",
      network.nodes.some(({ kind }) => kind === "decision") ? [network, findings, holdsPolicy] : undefined,
      "Checking the policy",
    ).value ?? []
  );
}
