import { findCycle } from "../../network/links.ts";
import type { Node } from "../../network/network.ts";
import { isSumWithinTolerance } from "../../network/row.ts";
import { countRows } from "../../network/table-layout.ts";
import { type ErrorCode, type ErrorParameters, InputError } from "../../text/input-error.ts";
import { checkLimit } from "../../text/limits.ts";
import { formatCountWithNoun } from "../../text/list-format.ts";
import { roundToPrecision } from "../../text/number-format.ts";
import { addTextLocation, createCountError, formatTextLocation } from "../common/errors.ts";
import { NodeBuilder } from "../common/node-builder.ts";
import { Scanner, type Syntax } from "../common/scanner.ts";
import type { Parsed } from "../format.ts";

const UAI_SYNTAX: Syntax = { punctuation: "", lineComment: "#", unescape: (text) => text };
const INTEGER = /\d+(?=\s|#|$)/y;

export function isUaiText(text: string): boolean {
  return /^\s*(bayes|markov)\s+\d+\s+\d/i.test(text.slice(0, 100_000).replace(/#.*/g, ""));
}

/** A MARKOV file is read too if its factors are those of a Bayesian network, since their product is then the same. */
export function readUai(text: string): Parsed {
  const scanner = new Scanner(text, UAI_SYNTAX);
  const isMarkov = scanner.takeKeyword("markov");
  if (!isMarkov && !scanner.takeKeyword("bayes")) throw scanner.createSyntaxError('"BAYES"');
  const createStructureError = (cause: string, code: ErrorCode, parameters?: ErrorParameters) =>
    new InputError(isMarkov ? `This is a Markov network, not a Bayesian network. ${cause}` : cause, code, parameters);
  const readInteger = (expected: string, limit = Infinity) => {
    const { offset } = scanner;
    const digits = scanner.takeMatch(INTEGER);
    if (digits && Number(digits[0]) < limit) return Number(digits[0]);
    scanner.moveTo(offset);
    throw scanner.createSyntaxError(expected);
  };

  const builder = new NodeBuilder();
  const count = readInteger("the number of variables");
  checkLimit("nodes", count, "nodes");
  let stateCount = 0;
  for (let index = 0; index < count; index++) {
    const { offset } = scanner;
    const size = readInteger(`the number of states of variable ${index}`);
    scanner.withLocation(offset, () => {
      checkLimit("states", size, `states in variable ${index}`);
      stateCount += size;
      if (stateCount > text.length)
        throw new InputError("The file is too short to hold tables for so many states.", "damaged-file");
      const states = Array.from({ length: size }, (_, state) => String(state));
      builder.declareNode(`X${index}`, "chance", states, {});
    });
  }

  const start = scanner.offset;
  const functions = readInteger("the number of functions");
  if (functions !== count) {
    const cause = `There are ${formatCountWithNoun(functions, "table", "tables")} for ${formatCountWithNoun(count, "variable", "variables")}, where each needs one.`;
    throw addTextLocation(
      text,
      start,
      createStructureError(cause, "count-mismatch", { actual: functions, expected: count }),
    );
  }
  const families = builder.declared.map((): [Node, number] => {
    const { offset } = scanner;
    const length = readInteger(`the size of a scope, from 1 to ${count}`, count + 1);
    const parents = Array.from(
      { length },
      () => builder.declared[readInteger(`a variable from 0 to ${count - 1}`, count)],
    );
    const node = parents.pop();
    return scanner.withLocation(offset, () => {
      if (!node) throw createStructureError("This table has no variable.", "missing-field");
      if (builder.isLinked(node))
        throw createStructureError(`${node.name} is the last variable of two tables.`, "duplicate-definition", {
          node: node.name,
        });
      builder.setParents(node, parents);
      return [node, countRows(parents) * node.states.length];
    });
  });

  for (const [node, size] of families) {
    const { offset } = scanner;
    const declared = readInteger(`the size of the table of ${node.name}`);
    if (declared !== size) {
      const error = createCountError(`The table of ${node.name} declares`, declared, "number", size, {
        node: node.name,
      });
      throw addTextLocation(text, offset, error);
    }
    const cells: number[] = [];
    if (scanner.readNumbers(cells, 0, size) < size)
      throw scanner.createSyntaxError(`a number for the table of ${node.name}`);
    if (scanner.text.slice(offset, scanner.offset).replace(/#.*/g, "").includes(",")) {
      const message = `The table of ${node.name} holds a comma. Write 0.5, not 0,5, with spaces between.`;
      throw scanner.createError(offset, message, "invalid-number", { node: node.name });
    }
    const rowError = describeInvalidRow(node, cells);
    if (rowError)
      throw addTextLocation(text, offset, createStructureError(rowError, "invalid-probability", { node: node.name }));
    builder.setTable(node, cells);
  }
  const network = { nodes: builder.build(), findings: [], notes: [] };
  if (isMarkov && findCycle(network)) throw createStructureError("Its tables form a cycle.", "cycle");
  const warnings = scanner.atEnd
    ? []
    : [`What follows the last table is left out, from ${formatTextLocation(scanner.text, scanner.offset)}.`];
  return { network, warnings };
}

/** Such tables have evidence multiplied in, so normalising them would change the answers. */
function describeInvalidRow(node: Node, cells: readonly number[]): string | undefined {
  const width = node.states.length;
  for (let start = 0; start < cells.length; start += width) {
    let sum = 0;
    for (let i = start; i < start + width; i++) sum += cells[i];
    if (isSumWithinTolerance(sum, width)) continue;
    return `The table of ${node.name} has rows that are not distributions: row ${start / width + 1} adds up to ${roundToPrecision(sum, 6)}, not 1.`;
  }
  return undefined;
}
