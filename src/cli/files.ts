import { constants, createReadStream, existsSync } from "node:fs";
import { access, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { NetworkDocument } from "../core/document/document.ts";
import type { Parsed } from "../core/formats/format.ts";
import { parseNetwork } from "../core/formats/parse.ts";
import { getMissingClasses, InputError } from "../core/text/input-error.ts";
import { checkLimit, LIMITS, type LimitName } from "../core/text/limits.ts";
import { findClassFiles } from "./class-files.ts";
import { wrapSystemError } from "./system-error.ts";
import { printWarnings } from "./terminal.ts";

/** Refuses a file over `limit` without reading it. A pipe has no size, so it is read to one byte past the limit. */
export async function readBytes(path: string, limit: LimitName = "fileBytes"): Promise<Uint8Array> {
  try {
    const stats = await stat(path);
    checkLimit(limit, stats.size, `bytes in ${path}`);
    if (stats.isFile()) return await readFile(path);
    const stream = createReadStream(path, { end: LIMITS[limit] });
    const chunks = await stream.toArray();
    checkLimit(limit, stream.bytesRead, `bytes in ${path}`);
    return Buffer.concat(chunks);
  } catch (error) {
    throw error instanceof InputError ? error : wrapSystemError(error, `Cannot read ${path}`);
  }
}

/** Reads the files of Hugin classes from the directory of `path` as they are found to be missing. */
async function parseFile(path: string): Promise<Parsed> {
  const source = await readBytes(path);
  const classFiles: Record<string, Uint8Array> = {};
  for (;;) {
    try {
      return parseNetwork(source, path, { classFiles });
    } catch (error) {
      const classNames = getMissingClasses(error);
      const classPaths = classNames ? await findClassFiles(path, classNames, Object.keys(classFiles)) : [];
      if (classPaths.length === 0) throw error;
      for (const classPath of classPaths) classFiles[classPath] = await readBytes(classPath);
    }
  }
}

export async function readNetwork(path: string): Promise<NetworkDocument> {
  const { network, warnings } = await parseFile(path);
  printWarnings(warnings.map((warning) => `${path}: ${warning}`));
  return network;
}

/** Writes beside the file and then renames, so that a failure leaves what was there. */
export async function replaceFile(path: string, text: string): Promise<void> {
  try {
    const exists = existsSync(path);
    const target = exists ? await realpath(path) : path;
    if (exists) await access(target, constants.W_OK);
    const mode = exists ? (await stat(target)).mode : undefined;
    const temporaryPath = join(dirname(target), `.bayesboard-${process.pid}-${Date.now()}.tmp`);
    try {
      await writeFile(temporaryPath, text, { flag: "wx", mode, flush: true });
      await rename(temporaryPath, target);
    } finally {
      await rm(temporaryPath, { force: true });
    }
  } catch (error) {
    throw wrapSystemError(error, `Cannot write ${path}`);
  }
}
