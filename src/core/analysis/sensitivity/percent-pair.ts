import { formatPercent } from "../../text/number-format.ts";
import { getDistinguishingPrecision } from "../evidence-impact/belief-change.ts";

/** Two beliefs as percentages, with more digits only if they would otherwise read the same. */
export function formatPercentPair(a: number, b: number, digits: number): [string, string] {
  const precision =
    formatPercent(a, digits) === formatPercent(b, digits) ? getDistinguishingPrecision(a, b, digits) : digits;
  return [formatPercent(a, precision), formatPercent(b, precision)];
}
