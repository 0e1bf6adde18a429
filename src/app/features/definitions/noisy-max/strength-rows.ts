import type { NetworkDocument } from "../../../../core/document/document.ts";
import type { Cell, CellUnit } from "../../../../core/network/cell.ts";
import { cellValue, parseProbability } from "../../../../core/network/cell.ts";
import {
  getInactiveState,
  setRowStrength,
  updateEffect,
} from "../../../../core/network/definitions/noisy-max/edits.ts";
import {
  getEffectRowIndex,
  getRankedStates,
  isNoisyMax,
  type NoisyMaxNode,
} from "../../../../core/network/definitions/noisy-max/noisy-max.ts";
import type { Node } from "../../../../core/network/network.ts";
import { getNode, type NodeId, replaceNodes } from "../../../../core/network/network.ts";
import { getStoredRowLabel } from "../../../../core/network/table.ts";
import { InputError } from "../../../../core/text/input-error.ts";
import { formatCountWithNoun } from "../../../../core/text/list-format.ts";
import { parseSheet } from "../../table/clipboard/sheet-text.ts";

/** A cause that needs strengths: one state of a parent, or the leak. */
export interface StrengthRow {
  /** React key; stable when the parent's inactive state changes. */
  readonly key: string;
  readonly label: string;
  readonly parentIndex: number;
  readonly state: number;
  /** Row index among all the effect rows of the node. */
  readonly row: number;
  readonly cells: readonly Cell[];
}

export function getStrengthRows(node: NoisyMaxNode, parents: readonly Node[]): StrengthRow[] {
  const { effects, leak } = node.definition;
  const causes = parents.flatMap((parent, parentIndex) => {
    const [inactiveState, first] = [getInactiveState(node, parent), getEffectRowIndex(node, parentIndex, 0)];
    const lines = effects[parentIndex].map((cells, state) => {
      return { label: getStoredRowLabel(node, [parent], state), parentIndex, state, row: first + state, cells };
    });
    return lines
      .filter(({ state }) => state !== inactiveState)
      .map((line, i) => ({ ...line, key: `${parent.id} ${i}` }));
  });
  const parentIndex = parents.length;
  return [
    ...causes,
    {
      key: "",
      label: "Anything else (leak)",
      parentIndex,
      state: 0,
      row: getEffectRowIndex(node, parentIndex, 0),
      cells: leak,
    },
  ];
}

/** The states that have a column of strengths, weakest first. */
export function getStrengthColumns(node: NoisyMaxNode): number[] {
  return getRankedStates(node, node.definition).slice(1);
}

export function setStrength(
  node: NoisyMaxNode,
  { parentIndex, state }: StrengthRow,
  column: number,
  cell: Cell,
): NoisyMaxNode {
  return updateEffect(node, parentIndex, state, (row) => setRowStrength(node, row, column, cell));
}

/** Pastes a block of numbers, starting at the first of `lines` and `columns`. */
export function pasteStrengths(
  node: NoisyMaxNode,
  lines: readonly StrengthRow[],
  columns: readonly number[],
  text: string,
  unit: CellUnit,
): NoisyMaxNode {
  const sheet = text.includes("\t")
    ? parseSheet(text)
    : text
        .trimEnd()
        .split("\n")
        .map((line) => [line]);
  if (sheet.length > lines.length || sheet.some((texts) => texts.length > columns.length)) {
    const capacity = `${formatCountWithNoun(lines.length, "row", "rows")} of ${formatCountWithNoun(columns.length, "number", "numbers")}`;
    throw new InputError(
      `Nothing was pasted. From here there is room for ${capacity}, without labels.`,
      "count-mismatch",
      { rows: lines.length, columns: columns.length },
    );
  }
  let pasted = node;
  for (const [line, texts] of sheet.entries())
    for (const [i, each] of texts.entries())
      pasted = setStrength(pasted, lines[line], columns[i], parseStrength(each, unit));
  return pasted;
}

/** Lifts `change` on a noisy-MAX node to an edit of the document. */
export function createNoisyMaxEdit(
  id: NodeId,
  change: (node: NoisyMaxNode) => NoisyMaxNode,
): (network: NetworkDocument) => NetworkDocument {
  return (network) => {
    const node = getNode(network, id);
    return isNoisyMax(node) ? replaceNodes(network, [change(node)]) : network;
  };
}

export function parseStrength(text: string, unit: CellUnit): Cell {
  const cell = parseProbability(text, unit);
  if (!(cellValue(cell) > 1)) return cell;
  const advice = unit === "percent" || /[%/]/.test(text) ? "" : " For a percentage, add the % sign.";
  throw new InputError(`"${text.trim()}" is more than certain.${advice}`, "invalid-probability", { text });
}
