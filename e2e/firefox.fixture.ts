// Playwright's BiDi driver sends emulation.setMediaFeaturesOverride, which Firefox ESR 153 rejects, so Puppeteer drives it.
import { test as base, expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { findFirefox } from "./find-browsers.js";

export { expect };

const selectLabel = (label) => `[aria-label=${JSON.stringify(label)}]`;

/** One tab of the editor in Firefox, driven with a real mouse and keys. */
class FirefoxEditor {
  constructor(page) {
    this.page = page;
  }

  async findElement(selector, textPrefix = "") {
    const handle = await this.page.waitForFunction(
      (selector, textPrefix) =>
        [...document.querySelectorAll(selector)].find((element) =>
          (element.ariaLabel ?? element.textContent).trim().startsWith(textPrefix),
        ),
      { polling: 50 },
      selector,
      textPrefix,
    );
    return handle.asElement();
  }

  async clickElement(selector, textPrefix) {
    await this.page.bringToFront();
    await (await this.findElement(selector, textPrefix)).asLocator().click();
  }

  clickButton(name) {
    return this.clickElement("button", name);
  }

  clickState(node, state) {
    return this.clickElement(`${selectLabel(node)} button`, state);
  }

  async chooseMenuItem(menu, item) {
    await this.clickButton(menu);
    await this.clickElement("[role=menuitem]", item);
  }

  async openTable(node) {
    await this.chooseMenuItem(`${node} menu`, "Probabilities");
    await this.findElement("[role=grid] input:focus");
  }

  async pressWithControl(key) {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  /** The label, or else the text, of each element that matches `selector`. */
  pollTexts(selector) {
    return expect.poll(() =>
      this.page.$$eval(selector, (elements) =>
        elements.map((element) => (element.ariaLabel ?? element.textContent).replace(/\s+/g, " ").trim()),
      ),
    );
  }

  expectBar(node, state, percent) {
    return this.pollTexts(`${selectLabel(node)} button`).toContain(`${state} ${percent}`);
  }
}

export const test = base.extend({
  firefoxBrowser: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright requires a destructuring pattern
    async ({}, use) => {
      const browser = await launch({ browser: "firefox", executablePath: findFirefox() });
      await use(browser);
      await browser.close();
    },
    { scope: "worker" },
  ],
  /** Opens tabs that share one empty storage. The test fails on an uncaught error in any of them. */
  openTab: async ({ firefoxBrowser, baseURL, viewport }, use) => {
    const context = await firefoxBrowser.createBrowserContext();
    const errors = [];
    await use(async (url = baseURL) => {
      const page = await context.newPage();
      page.on("pageerror", (error) => errors.push(error.message));
      await page.setViewport(viewport);
      await page.goto(url);
      return new FirefoxEditor(page);
    });
    await context.close();
    expect(errors).toEqual([]);
  },
  editor: async ({ openTab }, use) => {
    const editor = await openTab();
    await editor.expectBar("Meat", "Infected", "0.2%");
    await use(editor);
  },
});
