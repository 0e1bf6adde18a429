import { getExamplePath, runCommand } from "./command.fixture.ts";
import { createNativeFile, expect, test } from "./editor.fixture.ts";

const getPanel = (page) => page.getByRole("complementary", { name: "Side panel" });
const getVerdict = (page) => getPanel(page).getByRole("status").first();
const getItems = (page, name) => getPanel(page).getByRole("list", { name }).getByRole("listitem");
const getPreview = (page) => page.getByRole("note", { name: "Preview" });

const createCoinNetwork = (ifNo) =>
  createNativeFile({ A: ["y n", "", [[0.5, 0.5]], [0, 0]], B: ["y n", "A", [[1, 0], ifNo], [0, 200]] });

async function pickOption(page, name) {
  await page.keyboard.type(name);
  await page.getByRole("option", { name }).first().click();
}

async function openTool(page, name) {
  await page.keyboard.press("Control+k");
  await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
  await pickOption(page, name);
}

test("an explanation shows on the canvas, differs for chosen nodes, and is entered in one step", async ({
  editor,
  page,
}) => {
  await editor.openExample("Chest clinic");
  await editor.getState("X-ray", "Abnormal").click();
  await editor.getState("Shortness of breath", "Absent").click();
  await openTool(page, "Most probable explanation");
  await expect(getVerdict(page)).toContainText("probability 38.6%, given the findings");
  await expect(getItems(page, "Most probable states").filter({ hasText: "Smoking" })).toHaveText(/Non.smoker/i);
  await expect(page.locator(".state-mark")).toHaveCount(6);
  await editor.getButton("Enter as findings").click();
  await expect(getVerdict(page)).toContainText("nothing to explain");
  await page.keyboard.press("Control+z");
  await expect(page.locator(".state[aria-pressed=true]")).toHaveCount(2);

  await editor.select("Smoking");
  await page.getByRole("radio", { name: "Chosen nodes" }).click();
  await editor.getButton("Add a node").click();
  await pickOption(page, "Visit to Asia");
  await expect(getVerdict(page)).toContainText("50.7%");
  await expect(getItems(page, "Most probable states")).toHaveText(["Smoking Smoker", /^Visit to Asia No/]);
});

test("ties, impossible findings and unfilled rows are told", async ({ editor, page }) => {
  await editor.open(createCoinNetwork([1, 0]));
  await editor.expectBar("A", "y", "50.0%");
  await openTool(page, "Most probable explanation");
  await expect(getVerdict(page)).toContainText("It is a tie: equally probable explanations differ in A.");
  await editor.getState("B", "n").click();
  await expect(getPanel(page).getByRole("alert")).toHaveText("This finding is impossible: B = n.");
  await editor.open(createNativeFile({ Draft: ["y n", "", [[null, null]]] }));
  await expect(editor.getNode("Draft")).toBeVisible();
  await openTool(page, "Which numbers matter?");
  await editor.getButton("Fill them in").click();
  await expect(page.getByRole("grid")).toBeVisible();
});

test("nodes are ranked and shaded by what they would tell, under the findings", async ({ editor, page }) => {
  await editor.openExample("Chest clinic");
  await editor.select("Lung cancer");
  await openTool(page, "What should I find out next?");
  const rows = getItems(page, "Nodes to observe");
  await expect(rows).toHaveCount(5);
  await expect(rows.nth(1)).toHaveText("X-ray 60.1% 0.185 bits belief 0.1% to 48.9%");
  await expect(page.locator(".node-mark[data-role=shaded]")).toHaveCount(5);
  await expect(getPanel(page)).toContainText("No help alone: Visit to Asia and Tuberculosis.");
  await editor.getState("X-ray", "Abnormal").click();
  await expect(rows.filter({ hasText: "Smoking" })).toHaveText("Smoking 17.1% 0.171 bits belief 14.2% to 64.6%");
});

test("the slider previews bars without editing, and a kept value is one undo step", async ({ editor, page }) => {
  await editor.getState("Test", "Positive").click();
  await openTool(page, "Which numbers matter?");
  await expect(getVerdict(page)).toContainText("P(Test = Positive | Meat = Clean) matters most.");
  const prior = getItems(page, "Table entries").filter({ hasText: "P(Meat = Infected)" });
  await prior.getByRole("button").click();
  await page.getByRole("slider").press("End");
  await editor.expectBar("Meat", "Infected", "83.4%");
  await expect(getPreview(page)).toContainText("if P(Meat = Infected) were 0.01");
  await expect(page.getByText("P(evidence)")).toBeHidden();
  expect((await editor.readSavedFile()).byName.Meat.table[0][0]).toBe(0.0017);
  await editor.getButton("All tools").click();
  await editor.expectBar("Meat", "Infected", "45.9%");
  await expect(getPreview(page)).toBeHidden();

  await openTool(page, "Which numbers matter?");
  await prior.getByRole("button").click();
  await page.getByLabel("Value to try").fill("1/600");
  await editor.expectBar("Meat", "Infected", "45.4%");
  await page.getByLabel("Value to try").fill("2%");
  await editor.getButton("Keep this value").click();
  await expect(getVerdict(page)).toContainText("is 91.1%");
  await editor.expectBar("Meat", "Infected", "91.1%");
  await expect(getPreview(page)).toBeHidden();
  expect((await editor.readSavedFile()).byName.Meat.table).toEqual([[0.02, 0.98]]);
  await editor.getButton("Undo").click();
  await expect(getVerdict(page)).toContainText("is 45.9%");
});

