/** Control characters, line separators and the marks that reorder text: any of them could disguise the output. */
const UNPRINTABLE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text on one line, with anything that a terminal would obey shown as its JSON escape. */
export function escapeControlCharacters(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function printLines(lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${escapeControlCharacters(line)}\n`).join(""));
}

export function printWarnings(warnings: readonly string[]): void {
  process.stderr.write(warnings.map((warning) => `warning: ${escapeControlCharacters(warning)}\n`).join(""));
}

export function reportFailure(message: string): void {
  process.stderr.write(`error: ${escapeControlCharacters(message)}\n`);
  process.exitCode = 1;
}
