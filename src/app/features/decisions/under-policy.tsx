import { type ReactNode, useMemo } from "react";
import { UNDER_POLICY } from "../../../core/analysis/decisions/descriptions.ts";
import { isDecisionNetwork } from "../../../core/document/edits/kind-edits.ts";
import type { Finding } from "../../../core/network/finding.ts";
import type { Network } from "../../../core/network/network.ts";
import { describeQualifier } from "../../../core/query/results/qualifiers.ts";
import type { JobInputs } from "../../document/jobs.ts";
import { useJob } from "../../document/use-job.ts";
import { ResultNote } from "../common/result-boxes.tsx";
import { NoResult } from "../common/unsolved.tsx";
import { usePolicyQualifiers } from "./use-policy-qualifiers.ts";

interface UnderPolicyProps {
  network: Network;
  findings: readonly Finding[];
  /** Applied to the elements that this component adds. */
  className?: string;
  children: (policyNetwork: Network) => ReactNode;
}

/** Calls `children` with a chance-only network in which each decision follows its best policy for `findings`. */
export function UnderPolicy({ network, findings, className = "", children }: UnderPolicyProps) {
  const inputs = useMemo(
    (): JobInputs<"decisions/applyBestPolicy"> | undefined =>
      isDecisionNetwork(network) ? [network, findings] : undefined,
    [network, findings],
  );
  const job = useJob("decisions/applyBestPolicy", inputs, "Finding the best policy");
  const qualifiers = usePolicyQualifiers(network, findings);
  if (!inputs) return children(network);
  if (!job.value || "status" in job.value) {
    return (
      <div className={className}>
        <NoResult job={job} network={network} findings={findings} working={job.value} />
      </div>
    );
  }
  return (
    <>
      <ResultNote className={className}>{[UNDER_POLICY, ...qualifiers.map(describeQualifier)].join(" ")}</ResultNote>
      {children(job.value)}
    </>
  );
}
