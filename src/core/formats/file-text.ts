import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { getEncoding } from "encoding-sniffer/sniffer";
import isUtf8 from "isutf8";
import { Inflate } from "pako";
import { InputError } from "../text/input-error.ts";
import { checkCompressionRatio, checkLimit } from "../text/limits.ts";
import { addTextLocation } from "./common/errors.ts";

const SIZE_LIMITS = { network: "fileBytes", cases: "caseFileBytes" } as const;

type FileKind = keyof typeof SIZE_LIMITS;

/** pako, unlike fflate, verifies the checksum. */
function inflateChunks(compressed: Uint8Array, onChunk: (chunk: Uint8Array) => void): void {
  const stream = new Inflate();
  stream.onData = onChunk;
  if (!stream.push(compressed, true))
    throw new InputError(`This gzip file is damaged or cut short (${stream.msg}).`, "damaged-file", {
      cause: stream.msg,
    });
}

/** The first pass only measures, so that the limits are checked before the output is allocated. */
function gunzip(compressed: Uint8Array, kind: FileKind): Uint8Array {
  let size = 0;
  inflateChunks(compressed, ({ length }) => {
    size += length;
    checkLimit(SIZE_LIMITS[kind], size, "bytes once unzipped");
    // Cases compress without bound, and are parsed in chunks.
    if (kind === "network") checkCompressionRatio(size, compressed.length, "If you trust the file, unzip it first.");
  });
  const bytes = new Uint8Array(size);
  let offset = 0;
  inflateChunks(compressed, (chunk) => {
    bytes.set(chunk, offset);
    offset += chunk.length;
  });
  return bytes;
}

export function assertNoReplacementCharacter(text: string): void {
  const offset = text.indexOf("\uFFFD");
  if (offset < 0) return;
  const message =
    "This character is not valid in the file's encoding, or was lost in an earlier conversion. Type it again, and save the file as UTF-8.";
  throw addTextLocation(text, offset, new InputError(message, "invalid-encoding"));
}

/** Decodes a file, gzipped or not: UTF-8 or Windows-1252, unless a byte-order mark or XML declaration names another. */
export function decodeFile(source: string | Uint8Array, kind: FileKind = "network"): string {
  checkLimit(SIZE_LIMITS[kind], source.length, "bytes in the file");
  // Node's readFile leaves the mark in a string.
  if (typeof source === "string") return source.replace(/^\uFEFF/, "");
  const bytes = source[0] === 0x1f && source[1] === 0x8b ? gunzip(source, kind) : source;
  const isValidUtf8 = isUtf8(bytes);
  // 64 bytes hold a declaration, but not an HTML <meta> quoted in a title.
  const options = { defaultEncoding: isValidUtf8 ? "utf-8" : "windows-1252", maxBytes: 64 };
  const text = legacyHookDecode(bytes, getEncoding(bytes, options));
  if (!isValidUtf8) assertNoReplacementCharacter(text);
  return text;
}
