import { expect, test } from "vitest";
import { formatList } from "./list-format.ts";

test.each([
  ["", "", ""],
  ["A", "A", "A"],
  ["ABC", "A, B and C", "A, B, C"],
  ["ABCD", "A, B and 2 more", "A, B, and 2 more"],
])("the items %j are joined in both styles, with maxItems 3", (items, sentence, commas) => {
  expect([formatList([...items], 3), formatList([...items], 3, "commas")]).toEqual([sentence, commas]);
});
