import type { Block, EquationLine, Prose, Step, TableCell, TreeBlock } from "../query/derivation/derivation.ts";
import { formatNumber } from "../text/number-format.ts";
import { escapeTexText } from "../text/tex.ts";

/** The markup of one output language. Only the argument of `text` is unescaped. */
interface Notation {
  text(plain: string): string;
  maths(tex: string): string;
  heading(title: string): string;
  list(items: readonly string[]): string;
  /** `lines` are the rows of an `aligned` environment. */
  equations(lines: readonly string[]): string;
  table(head: readonly string[], rows: readonly (readonly string[])[]): string;
}

const MARKDOWN: Notation = {
  text: (plain) => plain.replace(/\s+/g, " ").replace(/[\\`*_[\]<>#|$&~]|^[-+](?= )|(?<=^\d+)\.(?= )/g, "\\$&"),
  // A bare bar would end a table's cell.
  maths: (tex) => `$${tex.trim().replaceAll("|", "\\vert ")}$`,
  heading: (title) => `### ${title}`,
  list: (items) => items.map((item) => `- ${item}`).join("\n"),
  equations: (lines) => `$$\n\\begin{aligned}\n${lines.join(" \\\\\n")}\n\\end{aligned}\n$$`,
  table: (head, rows) => [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n"),
};

const LATEX: Notation = {
  text: (plain) => (plain === "" ? "" : escapeTexText(plain)),
  maths: (tex) => `$${tex}$`,
  heading: (title) => `\\paragraph{${title}}`,
  list: (items) => `\\begin{itemize}\n${items.map((item) => `  \\item{} ${item}`).join("\n")}\n\\end{itemize}`,
  equations: (lines) => `\\begin{align*}\n${lines.join(" \\\\\n")}\n\\end{align*}`,
  table(head, rows) {
    // The braces keep a row that begins with [ or * from being read as an option of the line break before it.
    const row = (cells: readonly string[]) => `  {}${cells.join(" & ")} \\\\`;
    return [
      `\\begin{tabular}{${"l".repeat(head.length)}}`,
      `${row(head)} \\hline`,
      ...rows.map(row),
      "\\end{tabular}",
    ].join("\n");
  },
};

export const NOTATIONS = { markdown: MARKDOWN, latex: LATEX };

function formatTreeLines({ clusters }: TreeBlock): string[] {
  return clusters.map(({ name, members, parent }) => {
    const link = parent
      ? `, joined to ${clusters[parent.index].name} through ${parent.shared.join(", ") || "nothing"}`
      : "";
    return `${name} = {${members.join(", ")}}${link}`;
  });
}

/** A line with a reason starts a new display, since a reason beside the mathematics would not fit a page or a slide. */
function splitAtReasons(lines: readonly EquationLine[]): EquationLine[][] {
  const runs: EquationLine[][] = [];
  for (const line of lines) {
    if (line.reason || runs.length === 0) runs.push([]);
    runs.at(-1)?.push(line);
  }
  return runs;
}

function writeBlock(block: Block, to: Notation): string[] {
  const writeProse = (parts: Prose) =>
    parts.map((part) => (typeof part === "string" ? to.text(part) : to.maths(part.tex))).join("");
  const writeCell = (value: TableCell) => (typeof value === "number" ? formatNumber(value) : writeProse([value]));
  switch (block.type) {
    case "paragraph":
      return [writeProse(block.prose)];
    case "list":
      return [to.list(block.items.map(writeProse))];
    case "equations":
      return splitAtReasons(block.lines).flatMap((run) => [
        ...(run[0].reason ? [`(${writeProse(run[0].reason)})`] : []),
        to.equations(run.map(({ left = "", right }) => `${left} &= ${right}`.replaceAll("\\allowbreak ", ""))),
      ]);
    case "table":
      return [
        ...(block.caption ? [writeProse(block.caption)] : []),
        to.table(
          block.head.map(writeCell),
          block.rows.map((row) => row.map(writeCell)),
        ),
        ...(block.omittedRows ? [`(${formatNumber(block.omittedRows)} more rows)`] : []),
      ];
    case "tree":
      return [to.list(formatTreeLines(block).map(to.text))];
    case "fold":
      return [to.text(block.summary), ...block.blocks.flatMap((inner) => writeBlock(inner, to))];
  }
}

/**
 * Writes the steps of a derivation as text.
 * @param steps The steps of a solved query.
 * @param notation "markdown", with `$` mathematics, or "latex", which needs only amsmath.
 * @returns The text, ending in a newline.
 */
export function writeSteps(steps: readonly Step[], notation: keyof typeof NOTATIONS): string {
  const to = NOTATIONS[notation];
  const parts = steps.flatMap(({ title, blocks }) => [
    to.heading(to.text(title)),
    ...blocks.flatMap((block) => writeBlock(block, to)),
  ]);
  return `${parts.join("\n\n")}\n`;
}
