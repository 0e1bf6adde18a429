import type { Cell } from "../../network/cell.ts";
import { stateNamed } from "../../network/names.ts";
import type { Node } from "../../network/network.ts";
import { countRows, getRowLabel } from "../../network/table-layout.ts";
import { InputError } from "../../text/input-error.ts";
import { checkLimit } from "../../text/limits.ts";
import { formatCountWithNoun } from "../../text/list-format.ts";
import { convertZeroRowsToBlank } from "../common/incomplete-rows.ts";
import type { Warnings } from "../common/messages.ts";
import { readRowNumbers } from "../common/row-numbers.ts";
import type { Scanner } from "../common/scanner.ts";
import { type Property, readNames, readProperty } from "./bif-syntax.ts";

/** The source of the numbers in a row. */
const [UNLISTED, BY_WILDCARD, BY_NAME] = [0, 1, 2];

interface Block {
  readonly node: Node;
  readonly parents: readonly Node[];
  readonly parentStates: readonly ReadonlyMap<string, number>[];
  /** Holds no null until the end, so that it stays an array of unboxed doubles. */
  readonly cells: number[];
  readonly rowSources: Uint8Array;
}

/** Reads the bodies of a BIF file's probability blocks. */
export class BifTableReader {
  private readonly scanner: Scanner;
  private readonly warnings: Warnings;
  private readonly stateIndices = new Map<Node, Map<string, number>>();
  private readonly rowNumbers: number[] = [];
  private wildcardCells = 0;

  constructor(scanner: Scanner, warnings: Warnings) {
    this.scanner = scanner;
    this.warnings = warnings;
  }

  read(node: Node, parents: readonly Node[], onProperty: (property: Property) => void): Cell[] {
    const { scanner } = this;
    const width = node.states.length;
    const rowSources = new Uint8Array(countRows(parents));
    const cells = new Array<number>(rowSources.length * width).fill(0);
    const block = {
      node,
      parents,
      parentStates: parents.map((parent) => this.getStateIndices(parent)),
      cells,
      rowSources,
    };
    let table: number[] | undefined;
    let defaultRow: number[] | undefined;
    scanner.expect("{");
    while (!scanner.take("}")) {
      const start = scanner.offset;
      if (scanner.take("(")) this.readRow(block, start);
      else if (scanner.takeKeyword("table")) {
        if (table)
          throw scanner.createError(start, `${node.name} has a second table.`, "duplicate-definition", {
            node: node.name,
          });
        table = readRowNumbers(scanner, [], cells.length, "The table", node, start);
      } else if (scanner.takeKeyword("default")) {
        if (defaultRow)
          throw scanner.createError(start, `${node.name} has a second default row.`, "duplicate-definition", {
            node: node.name,
          });
        defaultRow = readRowNumbers(scanner, [], width, "The default row", node, start);
      } else if (scanner.takeKeyword("property")) onProperty(readProperty(scanner));
      else if (!scanner.take(";")) {
        throw scanner.createSyntaxError(
          `"table", "default", a row in brackets or the "}" that ends the table of ${node.name}`,
        );
      }
    }
    for (let row = rowSources.indexOf(UNLISTED); row >= 0; row = rowSources.indexOf(UNLISTED, row + 1)) {
      // In `table` the node's own state varies slowest.
      for (let s = 0; s < width; s++)
        cells[row * width + s] = table?.[s * rowSources.length + row] ?? defaultRow?.[s] ?? 0;
    }
    return convertZeroRowsToBlank(node, cells, this.warnings);
  }

  private readRow(block: Block, start: number): void {
    const { node, cells, rowSources } = block;
    const width = node.states.length;
    const targetRows = this.readPlainLabels(block) ?? this.readAnyLabels(block, start);
    const numbers = readRowNumbers(this.scanner, this.rowNumbers, width, "This row", node, start);
    if (typeof targetRows !== "number") {
      for (const row of targetRows) {
        for (let s = 0; s < width; s++) cells[row * width + s] = numbers[s];
        rowSources[row] = BY_WILDCARD;
      }
      return;
    }
    for (let s = 0; s < width; s++) {
      if (rowSources[targetRows] === BY_NAME && cells[targetRows * width + s] !== numbers[s]) {
        const label = getRowLabel(block.parents, targetRows) || "no parents";
        const message = `${node.name} has two different rows for ${label}.`;
        throw this.scanner.createError(start, message, "duplicate-definition", { node: node.name, row: label });
      }
      cells[targetRows * width + s] = numbers[s];
    }
    rowSources[targetRows] = BY_NAME;
  }

  /** The row, if its labels are one known state for each parent, as nearly all are. */
  private readPlainLabels({ parents, parentStates }: Block): number | undefined {
    const { scanner } = this;
    let row = 0;
    for (let p = 0; p < parents.length; p++) {
      const state = scanner.atName ? parentStates[p].get(scanner.readName()) : undefined;
      if (state === undefined) return undefined;
      row = row * parents[p].states.length + state;
      scanner.take(",");
    }
    return scanner.take(")") ? row : undefined;
  }

  /** The row for labels with spaces or in another letter case, or the rows where a label is aGrUM's wildcard. */
  private readAnyLabels({ node, parents }: Block, start: number): number | number[] {
    const { scanner } = this;
    scanner.moveTo(start + 1);
    const labels = readNames(scanner, (words) => words.length === parents.length);
    scanner.expect(")");
    const findRows = () => {
      if (labels.length !== parents.length) {
        const has = `${node.name} has ${formatCountWithNoun(parents.length, "parent", "parents")}`;
        throw new InputError(
          `This row names ${formatCountWithNoun(labels.length, "state", "states")}, but ${has}.`,
          "count-mismatch",
          { node: node.name, actual: labels.length, expected: parents.length },
        );
      }
      let rows = [0];
      for (const [p, parent] of parents.entries()) {
        const states = this.resolveStateLabel(parent, labels[p]);
        if (parent.states.length === 1) continue;
        const extendedRows: number[] = [];
        for (const row of rows) for (const state of states) extendedRows.push(row * parent.states.length + state);
        rows = extendedRows;
      }
      if (rows.length === 1) return rows[0];
      this.wildcardCells += rows.length * node.states.length;
      checkLimit("networkCells", this.wildcardCells, "cells filled by rows with *");
      return rows;
    };
    return scanner.withLocation(start, findRows);
  }

  private resolveStateLabel(node: Node, label: string): number[] {
    const indices = this.getStateIndices(node);
    if (label === "*" && !indices.has(label)) return node.states.map((_, index) => index);
    const index = indices.get(label) ?? node.states.indexOf(stateNamed(node, label));
    indices.set(label, index);
    return [index];
  }

  private getStateIndices(node: Node): Map<string, number> {
    let indices = this.stateIndices.get(node);
    if (!indices) {
      indices = new Map(node.states.map((state, index) => [state.name, index]));
      this.stateIndices.set(node, indices);
    }
    return indices;
  }
}
