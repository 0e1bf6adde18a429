import { InputError } from "../../text/input-error.ts";
import { getLocalDecimalMark, parseNumber } from "../../text/number-parser.ts";
import { isTabular } from "../definitions/handlers.ts";
import { getNodeLabel, type Network, type Node, replaceNodes } from "../network.ts";
import { getTable } from "../table.ts";

export const MAX_EXPERIENCE = 1e15;

/** A typed experience or prior weight; null for empty `text`. */
export function parseCaseCount(text: string): number | null {
  if (text.trim() === "") return null;
  const caseCount = parseNumber(text, { decimalMark: getLocalDecimalMark() });
  if (caseCount >= 0 && caseCount <= MAX_EXPERIENCE) return caseCount;
  throw new InputError(`A number of cases must be from 0 to 1e15; got ${caseCount}.`, "invalid-argument", {
    caseCount,
  });
}

/** Sets the equivalent sample size of each of `rows`; null removes it. Returns `network` if nothing changes. */
export function setExperience<T extends Network>(
  network: T,
  node: Node,
  rows: readonly number[],
  caseCount: number | null,
): T {
  if (node.kind !== "chance" || !isTabular(node))
    throw new InputError(
      `${getNodeLabel(node)} has no table of probabilities, so it cannot have experience.`,
      "wrong-node-kind",
      { node: node.name },
    );
  const { experience: previous, ...table } = getTable(node);
  if (rows.every((row) => (previous?.[row] ?? null) === caseCount)) return network;
  const experience = previous?.slice() ?? new Array<number | null>(table.cells.length / node.states.length).fill(null);
  for (const row of rows) experience[row] = caseCount;
  const definition = experience.some((each) => each !== null) ? { ...table, experience } : table;
  return replaceNodes(network, [{ ...node, definition }]);
}
