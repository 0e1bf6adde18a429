/** Signs that TeX would act on, or that its default fonts print as something else. */
const ESCAPES: ReadonlyMap<string, string> = new Map([
  ...[..."#$%&_{}"].map((sign): [string, string] => [sign, `\\${sign}`]),
  ["\\", "\\textbackslash{}"],
  ["^", "\\textasciicircum{}"],
  ["~", "\\textasciitilde{}"],
  ["|", "\\textbar{}"],
  ["<", "\\textless{}"],
  [">", "\\textgreater{}"],
]);

/** Text as KaTeX and LaTeX both read it in text mode, such as inside `\text{…}`, which the caller adds. */
export function escapeTexText(name: string): string {
  return (
    name
      .normalize("NFC")
      .replace(/[\s\p{Cc}\p{Co}\p{Cs}]+/gu, " ")
      .replace(/[#$%&_{}\\^~|<>]/g, (sign) => ESCAPES.get(sign) ?? sign)
      // KaTeX refuses a combining accent that has no composed form and that it has no command for.
      .replace(/[\u0300-\u036f]/g, "")
      // Doubled, these would turn into dashes and quotation marks.
      .replace(/([-`'])(?=\1)/g, "$1{}")
  );
}
