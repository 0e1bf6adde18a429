import fc from "fast-check";
import katex from "katex";
import { describe, expect, it } from "vitest";
import { PROPERTY_OPTIONS } from "../../inference/arbitraries.fixture.ts";
import { inferByBruteForce } from "../../inference/brute-force.fixture.ts";
import { generateNetwork } from "../../inference/generated.fixture.ts";
import { arbitraryQuery } from "../../inference/textbook/queries.fixture.ts";
import { solveQuery } from "../../inference/textbook/solve.ts";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { findNode } from "../../network/network.ts";
import { EXACT_METHODS } from "../../query/query.ts";
import { deriveAnswer } from "./derive.ts";
import { evaluateTex, getFormulas, getLines } from "./reading.fixture.ts";

const SPECIAL_NAMES = [
  "a_b%$\\{}^~#&",
  "}{ \\end{x}",
  "血 圧",
  "דופק",
  "q\u0301\u0338 \u0301",
  "two  words\n",
  "😀<|>--",
  "__proto__",
  "\ud800\u0000\u2028",
  "\\",
  "é\"'`ß",
];

function renameNodes(network, shift) {
  const name = (index) => SPECIAL_NAMES[(index + shift) % SPECIAL_NAMES.length];
  const nodes = network.nodes.map((node, i) => ({
    ...node,
    name: name(i),
    states: node.states.map((state, j) => ({ ...state, name: i % 2 ? state.name : name(i + j + 1) })),
  }));
  return { ...network, nodes };
}

/** The events on each side of the bar in a probability such as P(N1, ¬N2 | N0=2), if it is written out in full. */
function parseProbabilitySides(network, left = "") {
  const inside = /^\{?P\(([^()]*)\)\}?$/.exec(left.replace(/\\mathrm\{do\}\((.*?)\)/g, "$1"))?.[1];
  if (inside === undefined || /e[\^_]|\be\b/.test(inside)) return undefined;
  const events = (side = "") =>
    [...side.matchAll(/(\\neg )?\\text\{N(\d)\}(?:\{=\}\\text\{(\d)\})?/g)].map(
      ([, not, number, name = not ? "0" : "1"]) => ({
        node: `n${number}`,
        state: findNode(network, `n${number}`).states.find((state) => state.name === name).id,
      }),
    );
  const [front, given] = inside.split("\\mid");
  return [events(front), events(given)];
}

describe.each(EXACT_METHODS)("%s", (method) => {
  it("writes arithmetic that evaluates to its stated value, with the answer and cost of an unrecorded run", () => {
    let checked = 0;
    fc.assert(
      fc.property(fc.oneof(arbitraryQuery({ blanks: true }), arbitraryQuery({ zeros: false })), ([network, query]) => {
        const outcome = deriveAnswer(network, query, method);
        expect({ ...outcome, steps: [] }).toEqual({ ...solveQuery(network, query, method), steps: [] });
        if (outcome.status !== "solved") return;
        expect(JSON.stringify(outcome.steps)).not.toMatch(/undefined|NaN|Infinity|null/);
        for (const { marks } of outcome.steps)
          expect(marks.nodes.map(({ node }) => findNode(network, node).id)).not.toEqual([]);
        for (const { right, value } of getLines(outcome).filter((line) => line.value !== undefined)) {
          for (const part of right.split(" = ").filter((each) => !/\\cdots|\(/.test(each))) {
            expect(Math.abs(evaluateTex(part) - value), right).toBeLessThanOrEqual(3e-4 * value);
            checked++;
          }
        }
      }),
      PROPERTY_OPTIONS,
    );
    expect(checked).toBeGreaterThan(500);
  });

  it("calls a number P(… | …) only if it is that probability", () => {
    let checked = 0;
    fc.assert(
      fc.property(arbitraryQuery({ zeros: false }, ["observed", "observed", "intervention"]), ([network, query]) => {
        const outcome = deriveAnswer(network, query, method);
        if (outcome.status !== "solved") return;
        const { probability } = inferByBruteForce(
          network,
          query.findings.filter(({ kind }) => kind === "intervention"),
        );
        let left = "";
        for (const line of getLines(outcome)) {
          left = line.left ?? left;
          const sides = line.value === undefined ? undefined : parseProbabilitySides(network, left);
          if (!sides) continue;
          expect(line.value, left).toBeCloseTo(probability(sides.flat()) / probability(sides[1]), 9);
          checked++;
        }
      }),
      { ...PROPERTY_OPTIONS, numRuns: 400 },
    );
    expect(checked).toBeGreaterThan(200);
  });

  it("writes formulas that KaTeX reads, whatever the names", () => {
    let checkedCount = 0;
    fc.assert(
      fc.property(arbitraryQuery(), fc.nat(20), ([plain, query], shift) => {
        const network = renameNodes(plain, shift);
        const outcome = deriveAnswer(network, query, method);
        for (const tex of new Set(outcome.steps ? getFormulas(outcome) : [])) {
          checkedCount++;
          expect(() => katex.__parse(tex, { strict: "ignore" }), tex).not.toThrow();
        }
      }),
      { ...PROPERTY_OPTIONS, numRuns: 100 },
    );
    expect(checkedCount).toBeGreaterThan(100);
  });

  it("stays small with 2,000 findings, and writes numbers too small for a double", () => {
    const star = generateNetwork(
      2001,
      2,
      (node) => (node > 0 ? [0] : []),
      (_, row) => (row === 0 ? [0.1, 0.9] : [0.2, 0.8]),
    );
    const findings = star.nodes.slice(1).map(({ id }) => ({ node: id, kind: "observed", state: "s0" }));
    const outcome = deriveAnswer(star, { targets: [{ node: "n0" }], findings }, method);
    expect(JSON.stringify(outcome.steps).length).toBeLessThan(100_000);
    expect(getFormulas(outcome).join()).toContain("{1 \\cdot 10^{-2001}}");
  });
});

it.each(["polytree", "elimination", "clustering"])(
  "%s counts the steps that it leaves out of a long chain",
  (method) => {
    const chain = generateNetwork(
      3000,
      2,
      (node) => (node > 0 ? [node - 1] : []),
      (_, row) => (row === 0 ? [0.9, 0.1] : [0.2, 0.8]),
    );
    const { steps } = deriveAnswer(chain, { targets: [{ node: "n2999" }], findings: [] }, method);
    expect(steps.some(({ title }) => /^2,9\d\d \w+ not shown$/.test(title))).toBe(true);
    expect(JSON.stringify(steps).length).toBeLessThan(100_000);
  },
);

it.each(["enumeration", "polytree"])(
  "%s does not label a product as a probability when a given node is an effect",
  (method) => {
    const noisy = [0.9, 0.1, 0.3, 0.7];
    const network = createTestNetwork({
      X: ["y n", "", [0.2, 0.8]],
      M: ["y n", "X", noisy],
      A: ["y n", "M", noisy],
      B: ["y n", "A", noisy],
      Y: ["y n", "M B", [...noisy, 0.5, 0.5, 0.6, 0.4]],
    });
    const findings = ["A", "B", "Y"].map((node) => ({ node, kind: "observed", state: "y" }));
    const written = getFormulas(
      deriveAnswer(network, { targets: [{ node: "X", state: "y" }], findings }, method),
    ).join();
    expect(written).toContain("\\tilde{P}");
  },
);
