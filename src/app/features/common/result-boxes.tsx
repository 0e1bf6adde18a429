import type { ReactNode } from "react";
import type { JobState } from "../../document/use-job.ts";

/** A result as a one-sentence headline, with optional details. */
export function Verdict({ headline, children }: { headline: ReactNode; children?: ReactNode }) {
  return (
    <div role="status" className="space-y-1 rounded-lg bg-accent-soft p-3">
      <p className="font-semibold text-[15px] leading-snug">{headline}</p>
      {children}
    </div>
  );
}

/** A qualifier of the results in a view. `Exportable` appends its text to every export from that view. */
export function ResultNote({ className = "", children }: { className?: string; children: ReactNode }) {
  return (
    <p data-result-note className={`text-muted text-xs ${className}`}>
      {children}
    </p>
  );
}

export function Problem({ children }: { children: ReactNode }) {
  return (
    <p role="alert" className="rounded-lg bg-warning-soft p-3">
      {children}
    </p>
  );
}

/** Placeholder for a job without a result: its error or a progress message. */
export function Pending({ job }: { job: JobState<unknown> }) {
  if (job.error) return <Problem>{job.error}</Problem>;
  return <p className="p-3 text-muted transition-opacity delay-300 starting:opacity-0">Working it out…</p>;
}
