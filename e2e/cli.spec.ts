import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { get } from "node:http";
import { dirname } from "node:path";
import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { GARDEN_BIF, PICNIC_NATIVE } from "../src/core/formats/samples.fixture.ts";
import { COMMAND, getExamplePath, runCommand, test } from "./command.fixture.ts";

const MEAT = getExamplePath("meat-test");
const queryJson = (...args) => JSON.parse(runCommand("query", ...args, "--json").stdout);

test("query prints bars", () => {
  const {
    stdout,
    stderr,
    status: getStatus,
  } = runCommand("query", MEAT, "-e", "Test=Positive", "--method", "clustering");
  expect(stdout).toMatch(/Infected +45\.9% +█{11}\n/);
  expect(stdout).toContain("P(findings) = 0.00369");
  expect([stderr, getStatus]).toEqual(["", 0]);
});

test("query --json gives beliefs, the evidence and a joint probability", () => {
  expect(queryJson(MEAT, "--likelihood", "Test=4,0")).toEqual({
    beliefs: {
      Meat: { Infected: expect.closeTo(0.459384815, 8), Clean: expect.closeTo(0.540615185, 8) },
      Test: { Positive: 1, Negative: 0 },
    },
    exact: true,
    qualifiers: [],
    logEvidence: expect.closeTo(Math.log(0.0036932), 10),
  });
  expect(queryJson(getExamplePath("five-node"), "--of", "D=false", "--of", "C=true").probability).toBeCloseTo(
    0.3032,
    12,
  );
  expect(queryJson(MEAT, "--fix", "Test=0.7,0.3").logEvidence).toBeNull();
  expect(queryJson(getExamplePath("kidney-stones"), "--do", "Treatment=Open").beliefs.Success.True).toBeCloseTo(
    0.832546,
    6,
  );
});

test("every method answers a query, and says whether it is exact", () => {
  const queryByMethod = (...args) => queryJson(getExamplePath("polytree"), "-e", "E=true", "--of", "B=true", ...args);
  for (const method of ["enumeration", "polytree", "elimination"]) {
    const exact = expect.closeTo(0.028092273, 9);
    expect(queryByMethod("--method", method)).toMatchObject({
      exact: true,
      probability: exact,
      beliefs: { B: { true: exact } },
    });
  }
  for (const method of ["monte-carlo", "likelihood-weighting"]) {
    const sampled = queryByMethod("--method", method, "--samples", "50,000", "--seed", "3");
    expect(sampled).toMatchObject({
      exact: false,
      probability: expect.closeTo(0.028, 2),
      approximate: { trials: 50_000 },
    });
    expect(queryByMethod("--method", method, "--samples", "5e4", "--seed", "3")).toEqual(sampled);
  }
});

test("working prints the steps, and points at a mistake in the question", () => {
  expect(runCommand("working", MEAT, "P(Infected | Positive)", "--latex").stdout).toMatch(
    /\\begin\{align\*\}.*0\.45938/s,
  );
  expect(runCommand("working", MEAT, "P(Meat | Test=Maybe)")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/column 15.*Positive, Negative/),
  });
});

test("a draft answers what it can, with warnings apart from results", ({ scratch }) => {
  const draft = scratch("draft.bif", GARDEN_BIF.replace("(summer, no) 0, 1;", ""));
  const { stdout, stderr } = runCommand("query", draft, "--json");
  expect(JSON.parse(stdout).beliefs).toMatchObject({ Rain: { yes: expect.closeTo(0.38, 12) }, Grass: null });
  expect(stderr).toContain("left blank: Grass");
  expect(runCommand("query", draft).stdout).toContain("needs probabilities for Grass where Season = summer, Rain = no");
});

