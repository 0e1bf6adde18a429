import { useState } from "react";
import type { StateId } from "../../../core/network/network.ts";
import { getStateIndex } from "../../../core/network/network.ts";
import { formatFixed } from "../../../core/text/number-format.ts";
import { StatePicker } from "../../document/node-picker.tsx";
import type { Axis, Series } from "../../kit/line-chart.tsx";
import { ExportableLineChart } from "../common/exportable-line-chart.tsx";
import type { ResultProps } from "./test-scores.tsx";

const createPercentAxis = (label: string): Axis => ({
  label,
  domain: [0, 1],
  format: (tick) => `${Math.round(100 * tick)}%`,
});
const createDiagonalSeries = (name: string): Series => ({
  name,
  look: "reference",
  points: [0, 1].map((x) => ({ x, y: x })),
});

/** Calibration and ROC for one state against the rest. */
export function TestCurves({ node, result }: ResultProps) {
  const [chosen, setChosen] = useState<StateId>("");
  const state = Math.max(0, getStateIndex(node, chosen));
  const { id, name } = node.states[state];
  const { calibration, roc, area } = result.states[state];
  const points = calibration.map(({ belief, frequency, interval }) => ({ x: belief, y: frequency, band: interval }));
  const calibrationSeries = { name: "Network", bandName: "95% interval", points };
  // A line needs two points to be seen.
  const drawn = points.length > 1 ? points : [-0.01, 0.01].map((offset) => ({ ...points[0], x: points[0].x + offset }));
  return (
    <>
      <div className="flex items-center gap-1.5">
        <span className="text-muted">Plots for</span>
        <StatePicker node={node} label="State to plot" value={id} onChange={setChosen} />
      </div>
      <section>
        <h3 className="section-title pb-1">Calibration: can the beliefs be taken at face value?</h3>
        <ExportableLineChart
          name="Calibration"
          description={`Calibration for ${name}: ${points.map(({ x, y }) => `at a belief of ${formatFixed(x, 2)} it came true in ${formatFixed(y, 2)} of cases`).join("; ")}`}
          x={createPercentAxis(`Belief in ${name}`)}
          y={createPercentAxis("How often it came true")}
          series={[createDiagonalSeries("Perfect"), { ...calibrationSeries, points: drawn }]}
          exportedSeries={[calibrationSeries]}
        />
      </section>
      <section>
        <h3 className="section-title pb-1">
          ROC{area !== undefined && `: the area under the curve is ${formatFixed(area, 3)}`}
        </h3>
        {area === undefined ? (
          <p className="text-muted">This needs some cases that are {name} and some that are not.</p>
        ) : (
          <ExportableLineChart
            name={`ROC for ${name}`}
            description={`ROC curve for ${name}, with an area of ${formatFixed(area, 3)}`}
            x={createPercentAxis("False positive rate")}
            y={createPercentAxis("True positive rate")}
            series={[createDiagonalSeries("Guessing"), { name: "Network", points: roc }]}
          />
        )}
      </section>
    </>
  );
}
