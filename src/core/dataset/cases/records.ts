import { InputError } from "../../text/input-error.ts";
import { type CaseSheet, checkCaseLimits, type SheetColumn } from "./cases.ts";

/** One case: a state's name, or a number, for each node's name. An absent, null or NaN value is missing. */
export type CaseRecord = Readonly<Record<string, string | number | boolean | null | undefined>>;

function createColumn(records: readonly CaseRecord[], heading: string): SheetColumn {
  const codesByText = new Map<string, number>();
  const codes = Uint32Array.from(records, (record) => {
    const value = (Object.hasOwn(record, heading) ? record[heading] : undefined) ?? "";
    // An object in a column that names no node is harmless; in any other it is reported as unmatched.
    const text = String(value).trim();
    if (!codesByText.has(text)) codesByText.set(text, codesByText.size);
    return codesByText.get(text) ?? 0;
  });
  return { heading, values: [...codesByText.keys()], codes };
}

/** A sheet with a column for each key, whose row n is `records[n - 1]`. Unlike in a file, no row is a title or a total. */
export function convertRecordsToSheet(records: readonly CaseRecord[]): CaseSheet {
  if (!Array.isArray(records) || records.length === 0)
    throw new InputError("records must be a non-empty array of objects.", "no-data", { argument: "records" });
  const headings = new Set<string>();
  for (const [index, record] of records.entries()) {
    if (typeof record !== "object" || record === null || Array.isArray(record))
      throw new InputError(
        `records[${index}] must be an object keyed by node name; got ${record}.`,
        "invalid-argument",
        { index },
      );
    for (const key of Object.keys(record)) headings.add(key);
    checkCaseLimits(records.length, headings.size);
  }
  return {
    name: "records",
    columns: [...headings].map((heading) => createColumn(records, heading)),
    rows: Uint32Array.from(records, (_, index) => index + 1),
    decimalMark: ".",
    remarks: [],
  };
}
