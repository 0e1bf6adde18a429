/// <reference path="./saxen.d.ts" />
import { Parser } from "saxen";
import { InputError } from "../../../text/input-error.ts";
import { checkLimit } from "../../../text/limits.ts";

const CHUNK_BYTES = 65_536;

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Element names are passed without their namespace prefix, and attribute values with their entities undecoded. */
export interface XmlHandlers {
  readonly onOpen: (name: string, getAttributes: () => Attributes) => void;
  readonly onClose?: (name: string) => void;
  readonly onText?: (text: string) => void;
}

export function createDamagedWorkbookError(): InputError {
  return new InputError(
    "This is not an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV.",
    "damaged-file",
  );
}

/** Yields the text of an XML part in chunks that never divide a tag. */
export function* decodeChunks(part: Uint8Array): Generator<string> {
  const decoder = new TextDecoder();
  for (let start = 0, end = 0; start < part.length; start = end) {
    end = part.indexOf("<".charCodeAt(0), start + CHUNK_BYTES);
    if (end < 0) end = part.length;
    checkLimit("rowCharacters", end - start - CHUNK_BYTES, "characters in one XML element");
    yield decoder.decode(part.subarray(start, end));
  }
}

/** Uses saxen, which is several times faster than the sax parser that network files need for its error locations. */
export function createXmlParser({ onOpen, onClose, onText }: XmlHandlers): Parser {
  const removePrefix = (name: string) => name.slice(name.indexOf(":") + 1);
  return new Parser()
    .on("openTag", (name, getAttributes) => onOpen(removePrefix(name), getAttributes))
    .on("closeTag", (name) => onClose?.(removePrefix(name)))
    .on("text", (text, decodeEntities) => onText?.(decodeEntities(text)))
    .on("cdata", (text) => onText?.(text))
    .on("error", () => {
      throw createDamagedWorkbookError();
    });
}

export function parsePart(part: Uint8Array, handlers: XmlHandlers): void {
  const parser = createXmlParser(handlers);
  for (const chunk of decodeChunks(part)) parser.write(chunk);
  parser.end();
}

/** Joins the runs of a shared string or a cell, without the phonetic guides (`rPh`) of East Asian text. */
export class TextCollector {
  private text = "";
  private isInText = false;
  private isInPhoneticRun = false;

  setElementOpen(name: string, isOpen: boolean): void {
    if (name === "v" || name === "t") this.isInText = isOpen;
    else if (name === "rPh") this.isInPhoneticRun = isOpen;
  }

  readonly appendText = (text: string): void => {
    if (this.isInText && !this.isInPhoneticRun) this.text += text;
  };

  /** Returns the text, with escapes such as `_x000D_` decoded, and clears it. */
  takeText(): string {
    const { text } = this;
    this.text = "";
    if (!text.includes("_x")) return text;
    return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));
  }
}
