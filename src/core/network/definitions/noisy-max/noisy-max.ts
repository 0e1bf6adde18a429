import { checkLimit } from "../../../text/limits.ts";
import { type Cell, cellValue } from "../../cell.ts";
import {
  type ChanceNode,
  getNodeLabel,
  getStateIndex,
  type Node,
  type NoisyMax,
  type StateId,
  type Table,
} from "../../network.ts";
import { isRowComplete, roundToSignificantDigits, sumRow } from "../../row.ts";
import type { DefinedNode, Row } from "../handler.ts";

export type NoisyMaxNode = ChanceNode & { readonly definition: NoisyMax };

export function isNoisyMax(node: Node): node is NoisyMaxNode {
  return node.kind === "chance" && node.definition.type === "noisy-max";
}

/** The rows that a noisy-MAX holds: one for each state of each parent, and then the leak. */
export function getEffectRows({ definition }: DefinedNode<NoisyMax>): Row[] {
  return [...definition.effects.flat(), definition.leak];
}

/** The index in `getEffectRows` of a parent's state. `parentIndex` equal to the number of parents means the leak. */
export function getEffectRowIndex({ definition }: DefinedNode<NoisyMax>, parentIndex: number, state: number): number {
  return definition.effects.slice(0, parentIndex).reduce((row, rows) => row + rows.length, state);
}

export function mapEffectRows(definition: NoisyMax, convertRow: (row: Row, index: number) => Row): NoisyMax {
  let index = 0;
  const effects = definition.effects.map((rows) => rows.map((row) => convertRow(row, index++)));
  return { ...definition, effects, leak: convertRow(definition.leak, index) };
}

export function getExpandedTableSize({ definition, states }: DefinedNode<NoisyMax>): number {
  return definition.effects.reduce((cells, rows) => cells * rows.length, states.length);
}

/** The indices of a node's states from absent to strongest. */
export function getRankedStates(node: Node, { ranking }: NoisyMax): number[] {
  return ranking.map((id) => getStateIndex(node, id));
}

/** The row of a cause that does nothing. */
export function createNoEffectRow(node: Node, absent: StateId): Cell[] {
  return node.states.map(({ id }) => Number(id === absent));
}

/** The distribution of the stronger of two independent effects; blank if either is incomplete. */
export function computeMaxDistribution(a: Row, b: Row, ranked: readonly number[]): Cell[] {
  if (!isRowComplete(a) || !isRowComplete(b)) return a.map(() => null);
  const [sumA, sumB] = [sumRow(a), sumRow(b)];
  const row = new Array<Cell>(a.length);
  // Summed rather than taken as a difference of cumulative products, in which small probabilities would be lost.
  let [belowA, belowB] = [0, 0];
  for (const state of ranked) {
    const [p, q] = [cellValue(a[state]) / sumA, cellValue(b[state]) / sumB];
    row[state] = roundToSignificantDigits(p * (belowB + q) + belowA * q);
    [belowA, belowB] = [belowA + p, belowB + q];
  }
  return row;
}

/** One row of the full table, for a state of each parent. */
export function computeNoisyMaxRow(node: NoisyMaxNode, configuration: readonly number[]): Row {
  const { effects, leak } = node.definition;
  const ranked = getRankedStates(node, node.definition);
  return effects.reduce<Row>(
    (row, rows, parentIndex) => computeMaxDistribution(row, rows[configuration[parentIndex]], ranked),
    leak,
  );
}

/** The full table of a noisy-MAX (Díez 1993): the node takes the strongest of its parents' effects and the leak. */
export function expandNoisyMax(node: DefinedNode<NoisyMax>): Table {
  const { definition } = node;
  checkLimit("tableCells", getExpandedTableSize(node), `cells in the full table of ${getNodeLabel(node)}`);
  const ranked = getRankedStates(node, definition);
  let rows = [definition.leak];
  for (const effects of definition.effects)
    rows = rows.flatMap((row) => effects.map((effect) => computeMaxDistribution(row, effect, ranked)));
  return { type: "table", cells: rows.flat() };
}
