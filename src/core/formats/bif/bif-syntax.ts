import type { Scanner, Syntax } from "../common/scanner.ts";

export const BIF_SYNTAX: Syntax = {
  punctuation: "{}(),;|",
  lineComment: "//",
  unescape: (text) => text.replace(/\\(["\\])/g, "$1"),
};

/**
 * Names separated by commas, or by spaces alone as JavaBayes writes them. Other programs leave a name with spaces
 * unquoted, so in a list with commas the words between two commas are one name, unless `isValid` accepts the words.
 */
export function readNames(scanner: Scanner, isValid: (words: readonly string[]) => boolean): string[] {
  const words: string[] = [];
  const commaIndices: number[] = [];
  for (;;) {
    if (scanner.atName) words.push(scanner.readName());
    else if (scanner.take(",")) commaIndices.push(words.length);
    else break;
  }
  if (commaIndices.length === words.length - 1 && commaIndices.every((offset, index) => offset === index + 1))
    return words;
  if (isValid(words)) return words;
  const names = [0, ...commaIndices]
    .map((start, index) => words.slice(start, commaIndices[index]).join(" "))
    .filter(Boolean);
  return commaIndices.length > 0 || isValid(names) ? names : words;
}

export interface Property {
  /** In lower case. */
  readonly key: string;
  readonly value: string;
}

const NEXT_ENTRY = /[ \t]*(?:(?:property|type|table|default|variable|probability)\b|[(}])/iy;

/** The semicolon outside quotes or, where that is missing, the end of the block or the line before the next entry. */
function findPropertyEnd(text: string, start: number): number {
  let isQuoted = false;
  let depth = 0;
  for (let offset = start; offset < text.length; offset++) {
    const character = text[offset];
    if (character === "\n" || character === "\r") {
      // Also inside quotes, so that a stray quotation mark does not consume the rest of the file.
      NEXT_ENTRY.lastIndex = offset + 1;
      if (NEXT_ENTRY.test(text)) return offset;
    } else if (character === '"') isQuoted = !isQuoted;
    else if (isQuoted) offset += Number(character === "\\");
    else if (character === "{") depth++;
    else if (character === ";" || (character === "}" && depth-- === 0)) return offset;
  }
  return text.length;
}

function unquote(text: string): string {
  return text.length > 1 && text.startsWith('"') && text.endsWith('"') ? BIF_SYNTAX.unescape(text.slice(1, -1)) : text;
}

/** The free text after the keyword `property`. */
export function readProperty(scanner: Scanner): Property {
  const { text, offset: start } = scanner;
  const end = findPropertyEnd(text, start);
  scanner.moveTo(end);
  scanner.take(";");
  const body = unquote(text.slice(start, end).trim());
  const key = body.split(/[\s=]/, 1)[0];
  return { key: key.toLowerCase(), value: unquote(body.slice(key.length).replace(/^\s*=?\s*/, "")) };
}
