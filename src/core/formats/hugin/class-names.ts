/** The extensions of files that may define a class. */
export const CLASS_FILE_PATTERN = /\.(oobn|net)(\.gz)?$/i;

/** In lower case, without directory or extension. Hugin names a class's file for the class. */
export function getFileStem(filename: string): string {
  return filename
    .replace(/^.*[/\\]/s, "")
    .replace(CLASS_FILE_PATTERN, "")
    .toLowerCase();
}

/** The classes that a NET file declares and instantiates, found without parsing it. */
export function scanClassNames(text: string): Record<"declared" | "instantiated", Set<string>> {
  const code = text.replace(/"(?:[^"\\]|\\.)*"|%.*/g, " ");
  const findNames = (pattern: RegExp) => new Set(Array.from(code.matchAll(pattern), (match) => match[1]));
  return {
    declared: findNames(/\bclass\s+([^\s{]+)\s*\{/gi),
    instantiated: findNames(/\binstance\s+[^\s:]+\s*:\s*([^\s(]+)/gi),
  };
}
