import { useEffect, useRef, useState } from "react";
import type { Snapshot } from "../../../core/analysis/sampling/convergence.ts";
import { type JobInputs, type JobResult, runJob } from "../../document/jobs.ts";
import { getErrorMessage } from "../../document/notices.ts";

type Inputs = JobInputs<"sampling/streamSnapshots">;

export interface ConvergenceRunState {
  readonly snapshots: readonly Snapshot[];
  readonly isRunning: boolean;
  readonly refusal?: JobResult<"sampling/streamSnapshots">;
  readonly error?: string;
}

const INITIAL_STATE: ConvergenceRunState = { snapshots: [], isRunning: true };

/** The newest snapshot replaces one that is too near the one before to be seen on a plot. */
function appendSnapshot(snapshots: readonly Snapshot[], newest: Snapshot): Snapshot[] {
  const [before, last] = snapshots.slice(-2);
  return [...(last && last.trials < 1.02 * before.trials ? snapshots.slice(0, -1) : snapshots), newest];
}

/** Starts a run whenever `inputs` is a new array. Stopping keeps what has been drawn. */
export function useConvergenceRun(inputs: Inputs): ConvergenceRunState & { readonly stop: () => void } {
  const [state, setState] = useState<ConvergenceRunState & { inputs: Inputs }>();
  const activeController = useRef<AbortController>(undefined);
  useEffect(() => {
    const controller = new AbortController();
    activeController.current = controller;
    let run = { ...INITIAL_STATE, inputs };
    const updateRun = (changes: Partial<ConvergenceRunState>) => {
      run = { ...run, ...changes };
      if (activeController.current === controller) setState(run);
    };
    runJob("sampling/streamSnapshots", inputs, controller.signal, (snapshot: Snapshot) =>
      updateRun({ snapshots: appendSnapshot(run.snapshots, snapshot) }),
    ).then(
      (refusal) => updateRun({ isRunning: false, refusal }),
      (error) => updateRun({ isRunning: false, error: controller.signal.aborted ? undefined : getErrorMessage(error) }),
    );
    return () => controller.abort();
  }, [inputs]);
  return { ...(state?.inputs === inputs ? state : INITIAL_STATE), stop: () => activeController.current?.abort() };
}
