import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { resolveCase } from "../../evidence/case.ts";
import { parseNetwork } from "../../formats/parse.ts";
import { createTestNetwork, hasShared, SHARED_DIRECTORY } from "../../network/network.fixture.ts";
import { EXACT_METHODS } from "../../query/query.ts";
import { ALL_KINDS, arbitraryProblem, PROPERTY_OPTIONS, UNFIXED_KINDS } from "../arbitraries.fixture.ts";
import { inferByBruteForce, maxAbsoluteDifference } from "../brute-force.fixture.ts";
import { Engine } from "../engine.ts";
import { createRandomRow, createSeededRandom, generateGrid, generateNetwork } from "../generated.fixture.ts";
import { arbitraryQuery, listQueryEvents } from "./queries.fixture.ts";
import { inferByTextbookMethod, solveQuery } from "./solve.ts";

const observed = (node, state) => ({ node, kind: "observed", state });
const createQuery = (node, ...findings) => ({ targets: [{ node }], findings });
const half = [0.5, 0.5];
const noisy = [0.9, 0.1, 0.3, 0.7];
const either = [0.9, 0.1, 0.8, 0.2, 0.7, 0.3, 0.1, 0.9];
const diamond = createTestNetwork({
  A: ["y n", "", half],
  B: ["y n", "A", noisy],
  C: ["y n", "A", noisy],
  D: ["y n", "B C", either],
});

/** The network with random values in its incomplete rows. */
function fillIncompleteRows(network, seed) {
  const random = createSeededRandom(seed);
  const nodes = network.nodes.map((node) => {
    const width = node.states.length;
    const cells = node.definition.cells.flatMap((cell, i) =>
      cell !== null ? [cell] : i % width === 0 ? createRandomRow(width, random) : [],
    );
    return { ...node, definition: { type: "table", cells } };
  });
  return { ...network, nodes };
}

describe.each(EXACT_METHODS)("%s", (method) => {
  /** Only the polytree method may decline so small a network, and only for a loop. */
  const isLoop = (reason) => method === "polytree" && reason?.includes("form a loop");

  it.each([true, false])("answers queries as brute force does (zeros: %s)", (zeros) => {
    let solved = 0;
    fc.assert(
      fc.property(arbitraryQuery({ zeros }), ([network, query]) => {
        const expected = inferByBruteForce(network, query.findings);
        const outcome = solveQuery(network, query, method);
        if (expected.status === "unfitted" || isLoop(outcome.reason)) return;
        if (expected.status === "impossible")
          return expect(outcome).toEqual(new Engine(network).infer(query.findings)) && undefined;
        expect(
          maxAbsoluteDifference(outcome.values, listQueryEvents(network, query).map(expected.probability)),
        ).toBeLessThan(1e-8);
        solved++;
      }),
      PROPERTY_OPTIONS,
    );
    expect(solved).toBeGreaterThan(100);
  });

  it("gives every belief and the probability of the findings as brute force does", () => {
    let checkedCount = 0;
    fc.assert(
      fc.property(arbitraryProblem({}, ALL_KINDS), ([network, findings]) => {
        const expected = inferByBruteForce(network, findings);
        const outcome = inferByTextbookMethod(network, findings, method);
        if (expected.status === "unfitted" || isLoop(outcome.reason)) return;
        expect(outcome.status).toBe(expected.status);
        if (expected.status === "impossible") return;
        checkedCount++;
        expect(maxAbsoluteDifference(outcome.beliefs, expected.beliefs)).toBeLessThan(1e-8);
        expect(outcome.logEvidence).toEqual(
          expected.logEvidence === null ? null : expect.closeTo(expected.logEvidence, 9),
        );
      }),
      PROPERTY_OPTIONS,
    );
    expect(checkedCount).toBeGreaterThan(100);
  });

  it.each([[UNFIXED_KINDS], [ALL_KINDS]])("gives no number that filling in a row would change (%#)", (kinds) => {
    let checkedCount = 0;
    fc.assert(
      fc.property(arbitraryQuery({ blanks: true, maxNodes: 5 }, kinds), ([network, query]) => {
        const outcome = solveQuery(network, query, method);
        const expected = inferByBruteForce(fillIncompleteRows(network, 5), query.findings);
        if (outcome.status !== "solved" || expected.status !== "answered") return;
        checkedCount++;
        expect(
          maxAbsoluteDifference(outcome.values, listQueryEvents(network, query).map(expected.probability)),
        ).toBeLessThan(1e-8);
      }),
      PROPERTY_OPTIONS,
    );
    expect(checkedCount).toBeGreaterThan(50);
  });

  it("asks for an incomplete row only if the answer depends on it", () => {
    const draft = createTestNetwork({ A: ["y n", "", [0.3, 0.7]], B: ["y n", "A", [0.9, 0.1, null, null]] });
    expect(solveQuery(draft, createQuery("B"), method)).toEqual({ status: "needs", row: { node: "B", row: 1 } });
    expect(solveQuery(draft, createQuery("A"), method).values[0]).toBeCloseTo(0.3, 12);
    expect(solveQuery(draft, createQuery("B", observed("A", "y")), method).values[0]).toBeCloseTo(0.9, 12);
    const targets = [
      { node: "B", state: "y" },
      { node: "A", state: "y" },
    ];
    expect(solveQuery(draft, { targets, findings: [] }, method).values[0]).toBeCloseTo(0.27, 12);
  });

  it("combines 2,000 findings that conflict without underflow", () => {
    const getRow = (node, row) =>
      node === 0 ? [0.3, 0.7] : node <= 1000 === (row === 0) ? [0.9, 0.1] : [0.001, 0.999];
    const star = generateNetwork(2001, 2, (node) => (node > 0 ? [0] : []), getRow);
    const findings = star.nodes.slice(1).map(({ id }) => observed(id, "s0"));
    expect(solveQuery(star, createQuery("n0", ...findings), method).values[0]).toBeCloseTo(0.3, 8);
    const { beliefs, logEvidence } = inferByTextbookMethod(star, findings, method);
    expect(beliefs[0]).toBeCloseTo(0.3, 8);
    expect(logEvidence).toBeCloseTo(1000 * Math.log(0.0009), 6);
  });

  it("gives the probability of a state for each of 40 nodes", () => {
    const chain = generateNetwork(
      40,
      2,
      (node) => (node > 0 ? [node - 1] : []),
      () => [0.9, 0.1],
    );
    const targets = chain.nodes.map(({ id }) => ({ node: id, state: "s0" }));
    expect(solveQuery(chain, { targets, findings: [] }, method).values[0]).toBeCloseTo(0.9 ** 40, 12);
    expect(
      solveQuery(chain, { targets: targets.map(({ node }) => ({ node })), findings: [] }, method).reason,
    ).toContain("1.1 × 10¹² rows");
  });

  it("declines a query that exceeds the budget", () => {
    expect(solveQuery(generateGrid(30, 30), createQuery("n899"), method)).toMatchObject({
      status: "declined",
      reason: expect.stringMatching(/\d/),
    });
  });
});

