import { InputError } from "../../../text/input-error.ts";
import { getStateIndex, type Node, type NoisyMax } from "../../network.ts";
import { sumRow } from "../../row.ts";
import { averageRows, getRowLabel } from "../../table-layout.ts";
import type { DefinitionHandler, Row } from "../handler.ts";
import { compileNoisyMax } from "./decomposition.ts";
import {
  computeMaxDistribution,
  createNoEffectRow,
  expandNoisyMax,
  getEffectRows,
  getRankedStates,
  mapEffectRows,
} from "./noisy-max.ts";

/** The parent state of a parameter row, such as "Flu = yes"; undefined for the leak. */
function getCauseLabel(parents: readonly Node[], row: number): string | undefined {
  let state = row;
  for (const parent of parents) {
    if (state < parent.states.length) return getRowLabel([parent], state);
    state -= parent.states.length;
  }
  return undefined;
}

export const noisyMaxHandler: DefinitionHandler<NoisyMax> = {
  pluralName: "Noisy-MAX nodes",

  validate(node, parents) {
    const { ranking, effects } = node.definition;
    const isValid =
      ranking.length === node.states.length &&
      node.states.every(({ id }) => ranking.includes(id)) &&
      effects.length === parents.length &&
      effects.every((rows, index) => rows.length === parents[index].states.length) &&
      getEffectRows(node).every((row) => row.length === node.states.length);
    if (isValid) return;
    throw new InputError(
      `${node.name} needs every state ranked, a leak, and a row for each state of each parent.`,
      "count-mismatch",
      { node: node.name },
    );
  },
  listDependencies: ({ definition }) => [definition],
  toTable: expandNoisyMax,
  compile: compileNoisyMax,

  getParameterCells: (node) => getEffectRows(node).flat(),
  setParameterRow: ({ definition }, row, cells) =>
    mapEffectRows(definition, (old, index) => (index === row ? cells : old)),
  getRowCondition: (parents, row) => getCauseLabel(parents, row) ?? "no cause is present",
  getRowLabel(parents, row) {
    const cause = getCauseLabel(parents, row);
    return cause ? `only ${cause}` : "leak";
  },

  followParents(node, _parents, newParents) {
    const { effects, ranking } = node.definition;
    const getEffects = ({ id, states }: Node) =>
      effects[node.parents.indexOf(id)] ?? states.map(() => createNoEffectRow(node, ranking[0]));
    return { ...node.definition, effects: newParents.map(getEffects) };
  },

  /** Adding the parent's average effect to the leak gives the same table as averaging the table's rows. */
  removeParent(node, _parents, index, weights) {
    const { effects, leak } = node.definition;
    const average = averageRows(node, effects[index], weights);
    const newLeak = computeMaxDistribution(leak, average, getRankedStates(node, node.definition));
    return { ...node.definition, effects: effects.toSpliced(index, 1), leak: newLeak };
  },

  followStates(node, _parents, { states, getSuccessors, transferRow }) {
    const ids = states.map(({ id }) => id);
    // The parts of a split state take its rank, and a merged state keeps its own.
    const ranked = node.definition.ranking.flatMap((id) => (ids.includes(id) ? [id, ...getSuccessors(id)] : []));
    const ranking = [...new Set([...ranked, ...ids])];
    const absentState = getStateIndex(node, node.definition.ranking[0]);
    // A row without effect stays so, even if the absent state is the one removed.
    const convertRow = (row: Row) =>
      row[absentState] === 1 && sumRow(row) === 1 ? ids.map((id) => Number(id === ranking[0])) : transferRow(row);
    return { ...mapEffectRows(node.definition, convertRow), ranking };
  },

  followParentStates({ definition }, _parents, { parentIndex, parent, mergeRows }) {
    const { effects } = definition;
    const rows = parent.states.map((_, state) => mergeRows(state, (oldState) => effects[parentIndex][oldState]));
    return { ...definition, effects: effects.with(parentIndex, rows) };
  },

  toNoisyMax: (definition) => definition,
};
