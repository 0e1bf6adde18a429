import { unzipSync } from "fflate";
import { decode } from "saxen";
import { InputError } from "../../../text/input-error.ts";
import { checkCompressionRatio, checkLimit } from "../../../text/limits.ts";
import { createNumberFormatter, type NumberFormatter } from "./number-format.ts";
import { type Attributes, createDamagedWorkbookError, parsePart, TextCollector } from "./xml-stream.ts";

export interface Worksheet {
  readonly name: string;
  readonly path: string;
  readonly isHidden: boolean;
}

/** What the sheets of a workbook share. A sheet is unzipped only when it is read. */
export interface Workbook {
  readonly sheets: readonly Worksheet[];
  readonly sharedStrings: readonly string[];
  readonly getFormatter: (styleIndex: number) => NumberFormatter;
  readonly readPart: PartReader;
}

type PartReader = (path: string) => Uint8Array;

function createPartReader(bytes: Uint8Array): PartReader {
  const countedPaths = new Set<string>();
  let totalBytes = 0;
  return (path) => {
    let part: Uint8Array | undefined;
    try {
      // fflate never writes more than the size that an entry declares.
      const parts = unzipSync(bytes, {
        filter({ name, size, originalSize }) {
          if (name.replaceAll("\\", "/").toLowerCase() !== path.toLowerCase()) return false;
          if (!countedPaths.has(path)) totalBytes += Math.max(size, originalSize);
          checkLimit("workbookBytes", totalBytes, "bytes in the workbook once unzipped");
          checkCompressionRatio(totalBytes, bytes.length, "Save the cases as CSV.");
          return true;
        },
      });
      [part] = Object.values(parts);
    } catch (error) {
      if (error instanceof InputError) throw error;
    }
    if (!part) throw createDamagedWorkbookError();
    countedPaths.add(path);
    return part;
  };
}

/** The worksheets, shared strings and styles that the workbook refers to, by relationship id. */
function readRelationships(readPart: PartReader) {
  const relationships = new Map<string | undefined, { type?: string; path: string }>();
  parsePart(readPart("xl/_rels/workbook.xml.rels"), {
    onOpen(name, getAttributes) {
      if (name !== "Relationship") return;
      const { Id, Type = "", Target = "" } = getAttributes();
      const path = decode(Target.startsWith("/") ? Target.slice(1) : `xl/${Target}`);
      relationships.set(Id, { type: Type.split("/").at(-1), path });
    },
  });
  return relationships;
}

function readSharedStrings(part: Uint8Array): string[] {
  const strings: string[] = [];
  const collector = new TextCollector();
  parsePart(part, {
    onOpen: (name) => collector.setElementOpen(name, true),
    onText: collector.appendText,
    onClose(name) {
      collector.setElementOpen(name, false);
      if (name === "si") checkLimit("sharedStrings", strings.push(collector.takeText()), "texts in the workbook");
    },
  });
  return strings;
}

/** Each cell style's number format: a pattern, or the id of a built-in format. */
function readNumberFormats(part: Uint8Array): (string | number)[] {
  const patterns = new Map<number, string>();
  const formatIds: number[] = [];
  // Conditional formats and named styles use the same element names in other sections.
  let section = "";
  parsePart(part, {
    onOpen(name, getAttributes) {
      if (name === "numFmts" || name === "cellXfs") section = name;
      else if (name === "xf" && section === "cellXfs") formatIds.push(Number(getAttributes().numFmtId ?? 0));
      else if (name === "numFmt" && section === "numFmts")
        patterns.set(Number(getAttributes().numFmtId), decode(getAttributes().formatCode ?? ""));
    },
    onClose(name) {
      if (name === section) section = "";
    },
  });
  return formatIds.map((id) => patterns.get(id) ?? id);
}

export function isTrue(attribute: Attributes[string]): boolean {
  return attribute === "1" || attribute === "true";
}

export function openWorkbook(bytes: Uint8Array): Workbook {
  const readPart = createPartReader(bytes);
  const relationships = readRelationships(readPart);
  const sheets: Worksheet[] = [];
  let epoch1904 = false;
  parsePart(readPart("xl/workbook.xml"), {
    onOpen(element, getAttributes) {
      if (element === "workbookPr") epoch1904 ||= isTrue(getAttributes().date1904);
      if (element !== "sheet") return;
      const { name = "", state = "visible", ...others } = getAttributes();
      const target = relationships.get(Object.entries(others).find(([key]) => key.endsWith(":id"))?.[1]);
      if (target?.type !== "worksheet") return;
      if (sheets.some(({ path }) => path === target.path)) throw createDamagedWorkbookError();
      sheets.push({ name: decode(name), path: target.path, isHidden: state !== "visible" });
      checkLimit("sheets", sheets.length, "sheets");
    },
  });
  const readOptionalPart = <T>(partType: string, parse: (part: Uint8Array) => T[]) => {
    const target = [...relationships.values()].find(({ type }) => type === partType);
    return target ? parse(readPart(target.path)) : [];
  };
  const formats = readOptionalPart("styles", readNumberFormats);
  const formatters: NumberFormatter[] = [];
  return {
    sheets,
    sharedStrings: readOptionalPart("sharedStrings", readSharedStrings),
    getFormatter: (styleIndex) =>
      (formatters[styleIndex] ??= createNumberFormatter(formats[styleIndex] ?? 0, epoch1904)),
    readPart,
  };
}
