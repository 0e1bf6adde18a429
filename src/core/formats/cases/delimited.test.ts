import { Buffer } from "node:buffer";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readGrid } from "./grid.fixture.ts";

test("quoted line breaks and Netica comments may span chunks", async () => {
  const note = "a line\n".repeat(50).trim();
  const { columns } = await readGrid(`Region,Note\r\n${`north,"${note}"\r\n`.repeat(1000)}`);
  expect(columns.Note).toEqual(Array(1000).fill(note));
  const commented = `Region\nnorth\n/*\n${"north\n".repeat(30_000)}*/\nsouth`;
  expect((await readGrid(commented, { name: "a.cas" })).columns.Region).toEqual(["north", "south"]);
});

test.each([" ", "\t"])("an uncertain finding is one cell between %j separators", async (separator) => {
  const findings = ["{north .8, south .2}", "~{north}", "{north,south}", "[0, 10]"];
  const text = ["IDnum", "Region"].join(separator) + findings.map((cell, i) => `\n${i}${separator}${cell}`).join("");
  expect((await readGrid(text, { name: "a.cas" })).columns.Region).toEqual(findings);
});

test.each([
  ["Too many lines", () => `Region\n${"\n".repeat(5_000_000)}`],
  ["Too many characters in row 2", () => `Region\n${",".repeat(1_000_001)}`],
  ["Too many characters in a cell of row 2", () => `Region\n${"a".repeat(32_768)}`],
  ["Too many cells", () => `Region${",x".repeat(9_999)}\n${"north\n".repeat(5_001)}`],
  ["Row 2 has a quotation mark", () => `Region\n"${"north\n".repeat(400_000)}`],
  ["the limit is 100,000,000", () => new Uint8Array(100_000_001)],
  ["the limit is 100,000,000", () => Buffer.concat(Array(101).fill(gzipSync(Buffer.alloc(1e6, "\n"))))],
  ["line 1, column 2", () => "R\uFFFDgion,Fish\nnorth,true"],
])("refuses with: %s", async (message, createSource) => {
  await expect(readGrid(createSource())).rejects.toThrow(message);
});
