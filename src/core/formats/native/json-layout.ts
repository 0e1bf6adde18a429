import { type Cell, isRemainder, unwrapRemainder } from "../../network/cell.ts";

/** A key and its JSON text. A field without text is not written. */
export type Field = readonly [key: string, text: string | undefined];

/** JSON on one line, spaced as a person would type it. Undefined for a value that is absent. */
export function formatInline(value: unknown): string | undefined {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(formatInline).join(", ")}]`;
  const present = Object.entries(value).filter(([, each]) => each !== undefined);
  const fields = present.map(([key, each]) => `${JSON.stringify(key)}: ${formatInline(each)}`);
  return fields.length > 0 ? `{ ${fields.join(", ")} }` : "{}";
}

/** Adds strings instead of joining them, so that a cached table is not copied at each level. */
export function formatBlock(brackets: "[]" | "{}", items: readonly string[], depth: number): string {
  if (items.length === 0) return brackets;
  const indent = `\n${"  ".repeat(depth)}`;
  let text = "";
  for (const item of items) text += `${text ? "," : brackets[0]}${indent}  ${item}`;
  return text + indent + brackets[1];
}

export function formatObject(fields: readonly Field[], depth: number): string {
  const items = fields.flatMap(([key, text]) => (text === undefined ? [] : `"${key}": ${text}`));
  return formatBlock("{}", items, depth);
}

export function formatCell(cell: Cell): string {
  const plain = unwrapRemainder(cell);
  return typeof plain === "string" ? `"${plain}"` : String(plain);
}

export const formatRow = (row: readonly Cell[]) => `[${row.map(formatCell).join(", ")}]`;

export function formatRemainders(cells: readonly Cell[]): Field {
  const remainders: number[] = [];
  for (let index = 0; index < cells.length; index++) if (isRemainder(cells[index])) remainders.push(index);
  return ["remainders", remainders.length > 0 ? formatInline(remainders) : undefined];
}
