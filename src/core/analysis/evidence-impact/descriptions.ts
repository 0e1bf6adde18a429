import { describeFinding } from "../../evidence/findings.ts";
import type { Finding } from "../../network/finding.ts";
import { getNode, getStateIndex, type Network } from "../../network/network.ts";
import { formatList } from "../../text/list-format.ts";
import { formatPercent } from "../../text/number-format.ts";
import { describeJunction, getLabelById } from "../independence/descriptions.ts";
import { getChangeDirection, getDistinguishingPrecision } from "./belief-change.ts";
import type { EvidenceImpact, FindingImpact, NodeState, NoEffectReason } from "./evidence-impact.ts";
import type { ExplainingAway } from "./explaining-away.ts";

export function describeNodeState(network: Network, { node, state }: NodeState): string {
  const owner = getNode(network, node);
  return `${getLabelById(network, node)} = ${owner.states[getStateIndex(owner, state)].name}`;
}

function formatTransition(from: number, to: number, digits: number): string {
  const [before, after] = [from, to].map((p) => formatPercent(p, getDistinguishingPrecision(from, to, digits)));
  return before === after ? `very slightly, within ${after}` : `from ${before} to ${after}`;
}

const CHANGE_VERBS = {
  base: { up: "raise", down: "lower" },
  present: { up: "raises", down: "lowers" },
  past: { up: "raised", down: "lowered" },
};

/** Such as "raises it from 5.5% to 48.9%". */
function describeChange(from: number, to: number, digits: number, form: keyof typeof CHANGE_VERBS = "present"): string {
  return `${CHANGE_VERBS[form][to > from ? "up" : "down"]} it ${formatTransition(from, to, digits)}`;
}

/** Whether a finding has no effect given the others, but changes the target probability alone. */
export function isRedundant({ prior }: EvidenceImpact, { noEffectReason, alone }: FindingImpact): boolean {
  return (
    noEffectReason !== undefined && prior !== undefined && alone !== undefined && getChangeDirection(prior, alone) !== 0
  );
}

const formatFindings = (network: Network, findings: readonly Finding[]) =>
  formatList(
    findings.map((finding) => describeFinding(network, finding)),
    3,
  );

function describeNoEffectReason(
  network: Network,
  impact: EvidenceImpact,
  { finding, noEffectReason, paths }: FindingImpact,
): string {
  const [source, target] = [getLabelById(network, finding.node), getLabelById(network, impact.target.node)];
  const block = paths[0]?.junctions.find((junction) => !junction.isOpen);
  const unaffected = "a path is open, but with these probabilities and findings it carries nothing new";
  const reasons: Record<NoEffectReason, string> = {
    blocked: block ? `every path is blocked. On the shortest, ${describeJunction(network, block)}` : unaffected,
    settled: `${target} is decided by its own finding`,
    repeated: `another finding already settles ${source}`,
    unlinked: `no path joins ${source} to ${target}`,
    "cut-off": `an intervention has cut every path from ${source} to ${target}`,
    upstream: `forcing ${source} says nothing about its causes, and no other path is open`,
    numbers: unaffected,
  };
  return reasons[noEffectReason ?? "numbers"];
}

function describeExplainingAway(
  network: Network,
  impact: EvidenceImpact,
  effect: FindingImpact,
  away: ExplainingAway,
  digits: number,
) {
  const { withNeither, withFindingOnly, expected, collider, state } = away;
  const without = effect.without ?? withNeither;
  const explained = formatFindings(network, away.explained);
  const sentences = [
    `${explained} had ${describeChange(withNeither, without, digits, "past")}.`,
    `${describeFinding(network, effect.finding)} offers another explanation, and so ${describeChange(without, impact.posterior, digits)}: this is explaining away.`,
    `With that evidence left aside, it raises ${describeNodeState(network, { node: collider, state })} ${formatTransition(...expected, digits)}.`,
  ];
  if (getChangeDirection(withNeither, withFindingOnly) === 0) return sentences;
  return [
    ...sentences,
    `Even with nothing to explain, it would move this bar ${formatTransition(withNeither, withFindingOnly, digits)} by another path.`,
  ];
}

