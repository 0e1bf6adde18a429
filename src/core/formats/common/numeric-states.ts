import type { Node, State } from "../../network/network.ts";
import { InputError } from "../../text/input-error.ts";
import { formatCountWithNoun } from "../../text/list-format.ts";
import type { Warnings } from "./messages.ts";

type StateNumbers = Pick<State, "value" | "range">;

/** The value or range of each state, from one value per state or from ascending or descending interval bounds. */
export function convertLevelsToStates(node: string, levels: readonly number[], areBounds: boolean): StateNumbers[] {
  if (levels.some(Number.isNaN))
    throw new InputError(`The states of ${node} have a value or bound that is not a number.`, "invalid-number", {
      node,
    });
  if (!areBounds) return levels.map((value) => (Number.isFinite(value) ? { value } : {}));
  const isAscending = levels[0] <= levels[levels.length - 1];
  return levels.slice(1).map((next, index) => {
    const [low, high] = isAscending ? [levels[index], next] : [next, levels[index]];
    if (low > high || low === Infinity || high === -Infinity)
      throw new InputError(`The bounds of the states of ${node} are not in order.`, "invalid-range", { node });
    return { range: [low, high] };
  });
}

function formatStateName({ value, range }: StateNumbers): string {
  if (!range) return String(value ?? "");
  const [low, high] = range;
  if (low === high) return String(low);
  if (low === -Infinity) return high === Infinity ? "any" : `< ${high}`;
  return high === Infinity ? `>= ${low}` : `${low} to ${high}`;
}

/** States with distinct names. One that has no name is named by its numbers, or else by its index. */
export function createNamedStates(
  node: string,
  names: readonly string[],
  numbers: readonly StateNumbers[],
  warnings: Warnings,
): Omit<State, "id">[] {
  if (numbers.length > 0 && numbers.length !== names.length) {
    const message = `${node} has ${formatCountWithNoun(names.length, "state", "states")}, but values or intervals for ${numbers.length}.`;
    throw new InputError(message, "count-mismatch", { node, actual: numbers.length, expected: names.length });
  }
  const requestedNames = names.map(
    (name, index) => name.trim() || formatStateName(numbers[index] ?? {}) || `state${index}`,
  );
  const reservedNames = new Set(requestedNames);
  const usedNames = new Set<string>();
  return requestedNames.map((requestedName, index) => {
    let name = requestedName;
    if (usedNames.has(requestedName)) {
      while (reservedNames.has(name)) name += ` (${index + 1})`;
      reservedNames.add(name);
      warnings.add("States that share a name are numbered", `${node} (${name})`);
    }
    usedNames.add(requestedName);
    return { name, ...numbers[index] };
  });
}

export interface Levels {
  readonly numbers: readonly number[];
  readonly areBounds: boolean;
}

function getContiguousBounds({ states }: Node, [from, to]: readonly number[]): number[] | undefined {
  const numbers = [states[0]?.range?.[from] ?? Number.NaN, ...states.map(({ range }) => range?.[to] ?? Number.NaN)];
  return states.length > 0 && states.every(({ range }, index) => range?.[from] === numbers[index])
    ? numbers
    : undefined;
}

/** For formats that hold either contiguous intervals or a value for every state. Other numbers are reported as lost. */
export function getLevels(node: Node, allowDescending: boolean, warnings: Warnings): Levels | undefined {
  const contiguousBounds =
    getContiguousBounds(node, [0, 1]) ?? (allowDescending ? getContiguousBounds(node, [1, 0]) : undefined);
  const values = node.states.flatMap(({ value }) => value ?? []);
  const hasValues = !contiguousBounds && values.length > 0 && values.length === node.states.length;
  if (!contiguousBounds && node.states.some(({ range }) => range))
    warnings.add("Ranges are left out where they do not follow on from each other", node.name);
  if (!hasValues && values.length > 0)
    warnings.add("State values are left out where there are also ranges, or some states have none", node.name);
  if (contiguousBounds) return { numbers: contiguousBounds, areBounds: true };
  return hasValues ? { numbers: values, areBounds: false } : undefined;
}
