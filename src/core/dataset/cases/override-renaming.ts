import { findNode, type Network, type Node } from "../../network/network.ts";
import { createHeadingMatcher, createStateNameFinder } from "../sheet-names.ts";
import type { CaseSheet } from "./cases.ts";
import {
  assignRoles,
  type ColumnOverride,
  getRoleNode,
  type MatchOverrides,
  type ValueMapping,
} from "./column-matching.ts";

/** A column's overrides, with every name that its node and states have had, newest first. */
interface NamedMatch {
  readonly override: ColumnOverride;
  readonly nodeNames: readonly string[];
  readonly stateNames: ReadonlyMap<string, readonly string[]>;
}

/** Keyed by column index. */
export type NamedMatches = ReadonlyMap<number, NamedMatch>;

function isRenamed(before: Node | undefined, after: Node): boolean {
  if (!before || before === after) return false;
  const haveStateNamesChanged = before.states.some(({ name }, index) => name !== after.states[index]?.name);
  return before.name !== after.name || before.title !== after.title || haveStateNamesChanged;
}

/** Turns the automatic matches that a rename would break into overrides. Returns undefined if nothing was renamed. */
export function pinRenamedMatches(
  before: Network,
  after: Network,
  sheet: CaseSheet,
  overrides: MatchOverrides,
): MatchOverrides | undefined {
  const renamed = new Set(after.nodes.filter((node) => isRenamed(findNode(before, node.id), node)).map(({ id }) => id));
  if (renamed.size === 0) return undefined;
  const newRoles = assignRoles(after, sheet, overrides);
  const columns = new Map(overrides.columns);
  for (const [column, role] of assignRoles(before, sheet, overrides).entries()) {
    const id = getRoleNode(role) ?? "";
    const [oldNode, newNode] = [findNode(before, id), findNode(after, id)];
    // A node that was renamed after another column takes that column.
    const newColumn = newRoles.findIndex((each) => getRoleNode(each) === id);
    if (!oldNode || !newNode || !renamed.has(id) || (newColumn >= 0 && newColumn !== column)) continue;
    const [findOld, findNew] = [createStateNameFinder(oldNode), createStateNameFinder(newNode)];
    const values = new Map(columns.get(column)?.values);
    for (const text of sheet.columns[column].values) {
      const state = oldNode.states[findOld(text)];
      const successor = state && newNode.states.find((each) => each.id === state.id);
      // A state with other bounds is no longer what the text names.
      const hasSameBounds = String(successor?.range) === String(state?.range);
      if (successor && hasSameBounds && !values.has(text) && findNew(text) < 0) values.set(text, { state: state.id });
    }
    columns.set(column, { ...columns.get(column), role, values });
  }
  return { ...overrides, columns };
}

/** Adds the names that `overrides` refer to in `network`. Matches of nodes that `network` lacks are kept for later. */
export function recordNames(
  recorded: NamedMatches | undefined,
  network: Network,
  overrides: MatchOverrides,
  sheet: CaseSheet,
): NamedMatches {
  const named = new Map(recorded);
  const roles = assignRoles(network, sheet, overrides);
  const prependName = (name: string, names: readonly string[] = []) => [...new Set([name, ...names])];
  for (const [column, override] of overrides.columns ?? []) {
    const node = findNode(network, getRoleNode(roles[column]) ?? "");
    if (!node && typeof override.role === "object") continue;
    const previous = named.get(column);
    const stateNames = new Map<string, readonly string[]>();
    const values = new Map([...(previous?.override.values ?? []), ...(override.values ?? [])]);
    for (const text of values.keys()) {
      const mapping = override.values?.get(text);
      const state = typeof mapping === "object" ? node?.states.find(({ id }) => id === mapping.state) : undefined;
      const names = previous?.stateNames.get(text) ?? [];
      stateNames.set(text, state ? prependName(state.name, names) : names);
    }
    const nodeNames = node ? prependName(node.name, previous?.nodeNames) : [];
    named.set(column, { override: { ...override, values }, nodeNames, stateNames });
  }
  return named;
}

/** Returns the overrides for the nodes and states of `network` that have the recorded names. */
export function resolveNames(named: NamedMatches, network: Network, { unmatched }: MatchOverrides): MatchOverrides {
  const nodes = network.nodes.filter(({ states }) => states.length > 0);
  const matchHeading = createHeadingMatcher(nodes);
  const columns = new Map<number, ColumnOverride>();
  for (const [column, { override, nodeNames, stateNames }] of named) {
    const node = nodes[nodeNames.map(matchHeading).find((match) => match && !match.unit)?.index ?? -1];
    if (nodeNames.length === 0) columns.set(column, override);
    if (!node) continue;
    const findState = createStateNameFinder(node);
    const values = new Map<string, ValueMapping>();
    for (const [text, mapping] of override.values ?? []) {
      const state = stateNames
        .get(text)
        ?.map((name) => node.states[findState(name)])
        .find(Boolean);
      if (typeof mapping === "string") values.set(text, mapping);
      else if (state) values.set(text, { state: state.id });
    }
    columns.set(column, { ...override, role: { node: node.id }, values });
  }
  return { unmatched, columns };
}
