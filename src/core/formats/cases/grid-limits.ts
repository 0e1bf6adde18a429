import { CASE_LIMITS } from "../../dataset/cases/cases.ts";
import { InputError } from "../../text/input-error.ts";
import { checkLimit, LIMITS } from "../../text/limits.ts";
import { formatCount } from "../../text/list-format.ts";
import { MAX_HEADER_SEARCH_ROWS } from "./header.ts";

/** The rows in which the header is looked for, and some below them whose values confirm it. */
export const PREVIEW_ROW_COUNT = MAX_HEADER_SEARCH_ROWS + 20;

// These run for each row or cell, so a message is built only on failure.

export function checkRowLength(length: number, rowNumber: number): void {
  if (length > LIMITS.rowCharacters) checkLimit("rowCharacters", length, `characters in row ${rowNumber}`);
}

export function checkCellLength({ length }: string, rowNumber: number): void {
  if (length > LIMITS.cellCharacters) checkLimit("cellCharacters", length, `characters in a cell of row ${rowNumber}`);
}

export function checkCellCount(cellCount: number): void {
  if (cellCount > CASE_LIMITS.cells) {
    const message = `Too many cells, blank ones included: the limit is ${formatCount(CASE_LIMITS.cells)}.`;
    throw new InputError(message, "limit-exceeded", { limit: CASE_LIMITS.cells });
  }
}
