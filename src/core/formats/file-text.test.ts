import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { decodeFile } from "./file-text.ts";
import { parseNetwork } from "./parse.ts";

/** The characters that Windows-1252 has and Latin-1 lacks, by byte. */
const WINDOWS_BYTES = { "€": "\x80", "’": "\x92", "“": "\x93", "”": "\x94", "–": "\x96", œ: "\x9c" };
const encodeWindows1252 = (text) =>
  Buffer.from([...text].map((character) => WINDOWS_BYTES[character] ?? character).join(""), "latin1");

test.each(
  "é|Région;Pluie|pâle, pèle|cœur|Größe;Übel|Año,¿Sí?|Ærø;Växjö;Þórður|5 €|µg/l|20 °C|l’été “sec” – m²|AÇÃO".split("|"),
)("%s reads the same in each encoding", (text) => {
  const utf16 = () => Buffer.from(`\uFEFF${text}`, "utf16le");
  for (const bytes of [Buffer.from(text), encodeWindows1252(text), utf16(), utf16().swap16()])
    expect([decodeFile(bytes), decodeFile(gzipSync(bytes))]).toEqual([text, text]);
});

test("one accent at the end of a long file decides its encoding", () => {
  expect(decodeFile(encodeWindows1252(`${"a\n".repeat(500_000)}é`)).at(-1)).toBe("é");
});

test("a Windows-1252 network keeps states that differ only in their accents", () => {
  const text = "network t {} variable Sol { type discrete [2] { pâle, pèle }; } probability (Sol) { table 0.2, 0.8; }";
  const { network, warnings } = parseNetwork(encodeWindows1252(text));
  expect([network.nodes[0].states.map(({ name }) => name), warnings]).toEqual([["pâle", "pèle"], []]);
});

test("bytes that contradict the byte-order mark are refused with their location", () => {
  expect(() => decodeFile(Buffer.from("\xef\xbb\xbfa\nb\xe9", "latin1"))).toThrow("line 2, column 2");
});

test("a gzip file with a wrong checksum is refused", () => {
  const bytes = gzipSync("table 0.2, 0.8", { level: 0 });
  bytes.write("3", bytes.indexOf("0.2") + 2);
  expect(() => decodeFile(bytes)).toThrow("damaged");
});

test("well-formed JSON is subject to the nesting limit, but brackets in its strings are not", () => {
  expect(() => parseNetwork(`{"nodes":${"[".repeat(101)}${"]".repeat(101)}}`)).toThrow("nested more than 100 deep");
  const title = `"${"[".repeat(200)}`;
  expect(parseNetwork(JSON.stringify({ format: "bayesboard", version: 1, title, nodes: [] })).network.title).toBe(
    title,
  );
});
