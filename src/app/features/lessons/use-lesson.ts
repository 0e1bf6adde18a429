import { useMemo, useRef } from "react";
import { getLessonSteps } from "../../../core/document/lesson/follow-renames.ts";
import { type LessonStep, LIVE_VALUE_PATTERN } from "../../../core/document/lesson/lesson.ts";
import type { Network } from "../../../core/network/network.ts";
import { getCurrentNetwork, useDocument } from "../../document/document.ts";
import { useSettings } from "../../document/settings.ts";
import { useExplainedNetwork } from "../../document/use-job.ts";
import { useMemoisedJob } from "../common/use-memoised-job.ts";

export interface StepProps {
  network: Network;
  step: LessonStep;
}

/** The network and its steps, as objects that stay the same while cards are only moved. */
export function useLesson() {
  const explained = useExplainedNetwork();
  // Steps refer to node names, which can change while the titles stay the same.
  const names = useDocument(({ network }) => network.nodes.map((node) => node.name).join("\n"));
  const lesson = useDocument((state) => state.network.lesson);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are the parts of the document that matter
  return useMemo(
    () => ({ network: getCurrentNetwork(), steps: getLessonSteps(getCurrentNetwork()) }),
    [explained, names, lesson],
  );
}

/** Returns the last defined `value`, so that a view does not flicker during recomputation. */
export function useLatest<T>(value: T | undefined): T | undefined {
  const latest = useRef(value);
  if (value !== undefined) latest.current = value;
  return latest.current;
}

/** A step's texts with their live figures. */
export function useInterpolatedText({ network, step }: StepProps) {
  const digits = useSettings((settings) => settings.digits);
  const [text, explanation] = [step.text, step.explanation ?? ""].map((each) => each.replace(LIVE_VALUE_PATTERN, "…"));
  const hasFigures = text !== step.text || explanation !== (step.explanation ?? "");
  const { value, error } = useMemoisedJob(
    "lessons/interpolateLiveValues",
    hasFigures ? [network, step, digits] : undefined,
    "Working out the figures",
  );
  const filled = useLatest(value);
  return (hasFigures && !error && filled) || { text, explanation, problems: error ? [error] : [] };
}
