import { getNodeLabel, type Node } from "../../../../core/network/network.ts";
import { getColumnNames, type TableNode } from "../../../../core/network/table-edits.ts";

export const ROW_HEIGHT = 30;
export const HEADER_HEIGHT = 32;
const EXPERIENCE_WIDTH = 96;
const MIN_WIDTH = 360;
/** The dialog is wider than this only to show the names of the parents in full. */
const PREFERRED_MAX_WIDTH = 920;
/** The padding of a parent column, and the additional width of the arrow in its heading. */
const [LABEL_PADDING, ARROW_WIDTH] = [22, 18];
/** The number of columns of numbers to show beside long parent names, if the window has the space. */
const PREFERRED_COLUMN_COUNT = 6;
const MIN_PARENT_WIDTH = 48;

/** Widths in pixels. They depend on names alone, so nothing shifts while numbers are typed. */
export interface GridLayout {
  readonly parentWidths: readonly number[];
  /** All parent columns together. */
  readonly labelWidth: number;
  /** False if frozen parent columns would leave no space for numbers. */
  readonly isFrozen: boolean;
  /** Whether parent columns are too narrow for their names. */
  readonly isCompressed: boolean;
  readonly cellWidth: number;
  /** 0 without the column of experience, which follows the cells. */
  readonly experienceWidth: number;
  /** 0 without the column of sums. */
  readonly sumWidth: number;
  /** Whether Normalise is spelled out beside a sum. */
  readonly isWide: boolean;
  readonly width: number;
  readonly dialogWidth: number;
  /** The narrowest dialog that still shows enough numbers beside the frozen columns. */
  readonly minWidth: number;
}

const sumWidths = (widths: readonly number[]) => widths.reduce((sum, width) => sum + width, 0);

let cachedScrollbarWidth: number | undefined;

/** 0 where scrollbars float over the content. */
function getScrollbarWidth(): number {
  if (cachedScrollbarWidth === undefined) {
    const probe = document.body.appendChild(document.createElement("div"));
    probe.style.cssText = "position: fixed; width: 100px; overflow: scroll";
    cachedScrollbarWidth = probe.offsetWidth - probe.clientWidth;
    probe.remove();
  }
  return cachedScrollbarWidth;
}

function estimateColumnWidth(names: readonly string[], min: number, max: number): number {
  const longest = names.reduce((length, name) => Math.max(length, name.length), 0);
  return Math.round(Math.max(min, Math.min(max, 22 + 7.4 * longest)));
}

let textContext: CanvasRenderingContext2D | null | undefined;

function measureTextWidth(text: string, fontWeight: number): number {
  textContext ??= document.createElement("canvas").getContext("2d");
  if (!textContext) return 7.4 * text.length;
  textContext.font = `${fontWeight} 13px "Inter Variable", system-ui, sans-serif`;
  // The grid has tabular figures, which a canvas cannot measure. They are as wide as a zero.
  return Math.ceil(textContext.measureText(text.replace(/\d/g, "0")).width * 1.03);
}

function measureParentWidth(parent: Node): number {
  const stateWidths = parent.states.map(({ name }) => measureTextWidth(name, 400));
  return Math.max(
    60,
    LABEL_PADDING + Math.max(measureTextWidth(getNodeLabel(parent), 600) + ARROW_WIDTH, ...stateWidths),
  );
}

/** Caps `widths` at the highest value for which their sum is at most `maxSum`, so that the longest are cut first. */
function capWidths(widths: readonly number[], maxSum: number): number[] {
  let remaining = maxSum;
  for (const [index, width] of widths.toSorted((a, b) => a - b).entries()) {
    const cap = Math.floor(remaining / (widths.length - index));
    if (width > cap) return widths.map((each) => Math.min(each, Math.max(MIN_PARENT_WIDTH, cap)));
    remaining -= width;
  }
  return [...widths];
}

export function getExperienceBox({ width, sumWidth, experienceWidth }: GridLayout) {
  return { left: width - sumWidth - experienceWidth, width: experienceWidth };
}

export function computeGridLayout(
  node: TableNode,
  parents: readonly Node[],
  options: { hasSums: boolean; hasExperience: boolean; scrolls: boolean; windowWidth: number },
): GridLayout {
  const scrollbar = options.scrolls ? getScrollbarWidth() : 0;
  const maxWidth = options.windowWidth - 16 - scrollbar;
  const defaultWidth = Math.min(PREFERRED_MAX_WIDTH - scrollbar, maxWidth);
  const isWide = maxWidth > 520;
  const sumWidth = options.hasSums ? (isWide ? 148 : 92) : 0;
  const experienceWidth = options.hasExperience ? EXPERIENCE_WIDTH : 0;
  const columns = getColumnNames(node);
  const minCellWidth = estimateColumnWidth(
    columns,
    88,
    Math.max(148, defaultWidth / (columns.length + parents.length + 1)),
  );

  const preferredWidths = parents.map(measureParentWidth);
  const numbersWidth =
    sumWidth +
    (isWide ? experienceWidth : 0) +
    minCellWidth * Math.min(columns.length, isWide ? 3 : sumWidth > 0 ? 1 : 2);
  const parentWidths = capWidths(preferredWidths, maxWidth - numbersWidth);
  const labelWidth = sumWidths(parentWidths);
  const availableWidth = Math.min(
    maxWidth,
    Math.max(
      defaultWidth,
      labelWidth + sumWidth + experienceWidth + minCellWidth * Math.min(columns.length, PREFERRED_COLUMN_COUNT),
    ),
  );

  const remainingWidth = Math.min(MIN_WIDTH, availableWidth) - labelWidth - experienceWidth - sumWidth;
  const cellWidth = Math.max(minCellWidth, remainingWidth / columns.length);
  const width = labelWidth + cellWidth * columns.length + experienceWidth + sumWidth;
  const isFrozen = labelWidth + sumWidth + cellWidth <= availableWidth;
  const dialogWidth = Math.ceil(Math.min(width, availableWidth)) + scrollbar;
  const needed = Math.max(MIN_WIDTH, labelWidth + sumWidth + 3 * cellWidth + experienceWidth + scrollbar);
  const minWidth = Math.min(dialogWidth, needed);
  return {
    parentWidths,
    labelWidth,
    isFrozen,
    isCompressed: labelWidth < sumWidths(preferredWidths),
    cellWidth,
    experienceWidth,
    sumWidth,
    isWide,
    width,
    dialogWidth,
    minWidth,
  };
}
