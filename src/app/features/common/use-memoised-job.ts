import { useShallow } from "zustand/react/shallow";
import type { JobInputs, JobName, JobResult } from "../../document/jobs.ts";
import { type JobState, useJob } from "../../document/use-job.ts";

/** `useJob` for an inline `inputs` array: the job runs again only when the identity of an element changes. */
export function useMemoisedJob<Name extends JobName>(
  name: Name,
  inputs: JobInputs<Name> | undefined,
  label: string,
): JobState<JobResult<Name>> {
  return useJob(name, useShallow(() => inputs)(undefined), label);
}
