import type { NetworkDocument } from "../../document/document.ts";
import type { Finding } from "../../network/finding.ts";
import { getUniqueName } from "../../network/names.ts";
import type { Node, State } from "../../network/network.ts";
import type { Warnings } from "./messages.ts";

/** The finding for an observation in a file, or a warning if it names no state. */
export function readObservation(
  node: Node | undefined,
  state: State | undefined,
  sourceText: string,
  warnings: Warnings,
): Finding[] {
  if (node && state) return [{ node: node.id, kind: "observed", state: state.id }];
  warnings.add("Observations that name no state are left out", sourceText);
  return [];
}

/** The finding for the property "observed STATE", in which JavaBayes saves evidence. */
export function readNamedObservation(node: Node, stateName: string, warnings: Warnings): Finding[] {
  const state = node.states.find(({ name }) => name === stateName);
  if (state) warnings.add("The file's observations are entered as findings", `${node.name} = ${stateName}`);
  return readObservation(node, state, `${node.name} = ${stateName}`, warnings);
}

/** A file's stored cases, under distinct names. */
export function toScenarios(
  cases: readonly { name?: string; findings: Finding[] }[],
): Pick<NetworkDocument, "scenarios"> {
  const usedNames = new Set<string>();
  const scenarios = cases.map(({ name, findings }, index) => {
    const trimmedName = name?.trim();
    const uniqueName =
      trimmedName && !usedNames.has(trimmedName)
        ? trimmedName
        : getUniqueName(`${trimmedName || "Case"} ${index + 1}`, usedNames);
    usedNames.add(uniqueName);
    return { id: `scenario${index}`, name: uniqueName, findings };
  });
  return scenarios.length > 0 ? { scenarios } : {};
}
