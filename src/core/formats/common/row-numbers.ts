import type { Node } from "../../network/network.ts";
import { addTextLocation, createCountError } from "./errors.ts";
import type { Scanner } from "./scanner.ts";

/** Reads exactly `expectedCount` numbers and their semicolon. An error names `subject` and points at `start`. */
export function readRowNumbers(
  scanner: Scanner,
  output: number[],
  expectedCount: number,
  subject: string,
  node: Node,
  start: number,
): number[] {
  const count = scanner.readNumbers(output);
  // The semicolon is not missed before the next row or the end of the block.
  if (!scanner.take(";") && !scanner.at("}") && !scanner.at("(")) throw scanner.createSyntaxError('a number or ";"');
  if (count === expectedCount) return output;
  const hasDecimalComma = /\b0,\d/.test(scanner.text.slice(start, scanner.offset));
  const hint = hasDecimalComma ? " A comma separates numbers: write 0.5, not 0,5." : "";
  const error = createCountError(
    `${subject} of ${node.name} has`,
    count,
    "number",
    expectedCount,
    { node: node.name },
    `.${hint}`,
  );
  throw addTextLocation(scanner.text, start, error);
}
