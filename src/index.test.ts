import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as library from "./index.ts";

const readSource = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const exported = [...readSource("./index.ts").matchAll(/export (?:type )?\{([^}]*)\} from "([^"]+)"/g)].flatMap(
  ([, names, path]) => names.match(/\b(?!type\b)\w+/g).map((name) => [name, path]),
);

/** The parameter names of the signature that `text` starts with, and whether it returns void. */
function parseSignature(text) {
  let flat = text.replaceAll("=>", "").slice(text.indexOf("(") + 1);
  const nested = /\([^()]*\)|\{[^{}]*\}|\[[^[\]]*\]|<[^<>(){}]*>/;
  while (nested.exec(flat)?.index < flat.indexOf(")")) flat = flat.replace(nested, "_");
  const [parameters, rest] = flat.split(")");
  const names = parameters.split(",").flatMap((parameter) => parameter.match(/\w+/)?.[0] ?? []);
  return { names, isVoid: rest.startsWith(": void") };
}

test("the list of exports is complete", () => {
  expect(exported.map(([name]) => name)).toEqual(expect.arrayContaining(Object.keys(library)));
});

test.each(exported)("%s has a doc comment with its parameters and result", (name, path) => {
  const source = readSource(path);
  const declaration = new RegExp(`^export (?:async )?(function\\*?|class|interface|type|const) ${name}\\b`, "m").exec(
    source,
  );
  const before = source.slice(0, declaration.index);
  expect(before.slice(-3)).toBe("*/\n");
  if (!declaration[1].startsWith("function")) return;
  const comment = before.slice(before.lastIndexOf("/**"));
  const { names, isVoid } = parseSignature(source.slice(declaration.index));
  // A destructured parameter has no name of its own.
  const expected = names.map((each) => (each === "_" ? expect.any(String) : each));
  expect([...comment.matchAll(/@param (\w+) /g)].map((match) => match[1])).toEqual(expected);
  if (!isVoid) expect(comment).toContain("@returns");
});

test("the manual names every exported function and every error code", () => {
  const manual = readSource("../docs/library.md");
  const [union] = readSource("./core/text/input-error.ts").match(/type ErrorCode =.*?";/s);
  const codes = union.match(/(?<=\| ")[\w-]+/g).map((code) => `\`${code}\``);
  expect([...Object.keys(library), ...codes].filter((name) => !manual.includes(name))).toEqual([]);
});
