import { type ErrorCode, type ErrorParameters, InputError } from "../../text/input-error.ts";
import { quoteText } from "../../text/quote.ts";
import { addTextLocation, withTextLocation } from "./errors.ts";

/** The lexical rules of a brace-delimited format. All have quoted strings and block comments. */
export interface Syntax {
  /** ASCII characters that are tokens by themselves. */
  readonly punctuation: string;
  readonly lineComment: string;
  /** Whether a comment may also run from "/#" to "#/", with others of its kind nested inside. */
  readonly hasNestedComments?: boolean;
  /** The value of a quoted string, from the text between its quotes. */
  readonly unescape: (text: string) => string;
}

const [WORD, SPACE, PUNCTUATION, MAY_OPEN_COMMENT] = [0, 1, 2, 3];
const [LF, CR, QUOTE, COMMA, DOT, ZERO, BACKSLASH] = [...'\n\r",.0\\'].map((character) => character.charCodeAt(0));
/** Spaces that occur in text pasted from a web page or a PDF. */
const UNICODE_SPACES = "\u00a0\u2002\u2003\u2009\u200b\u202f\u3000\ufeff";
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** NaN unless the word is a decimal number. */
export function parseDecimal(word: string): number {
  return NUMBER.test(word) ? Number(word) : Number.NaN;
}

/** As `parseDecimal`, but also accepts "inf" and "infinity". */
export function parseExtendedDecimal(word: string): number {
  if (!/^[+-]?inf(inity)?$/i.test(word)) return parseDecimal(word);
  return word.startsWith("-") ? -Infinity : Infinity;
}

/** Tokenizes a brace-delimited format without allocating token objects. `offset` is always at the start of a token. */
export class Scanner {
  readonly text: string;
  offset = 0;
  private readonly syntax: Syntax;
  /** The character class of each UTF-16 code unit. */
  private readonly kinds = new Uint8Array(0x10000).fill(SPACE, 0, 33);

  constructor(text: string, syntax: Syntax) {
    this.text = text;
    this.syntax = syntax;
    for (const character of UNICODE_SPACES) this.kinds[character.charCodeAt(0)] = SPACE;
    for (const character of syntax.punctuation) this.kinds[character.charCodeAt(0)] = PUNCTUATION;
    for (const opener of ["/*", syntax.lineComment]) this.kinds[opener.charCodeAt(0)] = MAY_OPEN_COMMENT;
    this.moveTo(0);
  }

  get atEnd(): boolean {
    return this.offset >= this.text.length;
  }

  /** Whether a word or a quoted string comes next. */
  get atName(): boolean {
    return !this.atEnd && this.kinds[this.text.charCodeAt(this.offset)] !== PUNCTUATION;
  }

  at(punctuation: string): boolean {
    return this.text.charCodeAt(this.offset) === punctuation.charCodeAt(0);
  }

  take(punctuation: string): boolean {
    if (!this.at(punctuation)) return false;
    this.moveTo(this.offset + 1);
    return true;
  }

  expect(punctuation: string): void {
    if (!this.take(punctuation)) throw this.createSyntaxError(`"${punctuation}"`);
  }

  /** Takes a lower-case keyword, written in any letter case. */
  takeKeyword(keyword: string): boolean {
    const end = this.offset + keyword.length;
    if (this.text.slice(this.offset, end).toLowerCase() !== keyword) return false;
    if (!this.endsWord(end)) return false;
    this.moveTo(end);
    return true;
  }

  /** Takes what a sticky pattern matches here. */
  takeMatch(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.offset;
    const match = pattern.exec(this.text);
    if (match) this.moveTo(pattern.lastIndex);
    return match;
  }

  /** A word, or the value of a quoted string. */
  readName(expected = "a name"): string {
    if (!this.atName) throw this.createSyntaxError(expected);
    const start = this.offset;
    const isQuoted = this.at('"');
    const end = isQuoted ? this.findStringEnd(start) : this.findWordEnd(start);
    this.moveTo(end);
    return isQuoted ? this.syntax.unescape(this.text.slice(start + 1, end - 1)) : this.text.slice(start, end);
  }

