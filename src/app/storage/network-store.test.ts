import "fake-indexeddb/auto";
import { expect, test } from "vitest";
import { listStored, loadStored, saveStored } from "./network-store.ts";

const save = (id, writer, revision) =>
  saveStored({ id, writer, revision, title: id, nodeCount: 0, savedAt: revision }, `${writer} ${revision}`);

test("of two tabs that read the same revision, only the first saves", async () => {
  await save("shared", "first", 1);
  expect(await Promise.all([save("shared", "second", 2), save("shared", "first", 2)])).toEqual([true, false]);
  expect((await loadStored("shared")).text).toBe("second 2");
});

test("a recovered save replaces its writer's last revision, and invalidates that revision for other tabs", async () => {
  await save("recovered", "closed", 1);
  expect(await save("recovered", "closed", 1)).toBe(true);
  expect(await save("recovered", "other", 2)).toBe(false);
  expect((await listStored()).find(({ id }) => id === "recovered").revision).toBe(2);
});
