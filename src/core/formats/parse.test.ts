import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../text/input-error.ts";
import { LIMITS } from "../text/limits.ts";
import { writeNative } from "./native/native-writer.ts";
import { parseNetwork } from "./parse.ts";
import { FEVER_NATIVE, GARDEN_BIF, GARDEN_DNE, GARDEN_NET, GARDEN_UAI, PICNIC_NATIVE } from "./samples.fixture.ts";

const SAMPLES = [
  ["garden.bif", GARDEN_BIF.replaceAll("summer", "été")],
  ["picnic.bayes.json", PICNIC_NATIVE],
  ["fever.bayes.json", FEVER_NATIVE],
  ["garden.dne", GARDEN_DNE],
  ["garden.net", GARDEN_NET],
  ["garden.uai", GARDEN_UAI],
];

test.each(SAMPLES)("%s opens with any line ends", (name, text) => {
  for (const end of ["\r\n", "\r"]) expect(parseNetwork(text.replaceAll("\n", end))).toEqual(parseNetwork(text, name));
});

test.each(SAMPLES)("%s opens however it is named, encoded or compressed", (name, text) => {
  const expected = parseNetwork(text, name);
  const marked = `\uFEFF${text}`;
  const utf16 = () => Buffer.from(marked, "utf16le");
  for (const source of [marked, Buffer.from(marked), utf16(), utf16().swap16(), gzipSync(text), gzipSync(utf16())]) {
    for (const filename of [name.toUpperCase(), `${name}.gz`, "download.txt", "wrong.bif", "wrong.json", undefined]) {
      expect(parseNetwork(source, filename)).toEqual(expected);
    }
  }
});

test("a replacement character that was saved in a native file is reported", () => {
  const { warnings } = parseNetwork(Buffer.from(Buffer.from(PICNIC_NATIVE, "latin1").toString()));
  expect(warnings).toEqual([expect.stringContaining("line 21, column 18")]);
});

test.each([
  [" \n", "a.bif", "a.bif: The file is empty."],
  ["a,b\n1,2", "a.csv", "not a network in a format that can be opened"],
  [Uint8Array.of(137, 80, 78, 71, 0), "a.bif", "not UTF-8 text"],
  [Uint8Array.of(7, 200, 0, 3), "a.NETA", "save it as .dne"],
  [Uint8Array.of(7, 200, 9, 3), "a.neta", "save it as .dne"],
  [gzipSync(GARDEN_BIF).subarray(0, 100), "a.bif.gz", "damaged or cut short"],
])("input that is not a network is refused (%#)", (source, name, message) => {
  expect(() => parseNetwork(source, name)).toThrow(message);
});

test("a gzip file that expands past the limit is refused", () => {
  const megabyte = gzipSync(Buffer.alloc(1e6, " "));
  const compressed = Buffer.concat(Array(LIMITS.fileBytes / 1e6 + 1).fill(megabyte));
  expect(() => parseNetwork(compressed, "a.gz")).toThrow("Too many bytes once unzipped");
}, 60_000);

function expectNetworkOrInputError(source, name) {
  let saved = "";
  try {
    saved = writeNative(parseNetwork(source, name).network);
  } catch (error) {
    if (error instanceof InputError) return;
    throw error;
  }
  expect(JSON.parse(writeNative(parseNetwork(saved).network))).toEqual(JSON.parse(saved));
}

test.each(SAMPLES)("mutations of %s end in a network that can be saved, or an InputError", (name, text) => {
  const tokens = text.match(/"[^"]*"|[\w.]+|\s+|./g);
  const replacement = fc.constantFrom(
    ...tokens,
    "",
    "null",
    "[]",
    "{}",
    "-1",
    "1e999",
    '"__proto__"',
    "*",
    '"',
    "/*",
    "\\",
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(tokens.length - 1), replacement), { minLength: 1, maxLength: 3 }), (edits) => {
      expectNetworkOrInputError(edits.reduce((all, [at, token]) => all.with(at, token), tokens).join(""), name);
    }),
    { seed: 3, numRuns: 2000 },
  );
  for (let end = 0; end < text.length; end++) expectNetworkOrInputError(text.slice(0, end), name);
});

test.each([PICNIC_NATIVE, FEVER_NATIVE])(
  "any JSON value in any field ends in a network or an InputError (%#)",
  (text) => {
    const extraTokens = [
      null,
      0,
      -1,
      0.5,
      "",
      "x",
      "length",
      true,
      [],
      [[]],
      [null],
      {},
      { toString: 1 },
      [{ toString: 1 }],
    ];
    const file = JSON.parse(text);
    const containers = [file];
    for (const container of containers) {
      for (const [key, value] of Object.entries(container)) {
        if (typeof value === "object" && value) containers.push(value);
        for (const token of extraTokens) {
          container[key] = token;
          expectNetworkOrInputError(JSON.stringify(file), "a.json");
        }
        container[key] = value;
      }
    }
  },
);

test("a damaged gzip file ends in a network or an InputError", () => {
  const compressed = gzipSync(GARDEN_BIF);
  for (let at = 0; at < compressed.length; at++) {
    expectNetworkOrInputError(compressed.subarray(0, at), "a.bif.gz");
    expectNetworkOrInputError(Uint8Array.from(compressed).with(at, compressed[at] ^ 0x14), "a.bif.gz");
  }
});
