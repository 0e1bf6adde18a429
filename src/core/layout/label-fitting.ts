import type { Size } from "../network/network.ts";
import { areOverlapping, type Box, containsBox, expandBox, getBoundingBox, intersectBoxes } from "./geometry.ts";
import { splitGraphemes, splitWords } from "./label-abbreviation.ts";

/** In screen pixels, as is every length in this file. The font size has a margin for rounding. */
export const LABEL = { minFontSize: 10.1, lineHeight: 1.1, gap: 3, maxGrowth: 40, maxOverhang: 18 } as const;

const MAX_LINE_COUNT = 5;

export interface LabelRequest {
  readonly title: string;
  readonly box: Box;
  /** The width and height of the label that the title cannot use: padding, bar and finding. */
  readonly reserved: Size;
}

export interface Label {
  /** Contains the request's box. */
  readonly box: Box;
  /** Empty if no distinct form of the title fits. */
  readonly lines: readonly string[];
  readonly fontSize: number;
}

export interface Typesetter {
  /** The width of `text` at a font size of 1. */
  readonly measureText: (text: string) => number;
  /** Ever shorter forms of `title`, starting with the title itself. */
  readonly abbreviate: (title: string) => readonly string[];
}

/** Greedy line breaking at `width` ems. With `breaksWords`, a word wider than a line is hyphenated evenly. */
function breakLines(text: string, width: number, { measureText }: Typesetter, breaksWords: boolean): string[] {
  const lines: string[] = [];
  for (const word of splitWords(text).flatMap((each) => each.split(/(?<=.…)/))) {
    const joined = `${lines.at(-1)}${word}`;
    const wordWidth = measureText(word.trimEnd());
    if (lines.length > 0 && measureText(joined.trimEnd()) <= width) lines[lines.length - 1] = joined;
    else if (!breaksWords || wordWidth <= width || word.length < 7) lines.push(word);
    else {
      const graphemes = splitGraphemes(word);
      const length = Math.max(3, Math.ceil(graphemes.length / Math.ceil(wordWidth / width)));
      for (let start = 0; start < graphemes.length; start += length)
        lines.push(graphemes.slice(start, start + length).join("") + (start + length < graphemes.length ? "-" : ""));
    }
  }
  return lines;
}

/** The size of the label that holds `lines`, and is no smaller than the request's box. */
function getLabelSize({ box, reserved }: LabelRequest, lines: string[], fontSize: number, typesetter: Typesetter) {
  const textWidth = fontSize * Math.max(...lines.map((line) => typesetter.measureText(line.trimEnd())));
  return {
    width: Math.max(box.width, textWidth + reserved.width),
    height: Math.max(box.height, lines.length * fontSize * LABEL.lineHeight + reserved.height),
  };
}

/** The label of `text` within the request's own box, if it fits. */
function fitInside(request: LabelRequest, text: string, fontSize: number, typesetter: Typesetter): Label | undefined {
  const { box, reserved } = request;
  const lines = breakLines(text, (box.width - reserved.width) / fontSize, typesetter, false);
  const { width, height } = getLabelSize(request, lines, fontSize, typesetter);
  return width <= box.width && height <= box.height ? { box, lines, fontSize } : undefined;
}

/** The longest form of the title that fits in the request's own box at `fontSize`. */
export function fitLabelInside(request: LabelRequest, fontSize: number, typesetter: Typesetter): Label | undefined {
  for (const text of typesetter.abbreviate(request.title)) {
    const label = fitInside(request, text, fontSize, typesetter);
    if (label) return label;
  }
  return undefined;
}