  /** Reads numbers, with or without commas, into `output` from index `from` up to `to`. Returns the next index. */
  readNumbers(output: number[], from = 0, to = Infinity): number {
    const { text } = this;
    for (let count = from; count < to; count++) {
      const start = this.offset;
      let end = start;
      let digits = 0;
      let point = -1;
      let code = -1;
      for (; end < text.length; end++) {
        code = text.charCodeAt(end);
        if (code >= ZERO && code < ZERO + 10) digits = digits * 10 + (code - ZERO);
        else if (code === DOT && point < 0) point = end;
        else break;
      }
      const length = point < 0 ? end - start : end - start - 1;
      if (length > 0 && length <= 15 && (code === COMMA || this.endsWord(end))) {
        // Up to 15 digits and a power of ten are both exact, so their quotient is correctly rounded (Clinger 1990).
        output[count] = point < 0 ? digits : digits / POWERS_OF_TEN[end - point - 1];
      } else {
        end = this.findWordEnd(end);
        if (end === start || !NUMBER.test(text.slice(start, end))) return count;
        output[count] = Number(text.slice(start, end));
      }
      this.moveTo(code === COMMA ? end + 1 : end);
      if (code !== COMMA) this.take(",");
    }
    return to;
  }

  /** Skips a block in braces, with any blocks inside it. */
  skipBlock(): void {
    this.expect("{");
    for (let depth = 1; depth > 0; ) {
      if (this.atEnd) throw this.createSyntaxError('"}"');
      if (this.at("{")) depth++;
      if (this.at("}")) depth--;
      if (this.atName) this.readName();
      else this.moveTo(this.offset + 1);
    }
  }

  /** Moves to the first token at or after `offset`. */
  moveTo(offset: number): void {
    const { text, kinds } = this;
    let index = offset;
    while (index < text.length) {
      const kind = kinds[text.charCodeAt(index)];
      if (kind === SPACE) index++;
      else if (kind === MAY_OPEN_COMMENT && this.opensComment(index)) index = this.findCommentEnd(index);
      else break;
    }
    this.offset = index;
  }

  /** Adds the line and column of `offset` to the errors of `action`. */
  withLocation<T>(offset: number, action: () => T): T {
    return withTextLocation(this.text, offset, action);
  }

  createError(offset: number, message: string, code: ErrorCode, parameters?: ErrorParameters): InputError {
    return addTextLocation(this.text, offset, new InputError(message, code, parameters));
  }

  createSyntaxError(expected: string): InputError {
    const found = this.text.slice(this.offset, Math.max(this.offset + 1, this.findWordEnd(this.offset)));
    const message = `Expected ${expected}, but ${this.atEnd ? "the file ends" : `found ${quoteText(found)}`}.`;
    return this.createError(this.offset, message, "syntax", { expected, found });
  }

  private opensComment(index: number): boolean {
    const { text, syntax } = this;
    return text.startsWith(syntax.lineComment, index) || text.startsWith("/*", index) || this.opensNestedComment(index);
  }

  private opensNestedComment(index: number): boolean {
    return this.syntax.hasNestedComments === true && this.text.startsWith("/#", index);
  }

  private findNestedCommentEnd(start: number): number {
    const delimiter = /\/#|#\//g;
    delimiter.lastIndex = start;
    let depth = 0;
    for (let match = delimiter.exec(this.text); match; match = delimiter.exec(this.text)) {
      depth += match[0] === "/#" ? 1 : -1;
      if (depth === 0) return delimiter.lastIndex;
    }
    throw this.createError(start, "This comment is never closed.", "syntax");
  }

  private findCommentEnd(start: number): number {
    const { text } = this;
    if (text.startsWith("/*", start)) {
      const close = text.indexOf("*/", start + 2);
      if (close < 0) throw this.createError(start, "This comment is never closed.", "syntax");
      return close + 2;
    }
    if (this.opensNestedComment(start)) return this.findNestedCommentEnd(start);
    let end = start;
    while (end < text.length && text.charCodeAt(end) !== LF && text.charCodeAt(end) !== CR) end++;
    return end;
  }

  private endsWord(index: number): boolean {
    if (index >= this.text.length) return true;
    const kind = this.kinds[this.text.charCodeAt(index)];
    return kind === MAY_OPEN_COMMENT ? this.opensComment(index) : kind !== WORD;
  }

  private findWordEnd(start: number): number {
    const { text, kinds } = this;
    let end = start;
    while (end < text.length && (kinds[text.charCodeAt(end)] === WORD || !this.endsWord(end))) end++;
    return end;
  }

  private findStringEnd(start: number): number {
    for (let index = start + 1; index < this.text.length; index++) {
      const code = this.text.charCodeAt(index);
      if (code === QUOTE) return index + 1;
      if (code === BACKSLASH) index++;
    }
    throw this.createError(start, "This quotation mark is never closed.", "syntax");
  }
}
