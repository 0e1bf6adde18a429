const MAX_QUOTED_LENGTH = 40;

/** User input in double quotes, for a message. Long text is truncated. */
export function quoteText(text: string): string {
  return `"${text.length > MAX_QUOTED_LENGTH ? `${text.slice(0, MAX_QUOTED_LENGTH)}…` : text}"`;
}
