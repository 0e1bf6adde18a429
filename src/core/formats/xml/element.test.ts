import { Buffer } from "node:buffer";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../text/input-error.ts";
import { getCells } from "../samples.fixture.ts";
import {
  createPgmx,
  createPotentialXml,
  createVariableXml,
  GARDEN_XMLBIF,
  ORCHARD_XDSL,
  parseSource,
  TREE_PGMX,
} from "./xml.fixture.ts";

const withEncoding = (text, encoding) => text.replace(/encoding="[^"]*"/, `encoding="${encoding}"`);

describe.each([
  ["XDSL", ORCHARD_XDSL],
  ["XMLBIF", GARDEN_XMLBIF],
  ["PGMX", TREE_PGMX],
])("%s", (_, text) => {
  test.each([
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["bare CR", text.replaceAll("\n", "\r")],
    ["a blank line first", `\n${text}`],
    ["a UTF-8 mark, which outranks the declaration", Buffer.from(`\uFEFF${text}`)],
    ["UTF-16", Buffer.from(`\uFEFF${withEncoding(text, "UTF-16")}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
    ["declared ISO-8859-1", Buffer.from(withEncoding(text, "ISO-8859-1"), "latin1")],
    [
      "tags in another case",
      text.replace(/<\/?\w+/g, (tag) => (/[a-z]/.test(tag) ? tag.toUpperCase() : tag.toLowerCase())),
    ],
    ["decimal commas", text.replace(/([ >]0)\.(\d)/g, "$1,$2")],
  ])("reads the same with %s", (_, source) => {
    expect(parseSource(source)).toEqual(parseSource(text));
  });

  test("a damaged file gives a network or an InputError", () => {
    const fragments = text.match(/<[^>]*>|[^<\s]+|\s+/g);
    const location = fc.nat(fragments.length - 1);
    const insert = fc.oneof(
      location.map((at) => fragments[at]),
      fc.constantFrom("", "<", "&", "&constructor;", '"', "-1", "1e999", "NaN", "__proto__", "<![CDATA[", "<!--"),
    );
    let parsedCount = 0;
    fc.assert(
      fc.property(fc.array(fc.tuple(location, insert), { minLength: 1, maxLength: 3 }), (changes) => {
        const damaged = [...fragments];
        for (const [at, fragment] of changes) damaged[at] = fragment;
        try {
          parseSource(damaged.join(""));
          parsedCount++;
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      }),
      { seed: 6, numRuns: 1500 },
    );
    expect(parsedCount).toBeGreaterThan(10);
  });
});

test("errors give line, column and cause", () => {
  expect(() => parseSource("<smile>\r<nodes>\r</smile>")).toThrow(
    /^line 3, column 8: .*inside <nodes>: Unexpected close tag/,
  );
  expect(() => parseSource("<smile>\n<nodes>")).toThrow(/^line 2, .*cut short: <nodes>/);
  expect(() => parseSource(GARDEN_XMLBIF.replace(" 0.5", " half"))).toThrow(
    /^line 20, column 4: "half" in <TABLE> is not a number/,
  );
});

test("commas may separate numbers, but may not be taken for thousands", () => {
  expect(getCells(parseSource(GARDEN_XMLBIF.replace("0.2 0.5 0.3", "0.2,0.5, 0.3")), "Season")).toEqual([
    0.2, 0.5, 0.3,
  ]);
  expect(() => parseSource(ORCHARD_XDSL.replace("0 50 100", "0 50 1,000"))).toThrow(/decimals or thousands/);
});

test("declared entities are not expanded", () => {
  const text = '<!DOCTYPE BIF [<!ENTITY a "many">]><BIF><NETWORK><NAME>&a;</NAME></NETWORK></BIF>';
  expect(() => parseSource(text)).toThrow(/Invalid character entity/);
});

test("deep nesting and enormous tables are refused", () => {
  expect(() => parseSource(`<smile>${"<a>".repeat(100_000)}`)).toThrow(/nested more than 200 deep/);
  const names = Array.from({ length: 60 }, (_, n) => `P${n}`);
  const variables = names.map((name) => createVariableXml(name, "chance", "no yes")).join("");
  expect(() => parseSource(createPgmx(variables, createPotentialXml("Uniform", names.join(" "))))).toThrow(
    /Too many cells in the table of P0/,
  );
});
