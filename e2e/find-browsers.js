import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const { CHROMIUM_PATH, FIREFOX_PATH, PATH = "", PROGRAMFILES, LOCALAPPDATA } = process.env;
const UNIX_DIRECTORIES = [...PATH.split(delimiter), "/usr/bin", "/snap/bin"].filter(Boolean);
const WINDOWS_DIRECTORIES = [PROGRAMFILES, process.env["PROGRAMFILES(X86)"], LOCALAPPDATA].filter(Boolean);

const joinPaths = (directories, names) => names.flatMap((name) => directories.map((each) => join(each, name)));

/** The path of an installed Chromium, Chrome or Edge, if there is one. */
export function findChromium() {
  const commands = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
  const candidates = [
    ...joinPaths(UNIX_DIRECTORIES, commands),
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ...joinPaths(WINDOWS_DIRECTORIES, [
      "Google/Chrome/Application/chrome.exe",
      "Microsoft/Edge/Application/msedge.exe",
    ]),
    chromium.executablePath(),
  ];
  return CHROMIUM_PATH || candidates.find(existsSync);
}

/** The path of an installed stock Firefox, if there is one. Puppeteer drives it through WebDriver BiDi. */
export function findFirefox() {
  const candidates = [
    ...joinPaths(UNIX_DIRECTORIES, ["firefox-esr", "firefox"]),
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    ...joinPaths(WINDOWS_DIRECTORIES, ["Mozilla Firefox/firefox.exe"]),
  ];
  return FIREFOX_PATH || candidates.find(existsSync);
}