it.each(["polytree", "elimination", "clustering"])("%s follows a chain of 10,000 nodes", (method) => {
  const chain = generateNetwork(
    10_000,
    2,
    (node) => (node > 0 ? [node - 1] : []),
    (_, row) => (row === 0 ? [0.9999, 0.0001] : [0.0002, 0.9998]),
  );
  const findings = [observed("n9999", "s1")];
  const expected = new Engine(chain).infer(findings);
  expect(maxAbsoluteDifference(inferByTextbookMethod(chain, findings, method).beliefs, expected.beliefs)).toBeLessThan(
    1e-9,
  );
  expect(solveQuery(chain, createQuery("n5000", ...findings), method).values[0]).toBeCloseTo(
    expected.beliefs[10_000],
    9,
  );
});

describe("polytree", () => {
  it("marks the loop that stops it", () => {
    const { marks } = solveQuery(diamond, createQuery("A", observed("D", "y")), "polytree");
    expect(marks.links.map(({ from, to }) => [from, to].sort().join("")).sort()).toEqual(["AB", "AC", "BD", "CD"]);
  });

  it("answers where the loop does not matter or a finding breaks it", () => {
    expect(solveQuery(diamond, createQuery("B", observed("C", "y")), "polytree").status).toBe("solved");
    expect(solveQuery(diamond, createQuery("D", observed("A", "y")), "polytree").status).toBe("solved");
    const twoEffects = createTestNetwork({
      A: ["y n", "", half],
      B: ["y n", "", half],
      C: ["y n", "A B", either],
      D: ["y n", "A B", either],
    });
    expect(inferByTextbookMethod(twoEffects, [], "polytree").beliefs[6]).toBeCloseTo(0.625, 12);
  });
});

describe("elimination", () => {
  it("gives one answer in any order, and returns the order used", () => {
    let checkedCount = 0;
    const ordered = arbitraryQuery({ zeros: false }, ["likelihood"]).chain(([network, query]) =>
      fc.tuple(fc.constant(network), fc.constant(query), fc.shuffledSubarray(network.nodes.map(({ id }) => id))),
    );
    fc.assert(
      fc.property(ordered, ([network, query, order]) => {
        const [best, chosen] = [
          solveQuery(network, query, "elimination"),
          solveQuery(network, query, "elimination", { order }),
        ];
        if (best.status !== "solved") return;
        checkedCount++;
        expect(maxAbsoluteDifference(chosen.values, best.values)).toBeLessThan(1e-12);
        expect(chosen.order.toSorted()).toEqual(best.order.toSorted());
        const first = order.filter((id) => best.order.includes(id));
        expect(chosen.order.slice(0, first.length)).toEqual(first);
      }),
      PROPERTY_OPTIONS,
    );
    expect(checkedCount).toBeGreaterThan(200);
  });

  it("counts the operations of each bucket", () => {
    // A: 8 cells of 3 factors into 4 rows; B: 8 cells of 2 into 4; C: 4 cells of 1 into 2.
    expect(solveQuery(diamond, createQuery("D"), "elimination", { order: ["A", "B", "C"] }).cost).toEqual({
      operations: 20 + 12 + 2,
      largestTable: 8,
    });
  });
});

describe.skipIf(!hasShared)("reference networks (skipped without the shared directory)", () => {
  it.each(["alarm", "hailfinder", "hepar2", "andes"])(
    "elimination and clustering agree with the engine on %s",
    (name) => {
      const { network } = parseNetwork(
        gunzipSync(readFileSync(`${SHARED_DIRECTORY}networks/${name}.bif.gz`)).toString(),
        `${name}.bif`,
      );
      for (const { evidence } of JSON.parse(readFileSync(`${SHARED_DIRECTORY}networks/${name}.answers.json`, "utf8"))) {
        const findings = resolveCase(network, { evidence });
        const { beliefs } = new Engine(network).infer(findings);
        for (const method of ["elimination", "clustering"])
          expect(maxAbsoluteDifference(inferByTextbookMethod(network, findings, method).beliefs, beliefs)).toBeLessThan(
            1e-9,
          );
      }
    },
  );
});
