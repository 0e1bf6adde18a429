import type { Cell } from "../../network/cell.ts";
import type { Node, NoisyMax } from "../../network/network.ts";
import { countRows, getRowIndex } from "../../network/table-layout.ts";
import { quoteText } from "../../text/quote.ts";
import { convertZeroRowsToBlank } from "../common/incomplete-rows.ts";
import type { Warnings } from "../common/messages.ts";
import { EMPTY_NOISY_MAX, type NodeBuilder } from "../common/node-builder.ts";
import { readRowNumbers } from "../common/row-numbers.ts";
import type { Scanner } from "../common/scanner.ts";

const FUNCTION = /function\s*(?:[:=]|is\b)\s*(\w+)\s*;/iy;

interface Entry {
  readonly offset: number;
  /** A state index for each parent. Absent for the default row, and for the row of a node without parents. */
  readonly indices?: readonly number[];
  readonly numbers: readonly number[];
}

function readEntries(scanner: Scanner, node: Node): Entry[] {
  const entries: Entry[] = [];
  while (!scanner.take("}")) {
    if (scanner.take(";")) continue;
    const { offset } = scanner;
    let indices: number[] | undefined;
    if (scanner.take("(")) {
      indices = [];
      scanner.readNumbers(indices);
      if (!scanner.take(")")) throw scanner.createSyntaxError('a state index or ")"');
    } else scanner.takeKeyword("default");
    if (!scanner.take(":")) scanner.take("=");
    entries.push({
      offset,
      indices,
      numbers: readRowNumbers(scanner, [], node.states.length, "This row", node, offset),
    });
  }
  return entries;
}

function checkIndices(scanner: Scanner, { indices, offset }: Entry, node: Node, parents: readonly Node[]): void {
  if (!indices) return;
  if (indices.length !== parents.length) {
    const message = `This row of ${node.name} needs one state index for each of its parents.`;
    throw scanner.createError(offset, message, "count-mismatch", { node: node.name });
  }
  const invalid = parents.findIndex((parent, index) => !parent.states[indices[index]]);
  if (invalid >= 0)
    throw scanner.createError(
      offset,
      `${parents[invalid].name} has no state ${indices[invalid]}; indices start at 0.`,
      "unknown-state",
      { node: parents[invalid].name, state: indices[invalid] },
    );
}

/** The cells of `count` rows. `locateRow` gives the row of an entry; the default entry fills rows that have none. */
function collectCells(
  scanner: Scanner,
  entries: readonly Entry[],
  node: Node,
  count: number,
  locateRow: (entry: Entry, entryIndex: number) => number | "default",
): Cell[] {
  const rows = new Map<number | "default", readonly number[]>();
  for (const [entryIndex, entry] of entries.entries()) {
    const row = locateRow(entry, entryIndex);
    if (rows.get(row)?.some((number, state) => number !== entry.numbers[state])) {
      const message = `${node.name} has two different rows for the same parent states.`;
      throw scanner.createError(entry.offset, message, "duplicate-definition", { node: node.name });
    }
    rows.set(row, entry.numbers);
  }
  const cells: Cell[] = [];
  const defaultRow = rows.get("default") ?? node.states.map(() => 0);
  for (let row = 0; row < count; row++) cells.push(...(rows.get(row) ?? defaultRow));
  return cells;
}

function buildCells(scanner: Scanner, entries: readonly Entry[], node: Node, parents: readonly Node[]): Cell[] {
  const count = countRows(parents);
  // Some versions of GeNIe write 0 for every index, with the rows in standard order.
  const isPositional = entries.length === count && entries.every(({ indices }) => indices?.every((i) => i === 0));
  return collectCells(scanner, entries, node, count, (entry, entryIndex) => {
    if (isPositional) return entryIndex;
    checkIndices(scanner, entry, node, parents);
    return entry.indices ? getRowIndex(parents, entry.indices) : "default";
  });
}

/**
 * Under `function: max` state 0 of the node and of each parent means absent. The row of all zeros is the leak, and a
 * row with one other index is the effect of that cause alone, without the leak.
 */
function buildNoisyMax(
  scanner: Scanner,
  entries: readonly Entry[],
  node: Node,
  parents: readonly Node[],
  warnings: Warnings,
): NoisyMax {
  let count = 1;
  const rowOffsets = parents.map(({ states }) => {
    count += states.length - 1;
    return count - states.length;
  });
  const listed = collectCells(scanner, entries, node, count, (entry) => {
    checkIndices(scanner, entry, node, parents);
    if (!entry.indices) return "default";
    const [row = 0, second] = entry.indices.flatMap((state, index) => (state > 0 ? rowOffsets[index] + state : []));
    if (second === undefined) return row;
    const message = `${node.name} has "function: max", so a row can have only one index above 0.`;
    throw scanner.createError(entry.offset, message, "invalid-field", { node: node.name });
  });
  const cells = convertZeroRowsToBlank(node, listed, warnings);
  const getRow = (row: number) => cells.slice(row * node.states.length, (row + 1) * node.states.length);
  const ranking = node.states.map(({ id }) => id);
  const effects = parents.map(({ states }, index) =>
    states.map((_, state) =>
      state === 0 ? ranking.map((_, rank) => Number(rank === 0)) : getRow(rowOffsets[index] + state),
    ),
  );
  return { type: "noisy-max", ranking, effects, leak: getRow(0) };
}

/** Reads the body of a `probability` block, then links and defines `node`. */
export function readDscDefinition(
  scanner: Scanner,
  builder: NodeBuilder,
  node: Node,
  parents: readonly Node[],
  warnings: Warnings,
): void {
  const { offset } = scanner;
  scanner.expect("{");
  const functionName = scanner.takeMatch(FUNCTION)?.[1].toLowerCase();
  if (functionName && functionName !== "max") {
    const message = `${node.name} has the function ${quoteText(functionName)}; only "max" can be opened.`;
    throw scanner.createError(offset, message, "unsupported-feature", { node: node.name, functionName });
  }
  scanner.withLocation(offset, () => builder.setParents(node, parents, functionName ? EMPTY_NOISY_MAX : undefined));
  const entries = readEntries(scanner, node);
  if (functionName) builder.setDefinition(node, buildNoisyMax(scanner, entries, node, parents, warnings));
  else builder.setTable(node, convertZeroRowsToBlank(node, buildCells(scanner, entries, node, parents), warnings));
}
