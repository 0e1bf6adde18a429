import type { CaseSheet } from "../../dataset/cases/cases.ts";
import type { Network } from "../../network/network.ts";
import type { ProgressCallback } from "../../query/results/results.ts";
import { InputError, withErrorLocation } from "../../text/input-error.ts";
import { checkLimit } from "../../text/limits.ts";
import { decodeFile } from "../file-text.ts";
import { readDelimited } from "./delimited.ts";

export interface ReadOptions {
  /** The sheet of a workbook. */
  readonly sheet?: string;
  readonly onProgress?: ProgressCallback;
}

const ZIP = [0x50, 0x4b, 3, 4];
const OLD_EXCEL = [0xd0, 0xcf, 0x11, 0xe0];

/**
 * Reads a case file: CSV, TSV, Netica's .cas or an Excel workbook.
 *
 * @param source The file's bytes, gzipped or not, or its text.
 * @param name The file name, for messages. With the extension .cas, Netica's comments are removed.
 * @param network The network whose node names distinguish the header from any titles above it.
 * @param options `sheet` names a workbook's sheet; the default is the one that best fits `network`.
 * @returns The columns as text, not yet matched to nodes, with remarks on the rows that were skipped.
 * @throws {InputError} If the file is malformed, holds no cases or exceeds a limit.
 */
export async function readCases(
  source: string | Uint8Array,
  name: string,
  network: Network,
  options: ReadOptions = {},
): Promise<CaseSheet> {
  const startsWith = (bytes: readonly number[]) => bytes.every((byte, i) => source[i] === byte);
  const workbookModule = startsWith(ZIP) && (await import("./workbook.ts"));
  const readSheet = () => {
    checkLimit("caseFileBytes", source.length, "bytes in the file");
    if (startsWith(OLD_EXCEL))
      throw new InputError(
        "This workbook is in the old .xls format, or has a password. Save it as plain .xlsx or CSV.",
        "unknown-format",
      );
    if (workbookModule && typeof source !== "string")
      return workbookModule.readWorkbook(source, name, network, options.sheet);
    return readDelimited(decodeFile(source, "cases"), name, network, options.onProgress);
  };
  return withErrorLocation(() => name, readSheet);
}
