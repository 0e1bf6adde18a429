import { test as base, createNativeFile, expect } from "./editor.fixture.ts";

export { expect };

export const createNumberedNames = (prefix, count) =>
  Array.from({ length: count }, (_, i) => `${prefix}${i}`).join(" ");

/** The table dialog as a person sees it. */
class Table {
  constructor(editor) {
    this.editor = editor;
    this.page = editor.page;
    this.dialog = this.page.getByRole("dialog");
    this.grid = this.dialog.getByRole("grid");
    this.field = this.grid.getByRole("textbox");
    this.alert = this.dialog.getByRole("alert");
    this.cells = this.grid.getByRole("gridcell");
  }

  /** Opens a network, given as for `createNativeFile`, and the table of its last node. */
  async start(lines) {
    await this.editor.open(createNativeFile(lines));
    await this.open(Object.keys(lines).at(-1));
  }

  async open(node) {
    await this.editor.chooseFromNodeMenu(node, "Probabilities");
    await expect(this.field).toBeFocused();
  }

  /** Types words, and presses those that name a key, such as Enter or Shift+Tab. */
  async keys(words) {
    for (const word of words.split(" ")) {
      await (/^[A-Z]/.test(word) ? this.page.keyboard.press(word) : this.page.keyboard.type(word));
    }
  }

  async chooseTool(name) {
    await this.editor.getButton("Table tools").click();
    await this.editor.chooseMenuItems(name);
  }

  async paste(text) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.keys("Control+v");
  }

  readClipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The text of every cell that is drawn, with _ for a blank. */
  expectCells(texts) {
    return expect(this.cells).toHaveText(texts.split(" ").map((text) => (text === "_" ? "" : text)));
  }
}

export const test = base.extend({ table: ({ editor }, use) => use(new Table(editor)) });
