import { LineChart, type LineChartProps, type Series } from "../../kit/line-chart.tsx";
import { Exportable } from "./exportable.tsx";

interface ExportableLineChartProps extends LineChartProps {
  name: string;
  notes?: readonly string[];
  /** The data to export, if `series` has points that exist only for drawing. */
  exportedSeries?: readonly Series[];
}

export function ExportableLineChart({ name, notes, exportedSeries, ...chart }: ExportableLineChartProps) {
  const series = exportedSeries ?? chart.series;
  const bandName = series.find((each) => each.bandName)?.bandName;
  const getRows = () => [
    ["Series", chart.x.label, chart.y.label, ...(bandName ? [`${bandName}, low`, `${bandName}, high`] : [])],
    ...series.flatMap((each) => each.points.map(({ x, y, band = [] }) => [each.name, x, y, ...band])),
  ];
  return (
    <Exportable name={name} notes={notes} getRows={getRows} isChart>
      <LineChart {...chart} />
    </Exportable>
  );
}
