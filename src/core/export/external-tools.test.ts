import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { Engine } from "../inference/engine.ts";
import { drawFigure } from "./draw-figure.ts";
import { createGroupedNetwork, createMarkupNetwork, MARKUP_NAMES } from "./figure/figure.fixture.ts";

const directory = mkdtempSync(join(tmpdir(), "bayesboard-figures-"));
afterAll(() => rmSync(directory, { recursive: true }));

const runProgram = (program, args, input) => spawnSync(program, args, { cwd: directory, encoding: "utf8", input });
const draw = (format, network, options) =>
  drawFigure(format, network, new Engine(network).infer(network.findings), options);

function skipWithout(context, isInstalled, packages) {
  if (!isInstalled) console.warn(`Skipped "${context.task.name}": install ${packages}.`);
  context.skip(!isInstalled, `needs ${packages}`);
}

function skipWithoutLatex(context) {
  const isInstalled = runProgram("kpsewhich", ["tikz.sty"]).status === 0 && !runProgram("pdftotext", ["-v"]).error;
  skipWithout(context, isInstalled, "texlive-latex-base, texlive-pictures and poppler-utils");
}

/** Returns the text of the PDF. */
function compileLatex(source) {
  writeFileSync(join(directory, "main.tex"), source);
  const { status, stdout } = runProgram("pdflatex", ["-halt-on-error", "-no-shell-escape", "main.tex"]);
  expect(status, stdout.slice(-1500)).toBe(0);
  return runProgram("pdftotext", ["-raw", "main.pdf", "-"]).stdout;
}

test.for([false, true])("pdflatex typesets markup in names as text (names only: %s)", (namesOnly, context) => {
  skipWithoutLatex(context);
  const { text, warnings } = draw("tikz", createMarkupNetwork(), { namesOnly, width: "5in" });
  expect(warnings).toEqual([expect.stringContaining("雨")]);
  const typeset = compileLatex(text).replace(/\s/g, "");
  for (const expected of ["\\input{x}", "\\end{document}", "50%&", "a--b", "<b>", "&amp;"])
    expect(typeset).toContain(expected);
  expect(runProgram("pdfinfo", ["main.pdf"]).stdout).toMatch(/Pages: +1\n.*Page size: +360 x/s);
});

test("a document can input a TikZ figure twice", (context) => {
  skipWithoutLatex(context);
  writeFileSync(join(directory, "figure.tex"), draw("tikz", createGroupedNetwork(), { width: "85mm" }).text);
  const preamble = "\\documentclass{article}\\usepackage{tikz}\\usetikzlibrary{arrows.meta, backgrounds, fit}";
  const body = "\\begin{figure}\\input{figure}\\end{figure} \\input{figure}\n\nAfterwards";
  const typeset = compileLatex(`${preamble}\\begin{document}${body}\\end{document}`);
  expect(typeset.match(/Inner/g)).toHaveLength(2);
  expect(typeset).toContain("Afterwards");
});

test.for([false, true])("Graphviz draws markup in names as text (names only: %s)", (namesOnly, context) => {
  skipWithout(context, !runProgram("dot", ["-V"]).error, "graphviz");
  const { stdout, stderr } = runProgram("dot", ["-Tjson"], draw("dot", createMarkupNetwork(), { namesOnly }).text);
  expect(stderr).toBe("");
  const { objects, edges } = JSON.parse(stdout);
  const labels = objects.map(({ _ldraw_ }) =>
    _ldraw_
      .map(({ text = "" }) => text)
      .join("")
      .replace(/\s/g, ""),
  );
  // Each name is on a cluster, on a node and in the note.
  for (const name of MARKUP_NAMES.slice(0, 6))
    expect(
      labels.filter((label) => label.includes(name.replace(/\s/g, ""))),
      name,
    ).toHaveLength(3);
  expect(edges).toHaveLength(MARKUP_NAMES.length - 1);
});
