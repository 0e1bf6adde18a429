import { roundToDecimals } from "../../../text/number-format.ts";
import { type Cell, cellValue } from "../../cell.ts";
import type { ChanceNode, Node } from "../../network.ts";
import { fillRemainderCell, isRowComplete, sumRow } from "../../row.ts";
import { getNormalisedCpt, getTable } from "../../table.ts";
import { countRows, createBlankRow, getRowConfiguration, getRowIndex, getTableRow } from "../../table-layout.ts";
import { guessAbsentState } from "./edits.ts";
import { createNoEffectRow, expandNoisyMax, type NoisyMaxNode } from "./noisy-max.ts";

/** Differences up to this are floating-point error. */
export const EXACT_FIT_TOLERANCE = 1e-9;
/** Every ranking is tried if the search visits at most this many cells. */
const MAX_SEARCH_CELLS = 200_000;

export interface NoisyMaxFit {
  readonly node: NoisyMaxNode;
  /** The maximum change of a probability in a complete row. Infinite if a row loses its numbers. */
  readonly change: number;
}

/** The effect that turns the leak's row into `row`: cumulative probabilities multiply, so it has their quotients. */
function computeEffect(row: readonly Cell[], leak: readonly Cell[], ranked: readonly number[]): Cell[] {
  const effect = createBlankRow(row.length);
  if (!isRowComplete(row) || !isRowComplete(leak)) return effect;
  let [rowCumulative, leakCumulative, previousCumulative] = [0, 0, 0];
  for (const [rank, state] of ranked.entries()) {
    rowCumulative += cellValue(row[state]) / sumRow(row);
    leakCumulative += cellValue(leak[state]) / sumRow(leak);
    const cumulative = Math.max(
      previousCumulative,
      Math.min(1, leakCumulative > 0 ? rowCumulative / leakCumulative : 0),
    );
    if (rank > 0) effect[state] = roundToDecimals(cumulative - previousCumulative, 14);
    previousCumulative = cumulative;
  }
  return fillRemainderCell(effect);
}

/** The parents' states that do nothing: those of the row in which the node is likeliest to be absent. */
function findInactiveStates(node: ChanceNode, parents: readonly Node[], absent: number): number[] {
  const { values, incompleteRows } = getNormalisedCpt(node);
  const getAbsentProbability = (row: number) => values[row * node.states.length + absent];
  let best = getRowIndex(parents, parents.map(guessAbsentState));
  const rows = incompleteRows.length > 0 ? 0 : countRows(parents);
  for (let row = 0; row < rows; row++)
    if (getAbsentProbability(row) > getAbsentProbability(best) + EXACT_FIT_TOLERANCE) best = row;
  return getRowConfiguration(parents, best);
}

function computeMaxChange(node: ChanceNode, fitted: NoisyMaxNode): number {
  const [before, after] = [getTable(node), expandNoisyMax(fitted)];
  const width = node.states.length;
  let maxChange = 0;
  for (let row = 0; row * width < before.cells.length; row++) {
    const [old, now] = [getTableRow(before, width, row), getTableRow(after, width, row)];
    if (old.every((cell) => cell === null)) continue;
    if (!isRowComplete(old) || !isRowComplete(now)) return Infinity;
    const sum = sumRow(old);
    for (let i = 0; i < width; i++)
      maxChange = Math.max(maxChange, Math.abs(cellValue(old[i]) / sum - cellValue(now[i])));
  }
  return maxChange;
}

function fitWithRanking(node: ChanceNode, parents: readonly Node[], ranked: readonly number[]): NoisyMaxFit {
  const ranking = ranked.map((state) => node.states[state].id);
  const inactiveStates = findInactiveStates(node, parents, ranked[0]);
  const getRow = (states: readonly number[]) =>
    getTableRow(getTable(node), ranked.length, getRowIndex(parents, states));
  const leak = getRow(inactiveStates);
  const effects = parents.map(({ states }, parentIndex) =>
    states.map((_, state) =>
      state === inactiveStates[parentIndex]
        ? createNoEffectRow(node, ranking[0])
        : computeEffect(getRow(inactiveStates.with(parentIndex, state)), leak, ranked),
    ),
  );
  const fitted: NoisyMaxNode = { ...node, definition: { type: "noisy-max", ranking, effects, leak } };
  return { node: fitted, change: computeMaxChange(node, fitted) };
}

function listPermutations(items: readonly number[]): number[][] {
  if (items.length < 2) return [[...items]];
  return items.flatMap((first, i) => listPermutations(items.toSpliced(i, 1)).map((rest) => [first, ...rest]));
}

/**
 * The noisy-MAX that keeps a table's rows with no cause and with one. Its ranking is guessed from the states' names,
 * unless another gives the whole table exactly.
 */
export function fitNoisyMax(node: ChanceNode, parents: readonly Node[]): NoisyMaxFit {
  const absent = guessAbsentState(node);
  const others = [...node.states.keys()].filter((state) => state !== absent);
  const guessedRanking = [absent, ...(absent === others.length ? others.toReversed() : others)];
  const first = fitWithRanking(node, parents, guessedRanking);
  if (first.change <= EXACT_FIT_TOLERANCE) return first;
  const isExhaustive = guessedRanking.length <= 4 && 24 * getTable(node).cells.length <= MAX_SEARCH_CELLS;
  for (const ranked of isExhaustive ? listPermutations(guessedRanking).slice(1) : [guessedRanking.toReversed()]) {
    const fit = fitWithRanking(node, parents, ranked);
    if (fit.change <= EXACT_FIT_TOLERANCE) return fit;
  }
  return first;
}