test("any entry has a curve, a zero included, and a new finding ends the preview", async ({ editor, page }) => {
  await editor.open(createCoinNetwork([0, 1]));
  await editor.getState("B", "y").click();
  await openTool(page, "Which numbers matter?");
  await page.getByRole("radio", { name: "Any entry" }).click();
  await editor.getButton("Table of: A").click();
  await pickOption(page, "B");
  await page.getByLabel("Row", { exact: true }).selectOption("A = n");
  await expect(page.getByRole("img", { name: /from 100% to 50.0% as P\(B = y \| A = n\)/ })).toBeVisible();
  await page.getByLabel("Value to try").fill("0.25");
  await editor.expectBar("A", "y", "80.0%");
  await editor.getState("B", "y").click();
  await expect(getPreview(page)).toBeHidden();
  await editor.expectBar("A", "y", "100%");
});

test("a numeric target is ranked by variance, and a noisy-OR is varied by its parameters", async ({ editor, page }) => {
  const noisyMax = {
    ranking: ["low", "high"],
    effects: [
      [
        [0.2, 0.8],
        [1, 0],
      ],
    ],
    leak: [1, 0],
  };
  const nodes = [
    { name: "Load", kind: "chance", states: ["low", "high"], values: [0, 10], parents: ["Rain"], noisyMax },
    { name: "Rain", kind: "chance", states: ["y", "n"], parents: [], table: [[0.5, 0.5]] },
  ];
  await editor.open(JSON.stringify({ format: "bayesboard", version: 1, nodes }));
  await editor.select("Load");
  await openTool(page, "What should I find out next?");
  await expect(getVerdict(page)).toContainText("66.7% of the variance (24.0)");
  await page.getByRole("radio", { name: "By mutual information" }).click();
  await expect(getVerdict(page)).toContainText("62.8% of the entropy");
  await editor.getButton("Which numbers matter?").click();
  await getItems(page, "Table entries").getByRole("button", { name: "P(Load = high | leak)" }).click();
  await page.getByLabel("Value to try").fill("0.5");
  await editor.expectBar("Load", "high", "70.0%");
  await editor.getButton("Keep this value").click();
  expect((await editor.readSavedFile()).byName.Load.noisyMax).toEqual({ ...noisyMax, leak: [0.5, 0.5] });
});

test("a decision network is explained under its best policy, which a preview finds again", async ({ editor, page }) => {
  const nodes = [
    { name: "Weather", kind: "chance", states: ["dry", "rain"], parents: [], table: [[0.7, 0.3]] },
    { name: "Umbrella", kind: "decision", states: ["take", "leave"], parents: [] },
    { name: "Comfort", kind: "utility", parents: ["Weather", "Umbrella"], table: [20, 100, 70, 0] },
  ];
  await editor.open(JSON.stringify({ format: "bayesboard", version: 1, nodes }));
  await editor.select("Weather");
  await openTool(page, "Most probable explanation");
  await expect(getItems(page, "Most probable states")).toHaveText(["Weather dry", "Umbrella leave"]);
  await openTool(page, "Which numbers matter?");
  await getItems(page, "Table entries").getByRole("button").click();
  await page.getByLabel("Value to try").fill("0.1");
  await editor.expectBar("Weather", "dry", "10.0%");
  await expect(editor.getNode("Comfort")).toContainText("65");
});

test("the commands print the explanation and both sensitivities", () => {
  const runExample = (command, ...args) => runCommand(command, getExamplePath("meat-test"), "--clear", ...args);
  const runJson = (...args) => JSON.parse(runExample(...args, "--json").stdout);
  expect(runJson("mpe", "-e", "Test=Positive")).toMatchObject({
    states: { Meat: "Clean" },
    probability: expect.closeTo(0.540615, 6),
  });
  expect(runJson("mpe", "--over", "Test").states).toEqual({ Test: "Negative" });
  expect(runJson("sensitivity", "--target", "Meat")).toMatchObject({
    entropy: expect.closeTo(0.0180909, 6),
    findings: { Test: { mutualInformation: expect.closeTo(0.0143487, 6) } },
  });
  expect(runExample("sensitivity", "--target", "Meat", "--entries", "Infected").stdout).toMatch(
    /P\(Meat = Infected\) +0.0017 +0 to 0.1017/,
  );
  expect(runExample("mpe", "-e", "Meat=Clean", "--rule-out", "Meat=Clean")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("impossible"),
  });
});
