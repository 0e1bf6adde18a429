import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseNetwork } from "../../formats/parse.ts";
import { valueOfInformation } from "./information-value.ts";

test("values that are computed from a local optimum carry its qualifier", () => {
  const { network } = parseNetwork(readFileSync("src/core/analysis/fixtures/local-optimum.bayes.json", "utf8"));
  const values = network.nodes
    .filter(({ kind }) => kind === "decision")
    .flatMap(({ name }) => valueOfInformation(network, name))
    .filter(({ value }) => value !== null);
  expect(values.length).toBeGreaterThan(0);
  for (const { qualifiers } of values) expect(qualifiers).toEqual(["local-optimum"]);
});
