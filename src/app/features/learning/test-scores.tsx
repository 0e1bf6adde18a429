import { describeMethod, describeUnscored, formatScoreRows, formatWeight } from "../../../core/analysis/score-text.ts";
import type { TestResult } from "../../../core/learning/evaluation/test-predictions.ts";
import type { Node } from "../../../core/network/network.ts";
import { formatCountWithNoun } from "../../../core/text/list-format.ts";
import { formatPercent } from "../../../core/text/number-format.ts";
import { ScrollArea } from "../../kit/scroll-area.tsx";
import { Exportable } from "../common/exportable.tsx";
import { Verdict } from "../common/result-boxes.tsx";

export interface ResultProps {
  node: Node;
  result: TestResult;
}

export function Scores({ result }: Pick<ResultProps, "result">) {
  const { weight, errorRate, method, remarks } = result;
  const qualifier = method === "cross-validation" ? ", cross-validated" : "";
  const getRows = () => [
    ["Measure", "Network", "Base rate alone"],
    ...formatScoreRows(result).map(([name], row) => [
      name,
      ...[result, result.baseline].map((scores) => [scores.errorRate, scores.logLoss, scores.brier][row]),
    ]),
  ];
  return (
    <>
      <Verdict
        headline={`Right in ${formatPercent(1 - errorRate)} of ${formatCountWithNoun(weight, "case", "cases")}${qualifier}`}
      >
        <p data-result-note>{describeMethod(result)}</p>
        {[...remarks, ...describeUnscored(result)].map((text) => (
          <p key={text} data-result-note className="break-words text-xs">
            {text}
          </p>
        ))}
      </Verdict>
      <Exportable name="Scores" getRows={getRows}>
        <table aria-label="Scores" className="w-full text-right tabular-nums">
          <thead>
            <tr className="section-title *:font-medium">
              <th className="text-left">Lower is better</th>
              <th>Network</th>
              <th title="Always predicting how often each outcome occurs in these cases">Base rate alone</th>
            </tr>
          </thead>
          <tbody>
            {formatScoreRows(result).map(([name, score, baselineScore]) => (
              <tr key={name} className="border-line border-b">
                <th scope="row" className="py-1 text-left font-normal">
                  {name}
                </th>
                <td className="font-semibold">{score}</td>
                <td className="text-muted">{baselineScore}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Exportable>
    </>
  );
}

export function ConfusionMatrix({ node: { states }, result: { confusion } }: ResultProps) {
  const getRows = () => [
    ["Actual ↓ Predicted →", ...states.map(({ name }) => name)],
    ...states.map(({ name }, actual) => [name, ...confusion[actual]]),
  ];
  return (
    <section aria-label="Confusion matrix">
      <h3 className="section-title pb-1">Confusion matrix</h3>
      <Exportable name="Confusion matrix" getRows={getRows}>
        <ScrollArea>
          <table className="w-full border-separate border-spacing-0.5 text-right tabular-nums">
            <thead>
              <tr className="text-xs">
                <th className="whitespace-nowrap text-left font-normal text-muted">Actual ↓ Predicted →</th>
                {states.map(({ id, name }) => (
                  <th key={id} scope="col" title={name} className="max-w-24 truncate px-2 font-medium">
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {states.map(({ id, name }, actual) => (
                <tr key={id}>
                  <th scope="row" title={name} className="max-w-32 truncate text-left font-medium text-xs">
                    {name}
                  </th>
                  {confusion[actual].map((weight, predicted) => (
                    <td
                      key={states[predicted].id}
                      className={`rounded px-2 py-1 ${predicted === actual ? "bg-accent-soft font-semibold" : weight > 0 ? "bg-warning-soft" : "bg-sunken text-muted"}`}
                    >
                      {formatWeight(weight)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </ScrollArea>
      </Exportable>
    </section>
  );
}
