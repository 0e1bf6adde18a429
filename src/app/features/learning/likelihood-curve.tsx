import { scaleLinear } from "d3-scale";
import type { Learned } from "../../../core/dataset/learning-result.ts";
import { formatGrouped } from "../../../core/text/number-format.ts";
import { ExportableLineChart } from "../common/exportable-line-chart.tsx";

export function formatLogLikelihood(log: number): string {
  return formatGrouped(log, Math.abs(log) < 100 ? 3 : 1).replace("-", "−");
}

export function LikelihoodCurve({ curve }: Pick<Learned, "curve">) {
  const points = curve.map(({ logLikelihood }, x) => ({ x, y: logLikelihood }));
  const logLikelihoods = points.map(({ y }) => y);
  const [low, high] = scaleLinear([Math.min(...logLikelihoods) - 0.01, Math.max(...logLikelihoods)], [0, 1])
    .nice(5)
    .domain();
  return (
    <ExportableLineChart
      name="Log-likelihood"
      description={`The log-likelihood at each iteration of EM, from ${formatLogLikelihood(logLikelihoods[0])} to ${formatLogLikelihood(logLikelihoods[logLikelihoods.length - 1])}`}
      x={{
        label: "Iteration",
        domain: [0, curve.length - 1],
        format: (tick) => (Number.isInteger(tick) ? String(tick) : ""),
      }}
      y={{ label: "Log-likelihood", domain: [low, high] }}
      series={[{ name: "Fit to the cases (higher is better)", points }]}
      height={170}
    />
  );
}
