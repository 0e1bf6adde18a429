import type { ReactNode } from "react";
import type { Finding } from "../../../core/network/finding.ts";
import type { Network } from "../../../core/network/network.ts";
import type { DerivationOutcome, Solved } from "../../../core/query/derivation/derivation.ts";
import { describeUnsolved } from "../../../core/query/results/refusal-text.ts";
import { openTable } from "../../document/navigation.ts";
import type { JobState } from "../../document/use-job.ts";
import { Button } from "../../kit/button.tsx";
import { Pending } from "./result-boxes.tsx";

interface UnsolvedProps {
  network: Network;
  /** Defaults to the findings of `network`. */
  findings?: readonly Finding[];
  working: Exclude<DerivationOutcome, Solved>;
  /** Buttons for alternative actions. */
  children?: ReactNode;
}

/** Explains why a query has no result, with the actions that can resolve it. */
export function Unsolved({ network, findings = network.findings, working, children }: UnsolvedProps) {
  return (
    <div role="alert" className="wrap-break-word space-y-2 rounded-lg bg-warning-soft p-3">
      <p>{describeUnsolved(network, findings, working)}</p>
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {working.status === "needs" && (
          <Button look="outline" onClick={() => openTable(working.row.node, working.row.row)}>
            Fill them in
          </Button>
        )}
        {children}
      </div>
    </div>
  );
}

/** Placeholder for a job without a usable result: `Unsolved` once it has returned `working`, and `Pending` until then. */
export function NoResult({
  job,
  working,
  ...rest
}: Omit<UnsolvedProps, "working"> & Partial<UnsolvedProps> & { job: JobState<unknown> }) {
  return working ? <Unsolved {...rest} working={working} /> : <Pending job={job} />;
}
