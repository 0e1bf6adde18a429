// Run by `npm test`: installs Chromium and Firefox where find-browsers.js looks, or says how to get them.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findChromium, findFirefox } from "./find-browsers.js";

function runInstaller(browserName, command) {
  console.log(`${browserName} is not installed. Running: ${command}`);
  spawnSync(command, { shell: true, stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}

function installSystemPackage(browserName, packageName) {
  if (process.getuid?.() !== 0 || !existsSync("/usr/bin/apt-get")) return;
  runInstaller(
    browserName,
    `apt-get update -qq && apt-get install -y -qq --no-install-recommends ${packageName} fonts-liberation`,
  );
}

function exitWithError(message) {
  console.error(message);
  process.exit(1);
}

for (const name of ["CHROMIUM_PATH", "FIREFOX_PATH"]) {
  const path = process.env[name];
  if (path && !existsSync(path)) exitWithError(`${name} is ${path}, which does not exist.`);
}

// The system's package comes first, because it brings the libraries and fonts that it needs.
if (!findChromium()) installSystemPackage("Chromium", "chromium");
if (!findChromium()) runInstaller("Chromium", "npx playwright install --no-shell chromium");
if (!findChromium()) {
  exitWithError(
    "The browser tests need Chromium, and none could be found or obtained. Install Chromium or Chrome, or set CHROMIUM_PATH to its executable. `npm run test:unit` needs no browser.",
  );
}

if (!findFirefox()) installSystemPackage("Firefox", "firefox-esr");
if (!findFirefox()) {
  console.warn(
    "The Firefox tests will NOT run: no Firefox could be found or obtained. Install Firefox, or set FIREFOX_PATH to its executable.",
  );
}