test("bad input exits 1 with its cause and no stack trace", ({ scratch }) => {
  const broken = scratch("broken.bif", GARDEN_BIF.replace("0.7, 0.3;", "0.7, oops;"));
  for (const [args, cause] of [
    [["query", MEAT, "-e", "Test=Positive", "-e", "Test=Negative"], "impossible"],
    [["query", MEAT, "-e", "Test=Maybe"], 'no state "Maybe"'],
    [["query", MEAT, "--method", "guess"], "clustering"],
    [["query", "missing.bif"], "Cannot read missing.bif"],
    [["query", broken], "broken.bif: line 20"],
    [[broken, "--port", "0"], "broken.bif: line 20"],
    [["--port", "eighty"], "0 to 65535"],
    [["convert", MEAT, "out.doc"], "SVG (.svg)"],
  ]) {
    const { stdout, stderr, status: getStatus } = runCommand(...args);
    expect([stdout, getStatus]).toEqual(["", 1]);
    expect(stderr).toContain(cause);
    expect(stderr).not.toMatch(/^\s+at /m);
  }
});

test("control characters in names never reach the terminal", ({ scratch }) => {
  const name = "a\u001b[2J\u009b\r\u202e";
  const file = scratch("odd.json", JSON.stringify({ nodes: [{ name, states: [name], table: [[1]], [name]: 0 }] }));
  for (const extra of [[], ["--json"], ["-e", "x=y"], ["--of", `${name}=${name}`], [`--${name}`]]) {
    const { stdout, stderr } = runCommand("query", file, ...extra);
    expect(stdout + stderr).toContain("\\u001b");
    expect((stdout + stderr).replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect(queryJson(file).beliefs).toEqual({ [name]: { [name]: 1 } });
});

test("a closed pipe ends the command quietly", async () => {
  const child = spawn(process.execPath, [COMMAND, "query", MEAT]);
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
});

test("convert changes format and draws", ({ scratch }) => {
  const [bif, native, svg] = ["a.bif", "a.bayes.json", "a.svg"].map((name) => scratch(name, "old"));
  expect(runCommand("convert", MEAT, bif).stderr).toContain("BIF leaves out");
  runCommand("convert", bif, native, "-e", "Test=Positive");
  expect(queryJson(native)).toEqual(queryJson(MEAT, "-e", "Test=Positive"));
  expect(queryJson(native, "--clear")).toEqual(queryJson(MEAT));
  runCommand("convert", native, svg);
  expect(readFileSync(svg, "utf8")).toMatch(/<svg.*45\.9%/s);
});

test("a convert that fails leaves the file that was there", ({ scratch }) => {
  const output = scratch("out.bif", "precious");
  expect(runCommand("convert", scratch("in.json", PICNIC_NATIVE), output).status).toBe(1);
  expect(readFileSync(output, "utf8")).toBe("precious");
  expect(readdirSync(dirname(output)).sort()).toEqual(["in.json", "out.bif"]);
});

test("the server opens its file in the editor", async ({ page, scratch, serve }) => {
  const address = await serve([scratch("my garden #1+é.bif", GARDEN_BIF)]);
  expect(address.hostname).toBe("127.0.0.1");
  await page.goto(address.href);
  await expect(page.getByRole("group", { name: "Rain" }).getByRole("button", { name: "yes 38.0%" })).toBeVisible();
});

test("the server gives out that one file, under its own host name only", async ({ scratch, serve }) => {
  scratch("other.bif", GARDEN_BIF);
  const { port } = await serve([scratch("garden.bif", GARDEN_BIF)]);
  const getStatus = async (path, headers = {}) => {
    const [response] = await once(get({ host: "127.0.0.1", port, path, headers }), "response");
    return response.resume().statusCode;
  };
  expect(await getStatus("/file/garden.bif")).toBe(200);
  expect(await getStatus("/file/garden.bif", { host: `localhost.example:${port}` })).toBe(403);
  for (const path of ["/file/other.bif", "/file/%zz", "/../cli/bayesboard.js"]) expect(await getStatus(path)).toBe(404);

  const second = runCommand("--port", port);
  expect(second.status).toBe(1);
  expect(second.stderr).toContain(`Port ${port} is in use`);
});
