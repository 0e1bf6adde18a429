import { useMemo } from "react";
import { formatNodeNames } from "../../../core/analysis/decisions/descriptions.ts";
import type { InformationValue } from "../../../core/analysis/decisions/information-value.ts";
import type { Network, NodeId } from "../../../core/network/network.ts";
import type { Highlights } from "../../../core/query/derivation/highlights.ts";
import { formatUtility } from "../../../core/text/utility-format.ts";
import { useHighlights } from "../../document/use-highlights.ts";
import { Exportable } from "../common/exportable.tsx";
import { NoResult } from "../common/unsolved.tsx";
import { useMemoisedJob } from "../common/use-memoised-job.ts";
import { useShownCount } from "../common/use-shown-count.tsx";

interface InformationProps {
  network: Network;
  unit: string | undefined;
  before: NodeId;
}

function Ranking({ network, unit, before, values }: InformationProps & { values: readonly InformationValue[] }) {
  const [shown, more] = useShownCount(12);
  const maxValue = values.at(0)?.value || 1;
  useHighlights(
    useMemo((): Highlights => {
      const shaded = values.flatMap(({ node, value }) =>
        value
          ? [{ node, role: "shaded", strength: value / maxValue, label: `+${formatUtility(value, unit)}` } as const]
          : [],
      );
      return { nodes: [{ node: before, role: "focus" }, ...shaded] };
    }, [values, maxValue, before, unit]),
  );
  if (values.length === 0) return <p className="text-muted">There is no Nature node to find out about.</p>;
  const getRows = () => [
    ["Node", `Value before ${formatNodeNames(network, [before])}${unit ? ` (${unit})` : ""}`, "Remark"],
    ...values.map(({ node, value, reason }) => [formatNodeNames(network, [node]), value, reason]),
  ];
  return (
    <>
      <Exportable name="Values of information" getRows={getRows} isChart>
        <ol aria-label="Values of information" className="space-y-2.5">
          {values.slice(0, shown).map(({ node, value, reason }) => (
            <li key={node}>
              <p className="flex justify-between gap-2 font-medium">
                {formatNodeNames(network, [node])}{" "}
                {value !== null && <span className="shrink-0 tabular-nums">{formatUtility(value, unit)}</span>}
              </p>
              {value === null ? (
                <p className="text-muted text-xs">{reason}.</p>
              ) : (
                <div className="mt-1 h-1.5 rounded-full bg-sunken">
                  <div className="h-full rounded-full bg-bar" style={{ width: `${(100 * value) / maxValue}%` }} />
                </div>
              )}
            </li>
          ))}
        </ol>
      </Exportable>
      {values.length > shown && more}
    </>
  );
}

export function InformationView(props: InformationProps) {
  const { network, before } = props;
  const job = useMemoisedJob("decisions/rankInformation", [network, before], "Valuing information");
  return (
    <>
      <p>
        How much the expected utility would rise if a node's true state were seen before deciding on{" "}
        {formatNodeNames(network, [before])}. No test of that node can be worth more.
      </p>
      {Array.isArray(job.value) ? (
        <Ranking {...props} values={job.value} />
      ) : (
        <NoResult job={job} network={network} working={job.value} />
      )}
    </>
  );
}
