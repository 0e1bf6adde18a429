import katex from "katex";
import "katex/dist/katex.min.css";
import { Fragment, useLayoutEffect, useRef } from "react";
import type { Prose } from "../../../core/query/derivation/derivation.ts";
import "./derivation.css";

/** Set inline even when it is a whole line, because only inline mathematics breaks to fit a narrow panel. */
export function Maths({ tex, isLine }: { tex: string; isLine?: boolean }) {
  const ref = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!ref.current) return;
    katex.render(isLine ? `\\displaystyle ${tex}` : tex, ref.current, { throwOnError: false, strict: "ignore" });
    // KaTeX joins the words of a name by no-break spaces, and a long one would then have to break in mid-word.
    for (const { firstChild: name } of ref.current.querySelectorAll(".equation-line .text > *"))
      if (name instanceof Text) name.data = name.data.replace(/(?<=\S)\u00a0(?=\S)/g, " ");
  }, [tex, isLine]);
  return <span ref={ref} />;
}

function convertMathMlToText(element: Element): string {
  if (element.localName === "annotation") return "";
  if (element.childElementCount === 0) return element.textContent ?? "";
  const parts = [...element.children].map(convertMathMlToText);
  if (element.localName === "mfrac") return `(${parts[0]})/(${parts[1]})`;
  if (element.localName === "msubsup") return `${parts[0]}_${parts[1]}^${parts[2]}`;
  return parts.join({ msub: "_", munder: "_", msup: "^" }[element.localName] ?? "");
}

/** `prose` as plain text, for a spreadsheet cell. */
export function convertProseToText(prose: Prose): string {
  const convertTex = (tex: string) => {
    const container = document.createElement("span");
    katex.render(tex, container, { output: "mathml", throwOnError: false, strict: "ignore" });
    return convertMathMlToText(container)
      .replace(/\s+/g, " ")
      .replaceAll("∣", " | ")
      .replace(/[\u2061-\u2064]/g, "");
  };
  return prose.map((part) => (typeof part === "string" ? part : convertTex(part.tex))).join("");
}

export function ProseText({ prose }: { prose: Prose }) {
  return [...prose.entries()].map(([index, part]) => (
    <Fragment key={index}>{typeof part === "string" ? part : <Maths tex={part.tex} />}</Fragment>
  ));
}
