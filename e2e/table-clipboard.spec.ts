import { expect, test } from "./table.fixture.ts";

const blank = { A: ["a =1+1"], B: ["y n", "A"] };
const fractions = {
  ...blank,
  B: [
    "y n",
    "A",
    [
      ["1/3", "2/3"],
      [null, null],
    ],
  ],
};

test("a blank table goes to a spreadsheet and comes back filled, in one undo step", async ({ editor, table }) => {
  await table.start(blank);
  await editor.getButton("Copy table").click();
  await expect(table.dialog.getByRole("status")).toContainText("Copied");
  expect(await table.readClipboard()).toBe("A\ty\tn\na\t\t\n'=1+1\t\t");
  await table.paste("From Ann\r\n\r\nA\tN\tY\r\n'=1+1\t75\t25\r\na\t0,2\t99,8\r\n");
  await table.expectCells("0.998 0.002 0.25 0.75");
  await expect(table.dialog.getByRole("status")).toContainText("percentages");
  await table.keys("Control+z");
  await table.expectCells("_ _ _ _");
});

test("a wrong shape or a bad cell is named and changes nothing", async ({ editor, table }) => {
  await table.start(fractions);
  await table.paste(".1\t.9\n.2\t.8\n.3\t.7");
  await expect(table.alert).toContainText("3 rows");
  await table.paste(".1\t.9\n.2\tmaybe");
  await expect(table.alert).toContainText(/Row 2, column 2.*"maybe"/);
  await table.expectCells("1/3 2/3 _ _");
  await expect(editor.getButton("Undo")).toBeDisabled();
});

test("fractions survive a round trip, a copy and a cut", async ({ editor, table }) => {
  await table.start(fractions);
  await table.paste("A\ty\tn\r\na\t0.333333333\t0.666666667\r\n=1+1\t\t\r\n");
  await expect(table.dialog.getByRole("status")).toContainText("same numbers");
  await expect(editor.getButton("Undo")).toBeDisabled();
  await table.keys("Shift+End Control+c");
  expect(await table.readClipboard()).toBe("0.3333333333333333\t0.6666666666666666");
  await table.keys("Control+x ArrowDown Control+v");
  await table.expectCells("_ _ 1/3 2/3");
});

test.describe("in a German browser", () => {
  test.use({ locale: "de-DE" });

  test("numbers are copied with decimal commas", async ({ table }) => {
    await table.start(blank);
    await table.keys("0,25 Enter Control+a Control+c");
    expect(await table.readClipboard()).toBe("0,25\t0,75\n\t");
  });
});
