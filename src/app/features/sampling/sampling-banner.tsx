import { CircleAlert, Dices } from "lucide-react";
import { summariseRefusal } from "../../../core/query/results/refusal-text.ts";
import type { Approximation } from "../../../core/query/results/results.ts";
import { DEFAULT_SAMPLES, MAX_SAMPLES } from "../../../core/query/sampling-options.ts";
import { formatCount } from "../../../core/text/list-format.ts";
import { roundToPrecision } from "../../../core/text/number-format.ts";
import { useResults } from "../../document/results.ts";
import { updateBySampling } from "../../document/update.ts";
import { Button } from "../../kit/button.tsx";

function describeAccuracy({ trials, effective, margin }: Approximation): string {
  const effectiveText = Math.round(effective) < trials ? `, worth ${formatCount(effective)} unweighted` : "";
  const points = roundToPrecision(100 * margin, 2);
  return `${formatCount(trials)} trials${effectiveText}. The widest 95% margin is ±${points} percentage points.`;
}

/** For a network too large for exact inference: first the offer to sample, then the label on sampled bars. */
export default function SamplingBanner() {
  const { outcome, tooLarge, samples, isStale } = useResults();
  if (!outcome || !tooLarge) return null;
  const canAddSamples = samples !== undefined && 10 * samples <= MAX_SAMPLES && !isStale;
  const moreSamplesButton = canAddSamples && (
    <Button
      look="outline"
      title={`Sample again with ${formatCount(10 * samples)} trials`}
      onClick={() => updateBySampling(10 * samples)}
    >
      More trials
    </Button>
  );
  const bannerClassName = "island pointer-events-auto flex max-w-4xl items-center gap-2.5 py-1.5 pr-1.5 pl-4";

  if (outcome.status === "answered" && outcome.approximate) {
    return (
      <div
        role="status"
        aria-label="Approximate bars"
        title={`${summariseRefusal(tooLarge)}.`}
        className={`${bannerClassName} min-h-11 bg-warning-soft`}
      >
        <Dices size={18} aria-hidden className="shrink-0 text-warning" />
        <p className="pr-2">
          <strong className="font-semibold">Approximate bars:</strong> {describeAccuracy(outcome.approximate)}
        </p>
        {moreSamplesButton}
      </div>
    );
  }
  if (isStale || outcome.status === "answered") return null;
  const isOffer = outcome.status === "too-large";
  return (
    <div role="alert" className={bannerClassName}>
      <CircleAlert size={18} aria-hidden className="shrink-0 text-danger" />
      <p className="pr-2">
        <strong className="font-semibold">{summariseRefusal(tooLarge)}.</strong>{" "}
        {isOffer ? "Sampling can estimate the bars instead." : `${summariseRefusal(outcome)}.`}
      </p>
      {isOffer ? (
        <Button look="primary" icon={Dices} onClick={() => updateBySampling(DEFAULT_SAMPLES)}>
          Estimate by sampling
        </Button>
      ) : (
        outcome.status === "unsupported" && outcome.needsMoreTrials && moreSamplesButton
      )}
    </div>
  );
}