/** Sentences that describe `effect`. All numbers come from `impact`. */
export function describeEffect(network: Network, impact: EvidenceImpact, effect: FindingImpact, digits = 1): string[] {
  const { prior, posterior, effects } = impact;
  const { finding, without, alone, explainsAway } = effect;
  if (explainsAway) return describeExplainingAway(network, impact, effect, explainsAway, digits);
  const name = describeFinding(network, finding);
  const hasOthers = effects.length > 1;
  const given = hasOthers ? "Given the other findings, " : "";
  const isKnownAlone = hasOthers && prior !== undefined && alone !== undefined;
  const movesAlone = isKnownAlone && getChangeDirection(prior, alone) !== 0;
  const byItself = movesAlone ? [`Alone it would ${describeChange(prior, alone, digits, "base")}.`] : [];

  if (effect.noEffectReason) {
    const verdict = movesAlone ? "adds nothing to the other findings" : "has no effect";
    return [`${name} ${verdict}: ${describeNoEffectReason(network, impact, effect)}.`, ...byItself];
  }
  if (without === undefined) return [`Without ${name} there is no answer to compare with.`, ...byItself];
  if (isKnownAlone && !movesAlone) byItself.push(`Alone it would leave it at ${formatPercent(prior, digits)}.`);
  const cause = effect.changesPolicy ? ", because the best policy changes with it" : "";
  return [`${given}${name} ${describeChange(without, posterior, digits)}${cause}.`, ...byItself];
}

/** An effect smaller than this fraction of another is negligible in comparison. */
const MIN_RELATIVE_EFFECT = 0.1;

const getEffectSize = ({ posterior }: EvidenceImpact, { without = posterior }: FindingImpact) =>
  Math.abs(posterior - without);

/** The largest effect, unless one of the next two is a non-negligible case of explaining away. */
export function selectLeadingEffect(impact: EvidenceImpact): FindingImpact | undefined {
  const top = impact.effects.slice(0, 3);
  return (
    top.find(
      (effect) =>
        effect.explainsAway && getEffectSize(impact, effect) >= MIN_RELATIVE_EFFECT * getEffectSize(impact, top[0]),
    ) ?? top[0]
  );
}

/** Sentences that describe the total change of the target probability and its main cause. */
export function summariseEvidenceImpact(network: Network, impact: EvidenceImpact, digits = 1): string[] {
  const { prior, posterior, effects } = impact;
  const label = describeNodeState(network, impact.target);
  const current = formatPercent(posterior, digits);
  if (effects.length === 0) return [`${label} is at ${current}, and there are no findings to move it.`];
  if (prior === undefined)
    return [`${label} is at ${current}. Where it began depends on probabilities that are not filled in.`];
  const active = effects.filter(({ noEffectReason, without }) => !noEffectReason && without !== undefined);
  if (getChangeDirection(prior, posterior) === 0) {
    return [
      `${label} is at ${current}, as it is with no findings.`,
      ...(active.length > 1 ? ["Their effects cancel out."] : []),
    ];
  }
  const moved = `${label} ${posterior > prior ? "rose" : "fell"} ${formatTransition(prior, posterior, digits)}.`;
  if (effects.length === 1) return effects[0].changesPolicy ? [moved, "The best policy changed."] : [moved];
  const lead = selectLeadingEffect(impact);
  if (lead && !lead.noEffectReason && lead.without !== undefined) {
    const name = describeFinding(network, lead.finding);
    if (lead.explainsAway) {
      const explained = formatFindings(network, lead.explainsAway.explained);
      return [moved, `${name} explains away ${explained}, which ${describeChange(lead.without, posterior, digits)}.`];
    }
    const strongest = `${name} makes the most difference`;
    if (getEffectSize(impact, lead) >= MIN_RELATIVE_EFFECT * Math.abs(posterior - prior))
      return [moved, `Of the findings, ${strongest}.`];
    const still = formatPercent(lead.without, getDistinguishingPrecision(lead.without, posterior, digits));
    return [moved, `No one finding accounts for that: ${strongest}, yet without it the bar would be at ${still}.`];
  }
  if (effects.some((effect) => !effect.noEffectReason)) return [moved];
  const redundant = effects.filter((effect) => isRedundant(impact, effect)).map((effect) => effect.finding);
  const each = redundant.length > 1 ? `: ${formatFindings(network, redundant)} would each move it alone` : "";
  return [moved, `No one finding is needed for that${each}.`];
}
