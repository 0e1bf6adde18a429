import { createColumnNodeFinder, isWeightHeading } from "../../dataset/cases/column-matching.ts";
import { createValueFinder, isMissingText } from "../../dataset/cases/value-matching.ts";
import { hasNumericStates } from "../../dataset/sheet-intervals.ts";
import type { Finder } from "../../dataset/sheet-names.ts";
import type { Network, Node } from "../../network/network.ts";
import { isSameUnit } from "../../text/number-units.ts";

/** The header is looked for among this many rows. */
export const MAX_HEADER_SEARCH_ROWS = 200;
/** A heading is checked against this many rows below it. */
const SAMPLE_ROW_COUNT = 20;

export type Rows = readonly (readonly string[])[];

export interface Header {
  /** The index of the header's last row. */
  readonly index: number;
  /** One heading for each column; those of a two-row header are combined. */
  readonly headings: readonly string[];
  /** The non-empty rows above the header, counted from 1. */
  readonly titleRows: readonly number[];
  /** Higher for a likelier header, so that separators and sheets can be compared. The integer part is for nodes. */
  readonly score: number;
}

/** A path such as //server/photo.jpg, with values beside it, is data. */
export function isComment(row: readonly string[]): boolean {
  const first = row[0]?.trimStart() ?? "";
  return first.startsWith("//") && (row.length === 1 || /^\/\/+(\s|$)/.test(first));
}

const BRACKETED = /^[([](.+)[)\]]$/;
const NO_UNIT = /^[([]?[-–—][)\]]?$/;

/** Scores candidate headers by the nodes that they name, and by whether the rows below hold those nodes' values. */
class HeaderScorer {
  private readonly findColumnNode: (heading: string) => { node: Node } | undefined;
  private readonly valueFinders = new Map<Node, Finder>();

  constructor(network: Network) {
    this.findColumnNode = createColumnNodeFinder(network);
  }

  findNode(heading = ""): Node | undefined {
    return heading === "" ? undefined : this.findColumnNode(heading)?.node;
  }

  isValue(node: Node | undefined, text = ""): boolean {
    if (!node || text === "") return false;
    const find = this.valueFinders.get(node) ?? createValueFinder(node, { decimalMark: "." });
    this.valueFinders.set(node, find);
    return find(text) >= 0 || /^~?\{.*\}$/.test(text);
  }

  /** Each node counts 2 with one of its values below, 1 with any cell below, and 0 as a mere word of a long title. */
  getScore(headings: readonly string[], below: Rows): number {
    const points = new Map<Node | string, number>();
    for (const [column, heading] of headings.entries()) {
      const node = this.findNode(heading);
      if (!node && !isWeightHeading(heading)) continue;
      const isConfirmed = below.some((row) => !row[headings.length] && this.isValue(node, row[column]));
      const point = isConfirmed ? 2 : Number(below.some((row) => row.length > column));
      points.set(node ?? heading, Math.max(point, points.get(node ?? heading) ?? 0));
    }
    return [...points.values()].reduce((sum, point) => sum + point, 0);
  }

  /** Returns one heading for each column, or undefined if `lower` is a case. */
  combineRows(upper: readonly string[], lower: readonly string[]): string[] | undefined {
    if (lower.some((text, column) => this.isValue(this.findNode(upper[column]), text))) return undefined;
    return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
      const [top, bottom] = [upper[column] ?? "", NO_UNIT.test(lower[column]) ? "" : (lower[column] ?? "")];
      if (top === "" || bottom === "" || top === bottom) return bottom || top;
      if (this.findNode(bottom)) return bottom;
      if (this.findNode(top)) return `${top} (${BRACKETED.exec(bottom)?.[1] ?? bottom})`;
      return `${top} ${bottom}`;
    });
  }

  /** Whether `row` holds units for `headings`, or repeats them as cells merged downwards do. */
  isSecondRow(headings: readonly string[], row: readonly string[]): boolean {
    if (row.every((text) => text === "" || NO_UNIT.test(text))) return true;
    return row.some((text, column) => {
      const node = this.findNode(headings[column]);
      if (!node || isMissingText(text)) return false;
      if (text === headings[column]) return true;
      // Without brackets, only a compound unit cannot be a misspelt state.
      const isUnit = /^[([][^\d]+[)\]]$|^\p{L}+\/\p{L}+$|^[%°]/u.test(text) || isSameUnit(text, node.unit ?? "");
      return isUnit && hasNumericStates(node);
    });
  }
}

/** Finds the row, or pair of rows, with the highest score or, if none names a node, the first that fills the most cells. */
export function createHeaderFinder(network: Network): (rows: Rows) => Header {
  const scorer = new HeaderScorer(network);
  return (source) => {
    const rows = source
      .slice(0, MAX_HEADER_SEARCH_ROWS + SAMPLE_ROW_COUNT)
      .map((row, index) => ({ index, cells: isComment(row) ? [] : row.map((cell) => cell.trim()) }))
      .filter(({ cells }) => cells.some(Boolean));
    const getSample = (offset: number) =>
      rows.slice(offset + 1, offset + 1 + SAMPLE_ROW_COUNT).map(({ cells }) => cells);
    const scores = rows.map(({ cells }, offset) => scorer.getScore(cells, getSample(offset)));
    let best = { first: 0, index: 0, headings: [] as readonly string[], points: 0, filled: 0 };
    for (const [offset, { index, cells }] of rows.entries()) {
      if (index >= MAX_HEADER_SEARCH_ROWS) break;
      let candidate = { first: index, index, headings: cells, points: scores[offset] };
      const next = rows[offset + 1];
      const isPair = next?.index === index + 1 && offset + 2 < rows.length;
      const mayImprove = scores[offset] > 0 || (best.points === 0 && cells.filter(Boolean).length > 1);
      const combined = isPair && mayImprove ? scorer.combineRows(cells, next.cells) : undefined;
      if (combined) {
        const points = scorer.getScore(combined, getSample(offset + 1));
        const isSecondRow = cells.filter(Boolean).length > 1 || next.cells.filter(Boolean).length === 1;
        if (
          points > Math.max(scores[offset], scores[offset + 1]) ||
          (isSecondRow && points >= scores[offset + 1] && scorer.isSecondRow(cells, next.cells))
        )
          candidate = { first: index, index: next.index, headings: combined, points };
      }
      const filled = candidate.headings.filter(Boolean).length;
      // Of rows that score the same, a title has one cell and a header more.
      const isWider = candidate.points === 0 ? filled > 1.5 * best.filled : best.filled === 1 && filled > 1;
      if (candidate.points > best.points || (candidate.points === best.points && isWider))
        best = { ...candidate, filled };
    }
    return {
      index: best.index,
      headings: best.headings,
      titleRows: rows.filter(({ index }) => index < best.first).map(({ index }) => index + 1),
      score: best.points + 1 - 1 / (1 + best.filled),
    };
  };
}
