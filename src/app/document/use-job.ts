import { useEffect, useRef, useState } from "react";
import type { NetworkDocument } from "../../core/document/document.ts";
import { areInferenceEquivalent } from "../../core/network/inference-equality.ts";
import { getNodeLabel } from "../../core/network/network.ts";
import { trackActivity } from "./activity.ts";
import { useDocument } from "./document.ts";
import { type JobInputs, type JobName, type JobResult, runJob } from "./jobs.ts";
import { getErrorMessage } from "./notices.ts";

function hasSameLabels(a: NetworkDocument, b: NetworkDocument): boolean {
  return a.nodes.every(
    (node, i) => getNodeLabel(node) === getNodeLabel(b.nodes[i]) && node.states === b.nodes[i].states,
  );
}

/** The document, as an object that stays the same through moves and other changes that no explanation mentions. */
export function useExplainedNetwork(): NetworkDocument {
  const last = useRef<NetworkDocument>(undefined);
  return useDocument(({ network }) => {
    if (!last.current || !areInferenceEquivalent(last.current, network) || !hasSameLabels(last.current, network))
      last.current = network;
    return last.current;
  });
}

export interface JobState<Value> {
  /** Only ever the result for the present inputs. */
  readonly value?: Value;
  readonly error?: string;
  readonly isRunning: boolean;
}

/**
 * Runs a job whenever `inputs` is a new array, ending the run before. While it is long, `label` shows with a Cancel
 * button. Without inputs nothing runs.
 */
export function useJob<Name extends JobName>(
  name: Name,
  inputs: JobInputs<Name> | undefined,
  label: string,
): JobState<JobResult<Name>> {
  const [done, setDone] = useState<{ inputs: JobInputs<Name>; value?: JobResult<Name>; error?: string }>();
  useEffect(() => {
    if (!inputs) return;
    const controller = new AbortController();
    let cancelSignal: AbortSignal;
    const finish = (result: { value?: JobResult<Name>; error?: string }) =>
      controller.signal.aborted || setDone({ inputs, ...result });
    trackActivity(label, (signal, onProgress) => {
      cancelSignal = signal;
      return runJob(name, inputs, AbortSignal.any([signal, controller.signal]), onProgress);
    }).then(
      (value) => finish({ value }),
      (error) => finish({ error: cancelSignal.aborted ? "Cancelled." : getErrorMessage(error) }),
    );
    return () => controller.abort();
  }, [name, inputs, label]);
  return inputs && done?.inputs === inputs ? { ...done, isRunning: false } : { isRunning: inputs !== undefined };
}
