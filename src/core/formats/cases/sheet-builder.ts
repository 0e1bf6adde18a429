import { type CaseSheet, checkCaseLimits } from "../../dataset/cases/cases.ts";
import type { Network } from "../../network/network.ts";
import { InputError } from "../../text/input-error.ts";
import { formatCountWithNoun, formatList, selectPluralForm } from "../../text/list-format.ts";
import { isComment } from "./header.ts";
import { createRowClassifier } from "./row-classifier.ts";
import { isUnlabelledTotalsRow } from "./totals-row.ts";

const MAX_LISTED_ROWS = 21;

/** Gathers the rows beneath a header one at a time, so that a file's cells are never all held as strings. */
export class SheetBuilder {
  private readonly columns: { heading: string; codesByText: Map<string, number>; codes: Uint8Array | Uint32Array }[];
  private readonly rows: number[] = [];
  private readonly shortRows: number[] = [];
  private readonly emptyRows: number[] = [];
  private readonly commentRows: number[] = [];
  private readonly repeatedHeaderRows: number[] = [];
  private readonly summaryRows: number[] = [];
  /** Possible totals and notes. They are cases only if an ordinary row follows. */
  private readonly footer: [cells: string[], rowNumber: number][] = [];
  private readonly titleRows: readonly number[];
  private readonly classifyRow: ReturnType<typeof createRowClassifier>;
  private capacity = 16;

  constructor(header: readonly string[], network: Network, titleRows: readonly number[] = []) {
    checkCaseLimits(0, header.length);
    this.columns = header.map((text) => ({
      heading: text.trim(),
      codesByText: new Map(),
      codes: new Uint8Array(this.capacity),
    }));
    this.titleRows = titleRows;
    this.classifyRow = createRowClassifier(
      this.columns.map(({ heading }) => heading),
      network,
    );
  }

  /** Skips comments, empty rows, repeats of the header, totals and notes; `finish` reports them. */
  add(row: readonly string[], rowNumber: number): void {
    const { columns, footer } = this;
    const width = row.findLastIndex((cell) => cell !== "" && cell.trim() !== "") + 1;
    if (width === 0) {
      if (row.length > 1) this.emptyRows.push(rowNumber);
      return;
    }
    const cells = row.map((cell) => cell.trim());
    if (isComment(row)) this.commentRows.push(rowNumber);
    else if (columns.length > 1 && columns.every(({ heading }, column) => heading === cells[column]))
      this.repeatedHeaderRows.push(rowNumber);
    else {
      const kind = this.classifyRow(cells, width);
      if (kind === "skipped") this.summaryRows.push(rowNumber);
      else if (kind === "footer") footer.push([cells, rowNumber]);
      else {
        if (footer.length > 0) for (const footerRow of footer.splice(0)) this.storeRow(...footerRow);
        this.storeRow(cells, rowNumber);
      }
    }
  }

  private storeRow(cells: readonly string[], rowNumber: number): void {
    const { columns, rows } = this;
    const width = cells.findLastIndex(Boolean) + 1;
    if (width > columns.length) {
      const message = `Row ${rowNumber} has ${formatCountWithNoun(width, "value", "values")}, but the header has ${formatCountWithNoun(columns.length, "column", "columns")}. Put quotes around any value that holds the separator.`;
      throw new InputError(message, "count-mismatch", { row: rowNumber, actual: width, expected: columns.length });
    }
    if (cells.length < columns.length && columns[cells.length].heading) this.shortRows.push(rowNumber);
    checkCaseLimits(rows.length + 1, columns.length);
    if (rows.length === this.capacity) this.grow();
    for (let column = 0; column < columns.length; column++) {
      const { codesByText } = columns[column];
      const text = cells[column] ?? "";
      let code = codesByText.get(text);
      if (code === undefined) {
        code = codesByText.size;
        codesByText.set(text, code);
        if (code === 256) columns[column].codes = new Uint32Array(columns[column].codes);
      }
      columns[column].codes[rows.length] = code;
    }
    rows.push(rowNumber);
  }

  private grow(): void {
    this.capacity *= 2;
    for (const column of this.columns) {
      const codes = new (column.codesByText.size > 256 ? Uint32Array : Uint8Array)(this.capacity);
      codes.set(column.codes);
      column.codes = codes;
    }
  }

  private removeUnlabelledTotals(): void {
    const lastIndex = this.rows.length - 1;
    const columns = this.columns.map(({ codesByText, codes }) => ({ values: [...codesByText.keys()], codes }));
    if (lastIndex < 2 || !isUnlabelledTotalsRow(columns, lastIndex)) return;
    this.summaryRows.push(...this.rows.splice(lastIndex));
    for (const [column, { values, codes }] of columns.entries()) {
      const code = codes[lastIndex];
      if (codes.indexOf(code) === lastIndex) this.columns[column].codesByText.delete(values[code]);
    }
  }

  finish(name: string): CaseSheet {
    this.removeUnlabelledTotals();
    const count = this.rows.length;
    if (count === 0)
      throw new InputError(
        "There are no cases. Put the nodes' names in one row, and a case in each row below.",
        "no-data",
      );
    const columns = this.columns
      .map(({ heading, codesByText, codes }) => ({
        heading,
        values: [...codesByText.keys()],
        codes: codes.slice(0, count),
      }))
      .filter(({ heading, values }) => heading || values.some(Boolean));
    const formatRemark = (text: string, rows: readonly number[]) =>
      rows.length > 0
        ? [`${text}: ${selectPluralForm(rows.length, "row", "rows")} ${formatList(rows.map(String), MAX_LISTED_ROWS)}.`]
        : [];
    const remarks = [
      ...formatRemark("Titles above the header are skipped", this.titleRows),
      ...formatRemark(
        "Totals and notes are not cases",
        [...this.summaryRows, ...this.footer.map(([, row]) => row)].sort((a, b) => a - b),
      ),
      ...formatRemark("Comments are skipped", this.commentRows),
      ...formatRemark("Repeats of the header are skipped", this.repeatedHeaderRows),
      ...formatRemark("Where a row ends early, its last values count as missing", this.shortRows),
      ...formatRemark(
        "Wholly empty rows are not cases",
        this.emptyRows.filter((row) => row < this.rows[count - 1]),
      ),
    ];
    return { name, columns, rows: Uint32Array.from(this.rows), remarks };
  }
}
