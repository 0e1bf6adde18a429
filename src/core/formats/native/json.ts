import { type JSONVisitor, printParseErrorCode, visit } from "jsonc-parser";
import { type ErrorCode, InputError } from "../../text/input-error.ts";
import { quoteText } from "../../text/quote.ts";
import { addTextLocation } from "../common/errors.ts";
import type { Warnings } from "../common/messages.ts";

const MAX_NESTING = 100;

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  PropertyNameExpected: "Expected a field name in double quotes",
  ValueExpected: "Expected a value",
  ColonExpected: "Expected a colon",
  CommaExpected: "Expected a comma",
  CloseBraceExpected: 'Expected a "}"',
  CloseBracketExpected: 'Expected a "]"',
  EndOfFileExpected: "Expected the end of the file",
  UnexpectedEndOfComment: "This comment is never closed",
  UnexpectedEndOfString: "This text has no closing quotation mark on its line",
};
const ADVICE = 'Write text in straight double quotes, and numbers like 0.25, "25%" or "1/4"';

/** The text without the comments and trailing commas that people type. Any other syntax error throws, with its location. */
function toStrictJson(text: string, warnings: Warnings): string {
  const createError = (offset: number, cause: string, code: ErrorCode = "syntax") =>
    addTextLocation(text, offset, new InputError(`${cause}.`, code));
  const removedRanges: [start: number, end: number][] = [];
  let depth = 0;
  let trailingComma: number | undefined;
  const onBegin = (offset: number) => {
    trailingComma = undefined;
    if (++depth > MAX_NESTING)
      throw createError(offset, `The JSON is nested more than ${MAX_NESTING} deep`, "limit-exceeded");
  };
  const onEnd = () => {
    if (trailingComma !== undefined) removedRanges.push([trailingComma, trailingComma + 1]);
    trailingComma = undefined;
    depth--;
  };
  const visitor: JSONVisitor = {
    onArrayBegin: onBegin,
    onObjectBegin: onBegin,
    onArrayEnd: onEnd,
    onObjectEnd: onEnd,
    onLiteralValue: () => {
      trailingComma = undefined;
    },
    onSeparator: (separator, offset) => {
      if (separator === ",") trailingComma = offset;
    },
    onComment: (offset, length, line) => {
      removedRanges.push([offset, offset + length]);
      warnings.add("Comments are left out", `line ${line + 1}`);
    },
    onError: (code, offset, length) => {
      if (offset >= text.length) throw createError(offset, "The file ends before the JSON does");
      const found = quoteText(text.slice(offset, offset + length));
      throw createError(offset, CAUSES[printParseErrorCode(code)] ?? `${found} is not valid JSON. ${ADVICE}`);
    },
  };
  visit(text, visitor, { allowTrailingComma: true });
  removedRanges.sort(([a], [b]) => a - b).push([text.length, text.length]);
  return removedRanges.map(([start], index) => text.slice(index > 0 ? removedRanges[index - 1][1] : 0, start)).join("");
}

/** A fast estimate: quotes and brackets in comments can mislead it, so `toStrictJson` decides. */
function mayExceedNesting(text: string): boolean {
  let [depth, isInString] = [0, false];
  for (let offset = 0; offset < text.length; offset++) {
    const character = text[offset];
    if (character === '"') isInString = !isInString;
    else if (isInString) offset += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > MAX_NESTING) return true;
  }
  return false;
}

/** The built-in parser is much faster, but gives no line and column, and allows no comments. */
export function parseJson(text: string, warnings: Warnings): unknown {
  // JSON.parse has no nesting limit, and takes about 80 bytes for each open bracket.
  if (mayExceedNesting(text)) return JSON.parse(toStrictJson(text, warnings));
  try {
    return JSON.parse(text);
  } catch {
    return JSON.parse(toStrictJson(text, warnings));
  }
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
