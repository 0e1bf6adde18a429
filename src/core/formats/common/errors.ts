import { type ErrorParameters, InputError } from "../../text/input-error.ts";
import { formatCountWithNoun } from "../../text/list-format.ts";

/** `line` and `column` count from 1. Lines may end in LF, CRLF or CR. */
function getTextLocation(text: string, offset: number): { line: number; column: number } {
  let [line, lineStart] = [1, 0];
  for (const end of text.slice(0, offset).matchAll(/\r\n?|\n/g)) {
    line++;
    lineStart = end.index + end[0].length;
  }
  return { line, column: offset - lineStart + 1 };
}

/** Such as "line 3, column 14". */
export function formatTextLocation(text: string, offset: number): string {
  const { line, column } = getTextLocation(text, offset);
  return `line ${line}, column ${column}`;
}

/** `error` with the line and column of `offset` before its message and among its parameters. */
export function addTextLocation(text: string, offset: number, error: InputError): InputError {
  const parameters = { ...error.parameters, ...getTextLocation(text, offset) };
  return new InputError(`${formatTextLocation(text, offset)}: ${error.message}`, error.code, parameters);
}

/** Runs `action`, applying `addTextLocation` to any `InputError`. */
export function withTextLocation<T>(text: string, offset: number, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError ? addTextLocation(text, offset, error) : error;
  }
}

const PLURALS = {
  number: "numbers",
  value: "values",
  row: "rows",
  cell: "cells",
  item: "items",
  expression: "expressions",
};

/** Such as "The table of Rain has 3 rows, but needs 4.", where `subject` is "The table of Rain has". */
export function createCountError(
  subject: string,
  actual: number,
  noun: keyof typeof PLURALS,
  expected: number,
  parameters: ErrorParameters = {},
  suffix = ".",
): InputError {
  const message = `${subject} ${formatCountWithNoun(actual, noun, PLURALS[noun])}, but needs ${expected}${suffix}`;
  return new InputError(message, "count-mismatch", { ...parameters, actual, expected });
}

/** Checks that the list in `field` of `node`, if present, has `expected` items: one for each `unit`. */
export function checkItemCount(
  node: string,
  field: string,
  items: readonly unknown[] | undefined,
  expected: number,
  unit: string,
  subject = `The field "${field}" of ${node}`,
): void {
  if (!items || items.length === expected) return;
  throw createCountError(
    `${subject} lists`,
    items.length,
    "item",
    expected,
    { node, field },
    `: one for each ${unit}.`,
  );
}
