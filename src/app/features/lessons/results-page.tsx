import { Download } from "lucide-react";
import { useState } from "react";
import { describeOutcome, describeScore } from "../../../core/document/lesson/answers.ts";
import type { LessonStep } from "../../../core/document/lesson/lesson.ts";
import { getStepTitle } from "../../../core/document/lesson/resolve-step.ts";
import { IS_EMBEDDED } from "../../document/mode.ts";
import { Button } from "../../kit/button.tsx";
import { goToStep, restartLesson, saveAnswers } from "./playback.ts";
import { changeProgress, useProgress } from "./progress.ts";

function RestartControl() {
  const [isConfirming, setIsConfirming] = useState(false);
  return (
    <div className="flex flex-wrap items-center gap-2 border-t pt-3 text-sm">
      <Button
        className="-ml-2.5 text-muted"
        aria-expanded={isConfirming}
        onClick={() => setIsConfirming(!isConfirming)}
      >
        Start again…
      </Button>
      {isConfirming && (
        <Button look="outline" className="text-danger" onClick={restartLesson}>
          Erase my answers
        </Button>
      )}
    </div>
  );
}

/** The page after the last step: the outcome of each task, and the submission download. */
export function ResultsPage({ steps }: { steps: readonly LessonStep[] }) {
  const { name, attempts } = useProgress();
  if (!steps.some((step) => step.task)) return <p>That is the whole lesson. The network is yours to play with.</p>;
  return (
    <>
      <p>{describeScore(steps, attempts)}</p>
      <ul className="-mx-2 text-sm">
        {steps.map(
          (step, stepIndex) =>
            step.task && (
              <li key={step.id}>
                <button
                  type="button"
                  className="flex w-full gap-3 rounded-lg px-2 py-1.5 text-left hover:bg-sunken"
                  onClick={() => goToStep(stepIndex)}
                >
                  <span className="min-w-0 flex-1 font-medium">{getStepTitle(step, stepIndex)}</span>
                  <span className="max-w-[45%] text-right text-muted">{describeOutcome(attempts.get(step.id))}</span>
                </button>
              </li>
            ),
        )}
      </ul>
      <form
        className="space-y-2"
        onSubmit={(event) => {
          event.preventDefault();
          saveAnswers();
        }}
      >
        <label className="block space-y-1">
          <span className="section-title">Your name</span>
          <input
            required
            autoComplete="name"
            className="field"
            value={name}
            onChange={(event) => changeProgress({ name: event.target.value })}
          />
        </label>
        <Button type="submit" look="primary" icon={Download} className="w-full">
          Save answers to hand in
        </Button>
        {IS_EMBEDDED && (
          <p className="text-muted text-xs">Answers on this page last only until it is closed or reloaded.</p>
        )}
      </form>
      <RestartControl />
    </>
  );
}
