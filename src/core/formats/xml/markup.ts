import type { Warnings } from "../common/messages.ts";

/** What XML 1.0 cannot hold even as a character reference (section 2.2). */
const FORBIDDEN = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;" };

export const PROLOG = '<?xml version="1.0" encoding="UTF-8"?>';

export function isXmlText(text: string): boolean {
  return text.search(FORBIDDEN) < 0;
}

/** Users' text, for an element or an attribute in double quotes. */
export function escapeXml(text: string, warnings: Warnings): string {
  const allowed = text.replace(FORBIDDEN, (character) => {
    const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
    warnings.add("Characters that XML forbids are written as spaces", `U+${code}`);
    return " ";
  });
  return allowed.replace(/[&<>"\r]/g, (character) => ESCAPES[character]);
}

/** An element's lines: its tags around its indented content. */
export function writeElementLines(tag: string, attributes: string, lines: readonly string[]): string[] {
  return [`<${tag}${attributes && ` ${attributes}`}>`, ...lines.map((line) => `\t${line}`), `</${tag}>`];
}
