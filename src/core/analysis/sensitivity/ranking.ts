import type { RankingMeasure } from "../../document/choices.ts";
import { formatNumber, formatSignificant, roundToFigures } from "../../text/number-format.ts";
import type { FindingsSensitivity, MutualInformationEntry } from "./mutual-information.ts";

/** Bits or a variance, to three significant digits. */
export function formatMeasure(value: number): string {
  const rounded = roundToFigures(value, 3);
  return rounded >= 1000 ? formatNumber(rounded) : formatSignificant(rounded, 3);
}

/** The informative nodes in descending order. The measure is entropy unless the target has a known, non-zero variance. */
export function rankNodes(sensitivity: FindingsSensitivity, requested: RankingMeasure = "variance") {
  const variance = sensitivity.moments?.variance ?? 0;
  const measure = variance > 0 ? requested : "entropy";
  const getShare = ({ share, varianceReduction = 0 }: MutualInformationEntry) =>
    measure === "variance" ? Math.min(varianceReduction / variance, 1) : share;
  const ranked = sensitivity.entries
    .filter(({ mutualInformation }) => mutualInformation > 0)
    .map((entry) => ({ entry, share: getShare(entry) }))
    .sort((a, b) => Math.fround(b.share) - Math.fround(a.share));
  const totalText = measure === "variance" ? formatMeasure(variance) : `${formatMeasure(sensitivity.entropy)} bits`;
  return { measure, totalText, ranked };
}
