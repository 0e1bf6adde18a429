import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect } from "@playwright/test";
import { ROOT, test } from "./command.fixture.ts";
import { extractProgram, SNIPPET_GLOBALS } from "./snippets.fixture.ts";

test("every example in the manual type-checks and runs against the built library", ({ scratch }, info) => {
  const run = (...args) => {
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: info.outputDir, encoding: "utf8" });
    expect(status, `${args.at(-1)}\n${stdout}${stderr}`).toBe(0);
  };
  const pages = ["README.md", ...readdirSync(`${ROOT}docs`).map((name) => `docs/${name}`)];
  const programs = pages.flatMap((page) => {
    const program = page.endsWith(".md") && extractProgram(readFileSync(ROOT + page, "utf8"));
    return program ? [scratch(`${basename(page, ".md")}.ts`, program)] : [];
  });
  expect(programs.map((path) => basename(path))).toEqual(expect.arrayContaining(["README.ts", "library.ts"]));
  scratch("globals.ts", SNIPPET_GLOBALS);
  // The output directory is inside the package, so "bayesboard" resolves through the package's own `exports`.
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", types: ["node"], skipLibCheck: true };
  run(`${ROOT}node_modules/typescript/bin/tsc`, "-p", scratch("tsconfig.json", JSON.stringify({ compilerOptions })));
  for (const path of programs) run(path.replace(/ts$/, "js"));
});
