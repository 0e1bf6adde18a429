import { useId } from "react";
import type { Snapshot } from "../../../core/analysis/sampling/convergence.ts";
import { describeQualifier } from "../../../core/query/results/qualifiers.ts";
import { formatNumber } from "../../../core/text/number-format.ts";
import { Exportable } from "../common/exportable.tsx";

interface EstimateTableProps {
  names: readonly string[];
  estimate?: Snapshot;
  /** The row that is plotted. */
  row: number;
  onChoose: (row: number) => void;
}

/** To the second figure of the interval's width, rounded outwards. */
export function formatInterval([low, high]: readonly [number, number]): string {
  if (low === high) return "exact";
  const scale = 10 ** (1 - Math.floor(Math.log10(high - low)));
  return `${formatNumber(Math.floor(low * scale) / scale)} to ${formatNumber(Math.min(1, Math.ceil(high * scale) / scale))}`;
}

/** Each value with its interval. One is chosen for the plot. */
export function EstimateTable({ names, estimate, row, onChoose }: EstimateTableProps) {
  const group = useId();
  const getRows = () => [
    ["Outcome", "Estimate", "95% interval, low", "95% interval, high"],
    ...names.map((name, index) => [name, estimate?.values[index], ...(estimate?.intervals[index] ?? [])]),
  ];
  return (
    <Exportable name="Estimates" getRows={getRows} notes={[describeQualifier("approximate")]}>
      <div className="max-h-64 overflow-auto rounded-lg border">
        <table aria-label="Estimates" className="w-full table-fixed tabular-nums">
          <thead className="sticky top-0 bg-sunken text-left *:*:px-2 *:*:py-1 *:*:font-medium">
            <tr>
              <th>Plot</th>
              <th className="w-22">Estimate</th>
              <th className="w-34">95% interval</th>
            </tr>
          </thead>
          <tbody className="*:*:px-2 *:*:py-1">
            {[...names.entries()].map(([index, name]) => (
              <tr key={index} className="border-t">
                <td>
                  <label className="wrap-anywhere flex items-center gap-1.5">
                    <input
                      type="radio"
                      name={group}
                      className="accent-accent"
                      checked={index === row}
                      onChange={() => onChoose(index)}
                    />
                    {name}
                  </label>
                </td>
                <td>{estimate && formatNumber(estimate.values[index])}</td>
                <td className="text-muted">{estimate && formatInterval(estimate.intervals[index])}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Exportable>
  );
}
