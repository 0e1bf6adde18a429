import { type Cell, cellValue } from "../../cell.ts";
import { normaliseName } from "../../names.ts";
import { getStateIndex, type Node, type NoisyMax, type StateId } from "../../network.ts";
import { fillRemainderCell } from "../../row.ts";
import { createNoEffectRow, type NoisyMaxNode } from "./noisy-max.ts";

type Row = readonly Cell[];

const ABSENT = /^(false|f|no|n|none|not\b.*|no .*|absent|off|negative|normal|healthy|clean|ok|never|nil|zero|0)$/;

/** The state that most likely means "nothing there": by its name, or else the second of two and the first of more. */
export function guessAbsentState({ states }: Node): number {
  const named = states.findIndex(({ name }) => ABSENT.test(normaliseName(name)));
  return named >= 0 ? named : Number(states.length === 2);
}

/** Whether a row is that of a state with no effect. A strength typed as 0 is not, since its row has a remainder. */
function hasNoEffect(node: NoisyMaxNode, row: Row): boolean {
  return node.states.every(({ id }, state) => row[state] === Number(id === node.definition.ranking[0]));
}

/** The state in which a parent does nothing, and so needs no strength; -1 if it has none. */
export function getInactiveState(node: NoisyMaxNode, parent: Node): number {
  const rows = node.definition.effects[node.parents.indexOf(parent.id)];
  const guessedState = guessAbsentState(parent);
  return hasNoEffect(node, rows[guessedState]) ? guessedState : rows.findIndex((row) => hasNoEffect(node, row));
}

/** A row with one strength changed. The absent state gets the remainder. */
export function setRowStrength(node: NoisyMaxNode, row: Row, state: number, cell: Cell): Cell[] {
  return fillRemainderCell(row.with(state, cell).with(getStateIndex(node, node.definition.ranking[0]), null));
}

/** Changes the effect of one state of the parent at `parentIndex`, or the leak if that is the parent count. */
export function updateEffect(
  node: NoisyMaxNode,
  parentIndex: number,
  state: number,
  change: (row: Row) => Row,
): NoisyMaxNode {
  const { effects, leak } = node.definition;
  const changed: Partial<NoisyMax> = effects[parentIndex]
    ? { effects: effects.with(parentIndex, effects[parentIndex].with(state, change(effects[parentIndex][state]))) }
    : { leak: change(leak) };
  return { ...node, definition: { ...node.definition, ...changed } };
}

/** Makes another state of a parent the one with no effect, or none for -1. The previous one gets its strengths. */
export function setInactiveState(node: NoisyMaxNode, parent: Node, state: number): NoisyMaxNode {
  const parentIndex = node.parents.indexOf(parent.id);
  const noEffectRow = createNoEffectRow(node, node.definition.ranking[0]);
  const old = getInactiveState(node, parent);
  const rows = node.definition.effects[parentIndex];
  const toEditableRow = (row: Row) => (hasNoEffect(node, row) ? setRowStrength(node, row, row.indexOf(1), null) : row);
  const changed = rows.map((row, s) =>
    s === state ? noEffectRow : toEditableRow(s === old && state >= 0 ? rows[state] : row),
  );
  return { ...node, definition: { ...node.definition, effects: node.definition.effects.with(parentIndex, changed) } };
}

/** Exchanges two states in the ranking. If one is the absent state, its strengths pass to the other. */
export function swapRanks(node: NoisyMaxNode, a: StateId, b: StateId): NoisyMaxNode {
  const { ranking, effects, leak } = node.definition;
  const [i, j] = [getStateIndex(node, a), getStateIndex(node, b)];
  const swapCells = (row: Row) => ([a, b].includes(ranking[0]) ? row.with(i, row[j]).with(j, row[i]) : row);
  const definition: NoisyMax = {
    type: "noisy-max",
    ranking: ranking.map((id) => (id === a ? b : id === b ? a : id)),
    effects: effects.map((rows) => rows.map(swapCells)),
    leak: swapCells(leak),
  };
  return { ...node, definition };
}

/** The sum of a row's strengths, ignoring blanks. */
export function sumStrengths(node: NoisyMaxNode, row: Row): number {
  const absent = getStateIndex(node, node.definition.ranking[0]);
  return row.reduce<number>((sum, cell, state) => sum + (state === absent ? 0 : cellValue(cell) || 0), 0);
}
