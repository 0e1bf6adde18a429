import { expect, test, vi } from "vitest";

const rejectImport = vi.hoisted(() => () => {
  throw new Error("The native writer is part of the editor's first screen, and must not import a reader.");
});
vi.mock("valibot", rejectImport);
vi.mock("./json.ts", rejectImport);
vi.mock("./native-table.ts", rejectImport);
vi.mock("../common/node-builder.ts", rejectImport);

test("the native writer loads without the schema library or the readers", async () => {
  const { writeNative } = await import("./native-writer.ts");
  expect(JSON.parse(writeNative({ nodes: [], findings: [], notes: [] }))).toMatchObject({ version: 1, nodes: [] });
});
