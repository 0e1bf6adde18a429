import { CARD, estimateTextWidth } from "../../layout/geometry.ts";
import { truncateText, wrapText } from "../../layout/text-wrapping.ts";

export interface TextLayout {
  readonly fontSize: number;
  readonly maxLines: number;
}

export interface FittedText {
  readonly fontSize: number;
  readonly lines: readonly string[];
}

/**
 * Lays out `text` by the first of `layouts` in which all of it fits `width`. If none does, it is truncated and ends in
 * a reference such as "[2]", and the whole text is appended to `footnotes`.
 */
export function fitText(text: string, width: number, layouts: readonly TextLayout[], footnotes: string[]): FittedText {
  // `estimateTextWidth` measures at the card's font size.
  const scaleWidth = (fontSize: number) => (width * CARD.fontSize) / fontSize;
  for (const { fontSize, maxLines } of layouts) {
    if (estimateTextWidth(text) <= scaleWidth(fontSize)) return { fontSize, lines: [text] };
    const lines = wrapText(text, scaleWidth(fontSize), maxLines + 1);
    if (lines.length <= maxLines) return { fontSize, lines };
  }
  const { fontSize, maxLines } = layouts[0];
  const reference = ` [${footnotes.push(text)}]`;
  const lines = wrapText(text, scaleWidth(fontSize), maxLines);
  const lastLine = truncateText(lines[lines.length - 1], scaleWidth(fontSize) - estimateTextWidth(reference));
  return { fontSize, lines: lines.with(-1, lastLine + reference) };
}
