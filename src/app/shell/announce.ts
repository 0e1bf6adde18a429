import { getNode, getNodeLabel } from "../../core/network/network.ts";
import { getUtilityUnit } from "../../core/query/results/utility-comparison.ts";
import { formatPercents } from "../../core/text/number-format.ts";
import { formatUtility } from "../../core/text/utility-format.ts";
import type { Results } from "../document/results.ts";

const MAX_ANNOUNCED_NODES = 3;

/** What an Update changed, in words for a screen reader: the beliefs that moved most. Refusals have their own alert. */
export function describeUpdate({ asked, outcome, bars }: Results, digits: number): string {
  if (!asked || outcome?.status !== "answered" || asked.nodes.length === 0) return "";
  const observedIds = new Set(asked.findings.flatMap((finding) => ("state" in finding ? finding.node : [])));
  const changes = [...bars].flatMap(([id, { beliefs, before }]) => {
    if (!beliefs || !before || observedIds.has(id)) return [];
    const increases = Array.from(beliefs, (belief, state) => belief - before[state]);
    const maxIncrease = Math.max(...increases);
    return maxIncrease > 0.5 * 10 ** -(digits + 2)
      ? [{ id, beliefs, before, maxIncrease, state: increases.indexOf(maxIncrease) }]
      : [];
  });
  const announced = changes
    .sort((a, b) => b.maxIncrease - a.maxIncrease)
    .slice(0, MAX_ANNOUNCED_NODES)
    .map(({ id, beliefs, before, state }) => {
      const node = getNode(asked, id);
      const [from, to] = [before, beliefs].map((values) => formatPercents(values, digits)[state]);
      return `${getNodeLabel(node)}, ${node.states[state].name}, rose from ${from} to ${to}.`;
    });
  const total = outcome.decisionValues?.expectedUtility;
  return [
    "Updated.",
    ...announced,
    changes.length > announced.length && `Other nodes that changed: ${changes.length - announced.length}.`,
    outcome.needs.size > 0 && `Nodes that need probabilities: ${outcome.needs.size}.`,
    typeof total === "number" && `Expected utility ${formatUtility(total, getUtilityUnit(asked))}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
