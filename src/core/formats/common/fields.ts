import { quoteText } from "../../text/quote.ts";
import { parseExtendedDecimal, type Scanner } from "./scanner.ts";

/** What follows `name =` in Netica's and Hugin's files, without its brackets. */
export interface Field {
  readonly name: string;
  readonly offset: number;
  readonly end: number;
  /** Text, with "" for an empty item between commas. Only a table's numbers are numbers. */
  readonly items: readonly (string | number)[];
}

/** By name in lower case. */
export type Fields = ReadonlyMap<string, Field>;

/** Reads a field from after its "=" to its semicolon. Brackets are redundant, and do not always match. */
export function readField(scanner: Scanner, name: string, offset: number, isTable: boolean): Field {
  const items: (string | number)[] = [];
  let isList = false;
  let isItemEmpty = false;
  for (;;) {
    if (isTable) scanner.readNumbers(items as number[], items.length);
    if (scanner.take("(")) {
      isList = true;
      isItemEmpty = true;
    } else if (scanner.take(")")) {
      isItemEmpty = false;
    } else if (scanner.take(",")) {
      if (isItemEmpty && !isTable) items.push("");
      isItemEmpty = true;
    } else if (scanner.atName) {
      items.push(scanner.readName());
      isItemEmpty = false;
    } else if (!isList && items.length <= 1 && scanner.at("{")) {
      // A font, as in `nodefont = font { size = 9; }`.
      scanner.skipBlock();
    } else break;
  }
  const end = scanner.offset;
  if (!scanner.take(";") && !scanner.at("}")) throw scanner.createSyntaxError(`the ";" that ends ${quoteText(name)}`);
  return { name, offset, end, items };
}

/** Fields that affect inference may not conflict. For any other field the last value is used. */
const DEFINING_FIELDS = /^(kind|states|levels|state_values|parents|probs|functable|data|evidence)$/;

export function addField(scanner: Scanner, fields: Map<string, Field>, field: Field): void {
  const key = field.name.toLowerCase();
  const previousItems = fields.get(key)?.items;
  if (previousItems && DEFINING_FIELDS.test(key) && String(previousItems) !== String(field.items)) {
    const message = `${quoteText(field.name)} is given twice, with different values.`;
    throw scanner.createError(field.offset, message, "duplicate-definition", { field: field.name });
  }
  fields.set(key, field);
}

export function getFieldWords(fields: Fields, name: string): string[] {
  return fields.get(name)?.items.map(String) ?? [];
}

/** Empty if the field is absent. */
export function getFieldText(fields: Fields, name: string): string {
  return getFieldWords(fields, name).join(" ").replace(/\r\n?/g, "\n");
}

/** NaN for what is not a number. */
export function getFieldNumbers(fields: Fields, name: string): number[] {
  return getFieldWords(fields, name).map(parseExtendedDecimal);
}

export const MAX_COORDINATE = 1e9;

export function getFieldPoint(fields: Fields, name: string): { x: number; y: number } | undefined {
  const [x, y] = getFieldNumbers(fields, name);
  return Math.abs(x) < MAX_COORDINATE && Math.abs(y) < MAX_COORDINATE ? { x, y } : undefined;
}

/** A row to a line, with a pair of brackets for each parent. `cardinalities` are the parents' state counts. */
export function nestRows(
  rows: readonly string[],
  cardinalities: readonly number[],
  separator: string,
  indent: string,
): string {
  const lines = rows.map((row, index) => {
    let [opening, closing] = [0, 0];
    for (let p = cardinalities.length - 1, span = 1; p >= 0; p--) {
      span *= cardinalities[p];
      if (index % span === 0) opening++;
      else if ((index + 1) % span !== 0) break;
      if ((index + 1) % span === 0) closing++;
    }
    return "(".repeat(opening).padStart(cardinalities.length) + row + ")".repeat(closing);
  });
  return lines.join(`${separator}\n${indent}`);
}

/** The cells of a table as text, a row at a time. */
export function formatRows(cells: readonly (string | number)[], width: number, separator: string): string[] {
  const rows: string[] = [];
  for (let start = 0; start < cells.length; start += width)
    rows.push(cells.slice(start, start + width).join(separator));
  return rows;
}
