import { InputError } from "../../text/input-error.ts";
import { formatCountWithNoun } from "../../text/list-format.ts";
import { roundToPrecision } from "../../text/number-format.ts";
import { getLocalDecimalMark } from "../../text/number-parser.ts";
import { type Cell, cellValue } from "../cell.ts";
import { normaliseName } from "../names.ts";
import { type ChanceNode, getNodeLabel, type Node } from "../network.ts";
import { isRowComplete } from "../row.ts";
import { resolveState } from "../states/state-format.ts";
import { getIncompleteRows, getTable, isDeterministic } from "../table.ts";
import type { RowChanges } from "../table-edits.ts";
import { countRows, createBlankRow, getTableRow } from "../table-layout.ts";
import { getNoisyMax, isTabular } from "./handlers.ts";
import { EXACT_FIT_TOLERANCE, fitNoisyMax } from "./noisy-max/fit.ts";
import { createNoEffectRow } from "./noisy-max/noisy-max.ts";

export type DefinitionForm = "table" | "deterministic" | "noisy";

export function getDefinitionForm(node: Node): DefinitionForm {
  return getNoisyMax(node) ? "noisy" : isDeterministic(node) ? "deterministic" : "table";
}

export function getFormName(node: Node, form: DefinitionForm): string {
  if (form === "noisy") return node.states.length > 2 ? "Noisy-MAX" : "Noisy-OR";
  return form === "table" ? "Table" : "Deterministic";
}

export interface ConversionResult {
  readonly node: ChanceNode;
  /** What the new form could not keep. */
  readonly loss?: string;
}

function toTableForm(node: ChanceNode): ConversionResult {
  const hasIncompleteRows = !isTabular(node) && getIncompleteRows(node).length > 0;
  const { isDeterministic: _, ...definition } = getTable(node);
  return {
    node: { ...node, definition },
    loss: hasIncompleteRows
      ? `Rows of ${getNodeLabel(node)} that needed a missing strength are left blank.`
      : undefined,
  };
}

/** The row that selects the most probable state; blank if `row` is incomplete or has a tie. */
function toArgmaxRow(row: readonly Cell[]): Cell[] {
  const values = row.map(cellValue);
  const maximum = Math.max(...values);
  const hasUniqueMaximum = isRowComplete(row) && values.indexOf(maximum) === values.lastIndexOf(maximum);
  return hasUniqueMaximum ? values.map((value) => Number(value === maximum)) : createBlankRow(row.length);
}

function toDeterministicForm(node: ChanceNode, parents: readonly Node[]): ConversionResult {
  const { node: tabular, loss: tableLoss } = toTableForm(node);
  const cells: Cell[] = [];
  let changedRowCount = 0;
  for (let row = 0, rows = countRows(parents); row < rows; row++) {
    const old = getTableRow(getTable(tabular), node.states.length, row);
    const picked = toArgmaxRow(old);
    if (picked.some((cell, i) => !Object.is(cellValue(cell), cellValue(old[i])))) changedRowCount++;
    cells.push(...picked);
  }
  const lost = `${formatCountWithNoun(changedRowCount, "row", "rows")} of ${getNodeLabel(node)} lost probabilities. Each now picks its likeliest state, or is blank if it had none.`;
  return {
    node: { ...node, definition: { type: "table", cells, isDeterministic: true } },
    loss: changedRowCount ? lost : tableLoss,
  };
}

function toNoisyMaxForm(node: ChanceNode, parents: readonly Node[]): ConversionResult {
  const { node: fitted, change } = fitNoisyMax(node, parents);
  if (change <= EXACT_FIT_TOLERANCE) return { node: fitted };
  const name = getFormName(node, "noisy").replace("N", "n");
  const effect = Number.isFinite(change)
    ? `Probabilities changed by up to ${roundToPrecision(change, 2)}.`
    : "Its other numbers were dropped.";
  return {
    node: fitted,
    loss: `The table of ${getNodeLabel(node)} was not a ${name}, so the strengths come from its rows with one cause or none. ${effect}`,
  };
}

/** The node defined another way, with the same probabilities where that form can hold them. */
export function convertDefinition(node: ChanceNode, parents: readonly Node[], form: DefinitionForm): ConversionResult {
  if (form === getDefinitionForm(node)) return { node };
  return { table: toTableForm, deterministic: toDeterministicForm, noisy: toNoisyMaxForm }[form](node, parents);
}

export function pickState(node: ChanceNode, rows: readonly number[], state: number): RowChanges {
  const picked = createNoEffectRow(node, node.states[state].id);
  return new Map(rows.map((row) => [row, picked]));
}

/** The state that is typed into a deterministic row: its name, a number that it holds, or the start of its name. */
export function resolveTypedState(node: ChanceNode, text: string): number {
  try {
    return node.states.indexOf(resolveState(node, text, getLocalDecimalMark()));
  } catch (error) {
    const prefixMatches = node.states.filter(({ name }) => normaliseName(name).startsWith(normaliseName(text)));
    if (prefixMatches.length === 1) return node.states.indexOf(prefixMatches[0]);
    if (prefixMatches.length === 0) throw error;
    throw new InputError(
      `"${text.trim()}" could be ${prefixMatches[0].name} or ${prefixMatches[1].name}. Type more of the name.`,
      "ambiguous-name",
      { node: node.name, text },
    );
  }
}
