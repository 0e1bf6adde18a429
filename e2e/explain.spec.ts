import { createNativeFile, expect, test } from "./editor.fixture.ts";

const getPanel = (page) => page.getByRole("complementary", { name: "Side panel" });
const getVerdict = (page) => getPanel(page).getByRole("status");
const getItems = (page, name) => getPanel(page).getByRole("list", { name }).getByRole("listitem");
const getHighlights = (page, role) => page.locator(`.node-mark[data-role=${role}]`);

async function openView(page, ...names) {
  await page.keyboard.press("e");
  for (const name of names) await getPanel(page).getByRole("radio", { name }).click();
}

test("the Meat Test comes to 170 of 370, with nothing to choose", async ({ editor, page }) => {
  await editor.getState("Test", "Positive").click();
  await openView(page, "Out of 100,000");
  await expect(getVerdict(page)).toHaveText("Of the 370 with Test = Positive, 170 have Meat = Infected.That is 45.9%.");
  await expect(page.getByRole("figure", { name: "Frequency tree" })).toHaveText(
    /100,000 casesMeat Test170 Infected170 Positive<1 Negative99,830 Clean200 Positive99,630 Negative/,
  );
  await expect(
    page.getByRole("img", { name: /the 370.*170 with Infected and Positive; 200 with Clean/ }),
  ).toBeVisible();
  await page.getByLabel("Number of cases").selectOption("1,000");
  await expect(getVerdict(page)).toContainText(/Of the 4 .* 2 have .*45.9%, before the counts are rounded/);
});

test("cases are counted under the other findings, for a cause of three states", async ({ editor, page }) => {
  await editor.openExample("Monty Hall");
  await editor.getState("Your pick", "Door 1").click();
  await editor.getState("Host opens", "Door 3").click();
  await openView(page, "Out of 100,000");
  await editor.select("Prize");
  await editor.select("Host opens");
  await page.getByLabel("Cause state").selectOption("Door 2");
  await expect(getVerdict(page)).toContainText(/with Host opens = Door 3, 33,333 have Prize = Door 2.*66.7%/);
  await expect(getPanel(page)).toContainText("under the other findings: Your pick = Door 1.");
});

test("a bar's menu leads to explaining away, with its path on the canvas", async ({ editor, page }) => {
  await editor.openExample("Chest clinic");
  await editor.getState("X-ray", "Abnormal").click();
  await editor.getState("Lung cancer", "Present").click({ button: "right" });
  await editor.chooseMenuItems("Why did this move?");
  await expect(getVerdict(page)).toHaveText("Lung cancer = Present rose from 5.5% to 48.9%.");
  await expect(getPanel(page)).not.toContainText(/explain\w* away/);
  await editor.getState("Visit to Asia", "Visit 1.0%").click();
  const effects = getItems(page, "Effects of the findings");
  await expect(effects).toHaveText([/^X-ray = Abnormal/, /from 48.9% to 37.1%: this is explaining away/]);
  await expect(page.locator("[data-link-mark=message]")).toHaveCount(3);
  await effects.first().getByRole("button").click();
  await expect(page.locator("[data-link-mark=message]")).toHaveCount(2);
});

test("clicking two nodes shows their paths, which a finding opens", async ({ editor, page }) => {
  await editor.openExample("Chest clinic");
  await openView(page, "Independence");
  await editor.select("Tuberculosis");
  await editor.select("Smoking");
  await expect(getVerdict(page)).toContainText("Tuberculosis and Smoking are independent.");
  await expect(getItems(page, "Paths")).toHaveText([
    /^Blocked.*cancer is a collider/,
    /^Blocked.*breath is a collider/,
  ]);
  await expect(getHighlights(page, "blocked")).toHaveCount(2);
  await editor.getState("X-ray", "Abnormal").click();
  await expect(getVerdict(page)).toContainText("may be dependent given X-ray = Abnormal.");
  await expect(getItems(page, "Paths")).toHaveText([
    /^Open.*opened by the finding on its descendant X-ray/,
    /^Blocked/,
  ]);
});

test("the five-node network: what a node informs, its blanket and the statements", async ({ editor, page }) => {
  await editor.openExample("Five-node");
  await editor.select("A");
  await openView(page, "Independence", "Could inform");
  await expect(getItems(page, /^Could be informed/)).toHaveText(["C", "D", "E"]);
  await expect(getHighlights(page, "shaded")).toHaveCount(3);
  await openView(page, "Markov blanket");
  await expect(getItems(page, "Its children's other parents")).toHaveText(["B"]);
  await openView(page, "Statements");
  await expect(getItems(page, "Independence statements")).toHaveCount(4);
  await getItems(page, "Independence statements").getByText("E is independent of A, B and D given C.").click();
  await expect(getHighlights(page, "shaded")).toHaveCount(3);
  await editor.getButton("Close the side panel").click();
  await expect(page.locator(".node-mark")).toHaveCount(0);
});

test("one of 1,000 nodes is picked with the keyboard", async ({ editor, page }) => {
  const getLine = (i) => ["y n", i > 0 ? `N${i - 1}` : "", undefined, [250 * (i % 40), 150 * Math.floor(i / 40)]];
  await editor.open(
    createNativeFile(Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`N${i}`, getLine(i)]))),
  );
  await expect(editor.getNode("Meat")).toHaveCount(0);
  await openView(page, "Independence");
  await editor.getButton("Second node: N999").focus();
  await page.keyboard.press("Enter");
  await page.keyboard.type("n742\n");
  await expect(editor.getButton("Second node: N742")).toBeFocused();
  await expect(getVerdict(page)).toContainText("N0 and N742 may be dependent.");
});

test("where there are no numbers, the tab says why", async ({ editor, page }) => {
  const alert = getPanel(page).getByRole("alert");
  await editor.openExample("Chest clinic");
  await editor.getState("Lung cancer", "Present").click();
  await editor.getState("Tuberculosis or cancer", "False").click();
  await openView(page);
  await expect(alert).toContainText("impossible together");

  await editor.open(createNativeFile({ A: ["y n"], B: ["y n", "A"] }));
  await expect(alert).toContainText("probabilities of A that are not filled in");

  await editor.getButton("New network").click();
  await expect(getPanel(page)).toContainText("There is nothing to explain yet.");
});
