/** Both indices count from 0. */
export interface CellPosition {
  readonly row: number;
  readonly column: number;
}

/** The column index of an address such as `AB12`. */
export function parseColumn(address: string): number {
  let columnNumber = 0;
  for (let offset = 0; address.charCodeAt(offset) > 64; offset++)
    columnNumber = 26 * columnNumber + (address.charCodeAt(offset) & 31);
  return columnNumber - 1;
}

export function parseAddress(address: string): CellPosition {
  return { row: Number(address.replace(/^\D+/, "")) - 1, column: parseColumn(address) };
}

export function formatAddress({ row, column }: CellPosition): string {
  let letters = "";
  for (let rest = column; rest >= 0; rest = Math.floor(rest / 26) - 1)
    letters = String.fromCharCode(65 + (rest % 26)) + letters;
  return `${letters}${row + 1}`;
}
