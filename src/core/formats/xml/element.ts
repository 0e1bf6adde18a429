import sax from "sax";
import { type ErrorCode, type ErrorParameters, InputError } from "../../text/input-error.ts";
import { formatCountWithNoun } from "../../text/list-format.ts";
import { quoteText } from "../../text/quote.ts";
import { addTextLocation, createCountError, withTextLocation } from "../common/errors.ts";
import { parseDecimal, parseExtendedDecimal } from "../common/scanner.ts";

export const MAX_NESTING = 200;
const MAX_ELEMENTS = 1_500_000;

/** 1,000 could be one or a thousand. */
const GROUPED = /^[+-]?[1-9]\d{0,2},\d{3}$/;

export function splitWords(text: string): string[] {
  return text.match(/[^ \t\n]+/g) ?? [];
}

/** An XML element that records its location in the file. Names of elements and attributes are looked up in lower case. */
export class Element {
  readonly name: string;
  readonly children: Element[] = [];
  private content = "";

  constructor(
    /** As the file spells it. */
    readonly tag: string,
    private readonly attributes: Readonly<Record<string, string>>,
    private readonly source: string,
    private readonly offset: number,
  ) {
    this.name = tag.toLowerCase();
  }

  appendText(text: string): void {
    this.content += text;
  }

  get text(): string {
    return this.content.trim();
  }

  createError(message: string, code: ErrorCode, parameters?: ErrorParameters): InputError {
    return addTextLocation(
      this.source,
      this.offset,
      new InputError(message, code, { element: this.tag, ...parameters }),
    );
  }

  /** Adds this element's location to the errors of `action`. */
  withLocation<T>(action: () => T): T {
    return withTextLocation(this.source, this.offset, action);
  }

  getChildren(name: string): Element[] {
    return this.children.filter((child) => child.name === name);
  }

  findChild(name: string): Element | undefined {
    const [first, second] = this.getChildren(name);
    if (second)
      throw second.createError(`<${this.tag}> has a second <${second.tag}>.`, "duplicate-definition", {
        parent: this.tag,
      });
    return first;
  }

  getChild(name: string): Element {
    const child = this.findChild(name);
    if (!child) throw this.createError(`<${this.tag}> has no <${name}>.`, "missing-field", { field: name });
    return child;
  }

  /** The children of a child, which may be absent. */
  getItems(name: string): Element[] {
    return this.findChild(name)?.children ?? [];
  }

  findAttribute(name: string): string | undefined {
    return Object.entries(this.attributes).find(([key]) => key.toLowerCase() === name)?.[1];
  }

  getAttribute(name: string): string {
    const value = this.findAttribute(name);
    if (value === undefined)
      throw this.createError(`<${this.tag}> has no "${name}" attribute.`, "missing-field", { field: name });
    return value;
  }

  /** Rejects any child not in `names`, since it might affect inference. */
  checkChildren(names: readonly string[]): void {
    const other = this.children.find((child) => !names.includes(child.name));
    if (other) {
      const message = `<${other.tag}> is not understood in <${this.tag}>, and could change the numbers.`;
      throw other.createError(message, "unsupported-feature", { parent: this.tag });
    }
  }

  parseNumber(word: string): number {
    const value = parseExtendedDecimal(word);
    if (!Number.isNaN(value)) return value;
    if (GROUPED.test(word)) {
      const message = `The comma in ${word} could mark decimals or thousands. Use a point.`;
      throw this.createError(message, "ambiguous-number", { text: word });
    }
    const commaValue = parseDecimal(word.replace(",", "."));
    if (!Number.isNaN(commaValue)) return commaValue;
    throw this.createError(`${quoteText(word)} in <${this.tag}> is not a number.`, "invalid-number", { text: word });
  }

  /** The words of the text, of which `owner` needs exactly `count`. */
  readWords(count: number, owner: string, text = this.content): string[] {
    this.checkChildren([]);
    const words = splitWords(text);
    if (words.length === count) return words;
    const error = createCountError(`<${this.tag}> of ${owner} has`, words.length, "value", count, { node: owner });
    throw addTextLocation(this.source, this.offset, error);
  }

  readNumbers(count: number, owner: string): number[] {
    // Beside decimal points, commas can only be separators.
    const text = this.content.replace(this.content.includes(".") ? /[,;]/g : /,\s|;/g, " ");
    return this.readWords(count, owner, text).map((word) => this.parseNumber(word));
  }
}

/** Whether the first element, after any prolog, comments and DOCTYPE, could be `root`. */
export function hasRoot(text: string, root: string): boolean {
  return /^\s*</.test(text) && new RegExp(`<${root}[\\s>/]`, "i").test(text.slice(0, 100_000));
}

/** The root element, which must be named `root` or `otherRoot`. A DOCTYPE is skipped, and entities that it declares are errors. */
export function parseXml(file: string, root: string, otherRoot = root): Element {
  // Counted first, since the elements take far more memory than their text.
  const startTag = /<[^/!?]/g;
  for (let count = 1; startTag.test(file); count++) {
    if (count > MAX_ELEMENTS) {
      const message = `The file has more than ${formatCountWithNoun(MAX_ELEMENTS, "element", "elements")}.`;
      throw new InputError(message, "limit-exceeded", { limit: MAX_ELEMENTS });
    }
  }
  const text = file.replace(/\r\n?/g, "\n");
  const document = new Element("", {}, text, 0);
  const open = [document];
  const parser = sax.parser(true);
  const createError = (message: string, code: ErrorCode = "syntax") =>
    addTextLocation(text, Math.max(0, parser.position - 1), new InputError(message, code));
  parser.onerror = ({ message }) => {
    const { tag } = open[open.length - 1];
    const cause = message.split("\n")[0].replace(/\.$/, "");
    throw createError(`This is not well-formed XML${tag && ` inside <${tag}>`}: ${cause}.`);
  };
  parser.onopentag = ({ name, attributes }) => {
    if (open.length > MAX_NESTING)
      throw createError(`Elements are nested more than ${MAX_NESTING} deep.`, "limit-exceeded");
    const element = new Element(name, attributes as Record<string, string>, text, parser.startTagPosition - 1);
    open[open.length - 1].children.push(element);
    open.push(element);
  };
  parser.onclosetag = () => open.pop();
  parser.ontext = parser.oncdata = (part) => open[open.length - 1].appendText(part);
  parser.write(text);
  if (open.length > 1) throw createError(`The file is cut short: <${open[open.length - 1].tag}> is never closed.`);
  parser.close();
  const [first, second] = document.children;
  if (first?.name !== root.toLowerCase() && first?.name !== otherRoot.toLowerCase())
    throw (first ?? document).createError(`The first element should be <${root}>.`, "unknown-format", {
      expected: root,
    });
  if (second) throw second.createError(`<${second.tag}> comes after the end of <${first.tag}>.`, "syntax");
  return first;
}

/** The words of an HTML fragment, a line for each paragraph. */
export function extractHtmlText(html: string): string {
  const { ENTITIES } = sax.parser(false);
  const character = (entity: string, code?: string, name = "") => {
    if (code) return Number(code) <= 0x10ffff ? String.fromCodePoint(Number(code)) : entity;
    return typeof ENTITIES[name] === "string" ? ENTITIES[name] : entity;
  };
  return html
    .replace(/\s+/g, " ")
    .replace(/<(p|br|li|div|tr)\b[^<>]*>/gi, "\n")
    .replace(/<[^<>]*>/g, "")
    .replace(/&(?:#(\d+)|(\w+));/g, character)
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .join("\n");
}