/** A box of `size` within `bounds` that contains `box`, avoids `obstacles` and is as centred on `box` as possible. */
function findFreeBox(box: Box, size: Size, obstacles: readonly Box[], bounds: Box): Box | undefined {
  const listOffsets = (axis: "x" | "y", extent: "width" | "height") => {
    const [min, max] = [box[axis] + box[extent] - size[extent], box[axis]];
    const centre = (min + max) / 2;
    const abutting = obstacles.flatMap((other) => [other[axis] + other[extent], other[axis] - size[extent]]);
    return [centre, min, max, ...abutting.filter((offset) => offset > min && offset < max)].sort(
      (a, b) => Math.abs(a - centre) - Math.abs(b - centre),
    );
  };
  const xOffsets = listOffsets("x", "width");
  for (const y of listOffsets("y", "height"))
    for (const x of xOffsets) {
      const candidate = { x, y, width: size.width, height: size.height };
      if (containsBox(bounds, candidate) && !obstacles.some((other) => areOverlapping(candidate, other, -0.01)))
        return candidate;
    }
  return undefined;
}

/** The label of `text` at the minimum font size that adds the least to the request's box. */
function fitAround(request: LabelRequest, text: string, obstacles: Box[], bounds: Box, typesetter: Typesetter) {
  const { box, reserved } = request;
  const fontSize = LABEL.minFontSize;
  for (const breaksWords of [false, true]) {
    const shapes = [0, 6, 14, 24, 40, 60, 2 * LABEL.maxGrowth]
      .map((growth) => breakLines(text, (box.width + growth - reserved.width) / fontSize, typesetter, breaksWords))
      .filter((lines, index, all) => lines.length <= MAX_LINE_COUNT && lines.join() !== all[index - 1]?.join())
      .map((lines) => ({ lines, ...getLabelSize(request, lines, fontSize, typesetter) }))
      .sort((a, b) => a.width * a.height - b.width * b.height);
    for (const shape of shapes) {
      const freeBox = findFreeBox(box, shape, obstacles, bounds);
      if (freeBox) return { box: freeBox, lines: shape.lines, fontSize };
    }
  }
  return undefined;
}

/**
 * A label for each request, in order. A title that does not fit in its box grows the box into the space that other
 * labels and `obstacles` leave free, and is abbreviated only if that is not enough.
 */
export function fitLabels(
  requests: readonly LabelRequest[],
  obstacles: readonly Box[],
  maxFontSize: number,
  typesetter: Typesetter,
): Label[] {
  const fitAll = (fontSize: number) => requests.map((each) => fitInside(each, each.title, fontSize, typesetter));
  // Most labels share one font size, which looks calmer than the largest size for each.
  const fontSizes = [1, 0.9, 0.8].map((factor) => Math.max(LABEL.minFontSize, factor * maxFontSize));
  const bySize = [...fontSizes, LABEL.minFontSize].map(fitAll);
  const commonIndex = bySize.findIndex((fitted) => fitted.filter(Boolean).length >= 0.75 * requests.length);
  const labels = requests.map(
    ({ box }, index): Label =>
      bySize.slice(commonIndex).find((fitted) => fitted[index])?.[index] ?? {
        box,
        lines: [],
        fontSize: LABEL.minFontSize,
      },
  );

  const sceneBounds = expandBox(getBoundingBox([...requests.map(({ box }) => box), ...obstacles]), LABEL.maxOverhang);
  const pending = requests.flatMap((request, index) => {
    if (labels[index].lines.length > 0) return [];
    const forms = typesetter.abbreviate(request.title);
    const bounds = intersectBoxes(sceneBounds, expandBox(request.box, LABEL.maxGrowth));
    return [{ request, index, forms, bounds, formIndex: forms.length }];
  });
  // Every title gets a short form before any gets a long one, so that the first do not take all the space.
  for (const fraction of [1, 0.6, 0.3, 0])
    for (const item of pending) {
      const { request, index, forms, bounds } = item;
      const nearby = [...obstacles, ...labels.filter((_, other) => other !== index).map(({ box }) => box)]
        .filter((box) => areOverlapping(box, bounds, LABEL.gap) && !areOverlapping(box, request.box))
        .map((box) => (areOverlapping(box, request.box, LABEL.gap) ? box : expandBox(box, LABEL.gap)));
      for (let formIndex = Math.floor(fraction * (forms.length - 1)); formIndex < item.formIndex; formIndex++) {
        const label = fitAround(request, forms[formIndex], nearby, bounds, typesetter);
        if (label) [labels[index], item.formIndex] = [label, formIndex];
      }
    }
  return labels;
}
