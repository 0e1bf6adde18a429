import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test as base } from "@playwright/test";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const COMMAND = `${ROOT}dist/cli/bayesboard.js`;
export const getExamplePath = (id) => `${ROOT}src/examples/${id}.bayes.json`;

export const runCommand = (...args) => spawnSync(process.execPath, [COMMAND, ...args], { encoding: "utf8" });

export const test = base.extend({
  /** Writes a file in the test's output directory and gives its path. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  scratch: async ({}, use, info) => {
    await use((name, text) => {
      writeFileSync(info.outputPath(name), text);
      return info.outputPath(name);
    });
  },
  /** Starts the command's server on a free port and gives the address that it prints. */
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  serve: async ({}, use) => {
    const servers = [];
    await use(async (args, command = COMMAND) => {
      const server = spawn(process.execPath, [command, ...args, "--port", "0"], {
        stdio: ["ignore", "pipe", "inherit"],
      });
      servers.push(server);
      const [output] = await once(server.stdout, "data");
      return new URL(String(output).match(/http:\S+/)[0]);
    });
    for (const server of servers) server.kill();
  },
});
