import { formatPercent } from "../../../core/text/number-format.ts";
import { useSettings } from "../../document/settings.ts";

/** A probability as a percentage. Renders nothing for NaN, which results from incomplete rows. */
export function ProbabilityText({ probability }: { probability: number }) {
  const digits = useSettings((settings) => settings.digits);
  if (Number.isNaN(probability)) return null;
  return <span className="whitespace-nowrap tabular-nums">{formatPercent(probability, digits)}</span>;
}
