import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { parseNetwork } from "../formats/parse.ts";
import { createTestNetwork, hasShared, meatTest, SHARED_DIRECTORY } from "../network/network.fixture.ts";
import { InputError } from "../text/input-error.ts";
import { compile } from "./compile.ts";

test("the Meat Test by name", () => {
  const engine = compile(meatTest);
  const result = engine.infer({ evidence: { Test: "Positive" } });
  expect(result.belief("Meat").Infected).toBeCloseTo(0.4593848153362937, 14);
  expect(result.beliefs().Test).toEqual({ Positive: 1, Negative: 0 });
  expect(result.logEvidence).toBeCloseTo(Math.log(0.0036932), 13);
  expect(result.exact).toBe(true);
  expect(engine.probability({ Meat: "Infected", Test: "Positive" })).toBeCloseTo(0.0017 * 0.998, 15);
});

test("a refusal is an InputError that names the findings", () => {
  const given = { evidence: { Test: "Positive" }, ruledOut: { Test: ["Positive"] } };
  expect(() => compile(meatTest).infer(given)).toThrow(InputError);
  expect(() => compile(meatTest).probability({}, given)).toThrow(
    /impossible together: Test = Positive; Test ≠ Positive/,
  );
});

test("any name is an ordinary name", () => {
  const result = compile(createTestNetwork({ ["__proto__"]: ["1 __proto__ 0", "", [0.25, 0.25, 0.5]] })).infer();
  expect(JSON.stringify(result.beliefs())).toBe('{"__proto__":{"0":0.5,"1":0.25,"__proto__":0.25}}');
});

test("an earlier result keeps the names and numbers it had", () => {
  const engine = compile(meatTest);
  const before = engine.infer();
  engine.update(createTestNetwork({ Draft: ["y n"] }));
  expect(engine.infer().beliefs()).toEqual({ Draft: null });
  expect(engine.probability({ Draft: "y" })).toBeNull();
  expect(before.belief("Meat").Infected).toBeCloseTo(0.0017, 15);
});

describe.skipIf(!hasShared)("reference answers (skipped without the shared directory)", () => {
  const files = hasShared ? readdirSync(`${SHARED_DIRECTORY}networks`).filter((file) => file.endsWith(".bif.gz")) : [];

  test.each(files)("%s", (file) => {
    const text = gunzipSync(readFileSync(`${SHARED_DIRECTORY}networks/${file}`)).toString();
    const engine = compile(parseNetwork(text, "network.bif").network);
    const scenarios = JSON.parse(
      readFileSync(`${SHARED_DIRECTORY}networks/${file.replace(".bif.gz", ".answers.json")}`, "utf8"),
    );
    for (const { evidence, beliefs } of scenarios) {
      const result = engine.infer({ evidence });
      for (const [node, belief] of Object.entries(beliefs)) {
        for (const [state, p] of Object.entries(belief)) expect(result.belief(node)[state]).toBeCloseTo(p, 11);
      }
    }
  });

  test("the textbook's probabilities", () => {
    let checked = 0;
    for (const { network, checks } of JSON.parse(readFileSync(`${SHARED_DIRECTORY}textbook.json`, "utf8"))) {
      if (network.nodes.some((node) => node.kind !== "chance")) continue;
      const engine = compile(parseNetwork(JSON.stringify(network), "case.bayes.json").network);
      for (const check of checks.filter(({ kind }) => kind === "probability")) {
        const given = { evidence: check.evidence, do: check.do, likelihood: {}, fixed: {} };
        for (const [node, { type, values }] of Object.entries(check.soft ?? {})) {
          given[type === "jeffrey" ? "fixed" : "likelihood"][node] = values;
        }
        expect(engine.probability(check.query, given)).toBeCloseTo(check.exact, 11);
        checked++;
      }
    }
    expect(checked).toBeGreaterThan(50);
  });
});

test.each([
  [[0.5, 0.5, -0.3, 1.3], "The table of B holds -0.3 where A = n (row 2): a probability cannot be negative."],
  [[0.5, 0.5, Number.NaN, 1], "The table of B holds NaN where A = n (row 2)"],
  [[0.5, 0.5, 1], "The table of B has 3 cells, but needs 4. Row 2 is the first that is incomplete."],
])("compile and update reject the cells %j", (cells, message) => {
  const valid = createTestNetwork({ A: ["y n", "", [0.5, 0.5]], B: ["y n", "A"] });
  const [parent, child] = valid.nodes;
  const invalid = { ...valid, nodes: [parent, { ...child, definition: { type: "table", cells } }] };
  expect(() => compile(invalid)).toThrow(message);
  expect(() => compile(valid).update(invalid)).toThrow(message);
});

test("compile rejects a parent that is not in the network", () => {
  expect(() => compile({ ...meatTest, nodes: meatTest.nodes.slice(1) })).toThrow("Test has the unknown parent id");
});
