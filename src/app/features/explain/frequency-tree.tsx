import { type Branch, type Count, formatFrequency, sumCounts } from "../../../core/analysis/frequencies/counts.ts";
import { getNodeLabel, type Node } from "../../../core/network/network.ts";
import { Exportable } from "../common/exportable.tsx";
import "./frequency-tree.css";
import { Icon, type IconKind } from "./icon-array.tsx";

function CountBox({ count, name, kind }: { count: Count; name: string; kind?: IconKind }) {
  return (
    <div className="frequency-box" data-kind={kind}>
      <span className="flex items-center gap-1.5 whitespace-nowrap font-semibold tabular-nums">
        {kind && <Icon kind={kind} />}
        {formatFrequency(count)}
      </span>{" "}
      <span className="min-w-0 text-xs">{name}</span>
    </div>
  );
}

interface FrequencyTreeProps {
  branches: readonly Branch[];
  cause: Node;
  finding: Node;
  /** Index of the queried state of `cause`. */
  state: number;
  /** Labels for the cases with and without the finding. */
  outcomes: readonly [string, string];
}

export function FrequencyTree({ branches, cause, finding, state, outcomes }: FrequencyTreeProps) {
  const totalCount = sumCounts(branches.flatMap((branch) => [branch.withFinding, branch.withoutFinding]));
  const getBranchName = (states: readonly number[]) =>
    states.length > 1 ? `${states.length} other states` : cause.states[states[0]].name;
  const getRows = () => [
    [getNodeLabel(cause), getNodeLabel(finding), "Cases", "Probability"],
    ...branches.flatMap(({ states, withFinding, withoutFinding }) =>
      [withFinding, withoutFinding].map(({ cases, probability }, index) => [
        getBranchName(states),
        outcomes[index],
        cases,
        probability,
      ]),
    ),
  ];
  return (
    <Exportable name="Frequency tree" getRows={getRows} isChart>
      <figure aria-label="Frequency tree" className="frequency-tree">
        <CountBox count={totalCount} name="cases" />
        <ul>
          {branches.map(({ states, withFinding, withoutFinding }, index) => (
            <li key={states[0]}>
              {index === 0 && (
                <span className="frequency-heading section-title">
                  <span>{getNodeLabel(cause)}</span> <span>{getNodeLabel(finding)}</span>
                </span>
              )}
              <CountBox count={sumCounts([withFinding, withoutFinding])} name={getBranchName(states)} />
              <ul>
                <li>
                  <CountBox
                    count={withFinding}
                    name={outcomes[0]}
                    kind={states[0] === state ? "both" : "findingOnly"}
                  />
                </li>
                <li>
                  <CountBox
                    count={withoutFinding}
                    name={outcomes[1]}
                    kind={states[0] === state ? "causeOnly" : "neither"}
                  />
                </li>
              </ul>
            </li>
          ))}
        </ul>
      </figure>
    </Exportable>
  );
}
