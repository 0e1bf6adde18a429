import { estimateTextWidth } from "./geometry.ts";

const graphemes = new Intl.Segmenter();

/** The longest start of a text that fits a width, and at least one character. */
function getFittingPrefix(text: string, width: number): string {
  let start = "";
  // No line holds more than a character a pixel, and segmenting costs time by the length of the whole text.
  for (const { segment } of graphemes.segment(text.slice(0, Math.max(16, width)))) {
    if (start && estimateTextWidth(start + segment) > width) break;
    start += segment;
  }
  return start;
}

export function truncateText(text: string, width: number): string {
  return estimateTextWidth(text) <= width
    ? text
    : `${getFittingPrefix(text, width - estimateTextWidth("…")).trimEnd()}…`;
}

/** At most `maxLines` lines, broken at spaces where possible. The last ends in an ellipsis if there is more. */
export function wrapText(text: string, width: number, maxLines: number): string[] {
  const lines: string[] = [];
  for (let rest of text.trimEnd().split(/\r\n?|\n/)) {
    do {
      if (lines.length === maxLines) return lines.with(-1, truncateText(`${lines[maxLines - 1]}…`, width));
      const start = getFittingPrefix(rest, width);
      const space = start === rest ? -1 : rest.lastIndexOf(" ", start.length);
      lines.push(space > 0 ? start.slice(0, space) : start);
      rest = rest.slice(lines[lines.length - 1].length).trimStart();
    } while (rest);
  }
  return lines;
}
