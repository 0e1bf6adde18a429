import type { Cell } from "../../network/cell.ts";
import type { Node } from "../../network/network.ts";
import { sumRow } from "../../network/row.ts";
import { createBlankRow } from "../../network/table-layout.ts";
import { InputError } from "../../text/input-error.ts";
import { roundToDecimals } from "../../text/number-format.ts";
import { quoteText } from "../../text/quote.ts";
import { createCountError } from "../common/errors.ts";
import type { Field } from "../common/fields.ts";
import { isUndefined, type NeticaStates } from "./netica-states.ts";

function checkLength(node: Node, field: Field, actualCount: number, expectedCount: number): void {
  if (actualCount === expectedCount) return;
  throw createCountError(`The "${field.name}" of ${node.name} has`, actualCount, "value", expectedCount, {
    node: node.name,
  });
}

function addCertainRow(cells: Cell[], width: number, state: number): void {
  for (let s = 0; s < width; s++) cells.push(Number(s === state));
}

/** `probs`, in which a state may stand for a row that is certain of it. Very old files omit each row's last number. */
export function readProbabilities(node: Node, rows: number, field: Field, states: NeticaStates): Cell[] {
  const { items } = field;
  const width = node.states.length;
  if (items.length === rows * width && items.every((item) => typeof item === "number")) return items.slice();
  if (items.every(isUndefined)) return createBlankRow(rows * width);
  const isState = (item: string | number) => typeof item === "string" && !isUndefined(item);
  const isShort = items.length === rows * (width - 1) && !items.some(isState);
  const cells: Cell[] = [];
  let actualCount = 0;
  for (const item of items) {
    actualCount += isState(item) ? width : 1;
    if (actualCount > rows * width) continue;
    if (!isState(item)) cells.push(typeof item === "number" ? item : null);
    else if (cells.length % width === 0 && /^[#A-Za-z]/.test(String(item)))
      addCertainRow(cells, width, states.indexOf(item));
    else {
      const message = `The "${field.name}" of ${node.name} holds ${quoteText(String(item))}, which is not a number.`;
      throw new InputError(message, "invalid-number", { node: node.name, text: item });
    }
    if (isShort && cells.length % width === width - 1) {
      const rest = 1 - sumRow(cells.slice(1 - width));
      cells.push(Number.isNaN(rest) ? null : Math.max(0, roundToDecimals(rest, 15)));
    }
  }
  if (!isShort) checkLength(node, field, actualCount, rows * width);
  return cells;
}

/** The `functable` of a nature node: one state for each row. */
export function readFunction(node: Node, rows: number, field: Field, states: NeticaStates): Cell[] {
  checkLength(node, field, field.items.length, rows);
  const cells: Cell[] = [];
  for (const item of states.markIndices(field.items)) {
    if (isUndefined(item)) cells.push(...createBlankRow(node.states.length));
    else addCertainRow(cells, node.states.length, states.indexOf(item));
  }
  return cells;
}

/** The `functable` of a utility node: numbers or, if the node is discrete, states that have values. */
export function readUtilities(node: Node, rows: number, field: Field, states: NeticaStates): Cell[] {
  checkLength(node, field, field.items.length, rows);
  const items = states.levels.length > 0 ? states.markIndices(field.items) : field.items;
  return items.map((item) => {
    if (typeof item === "number") return item;
    if (isUndefined(item)) return null;
    const value = states.isContinuous ? undefined : states.levels[states.indexOf(item)];
    if (value === undefined) {
      const message = `The utilities of ${node.name} hold ${quoteText(item)}, which is not a number.`;
      throw new InputError(message, "invalid-number", { node: node.name, text: item });
    }
    return value;
  });
}
