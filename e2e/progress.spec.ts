import { createNativeFile, expect, test } from "./editor.fixture.ts";

test("paging through a lesson with slow figures leaves no progress bar", async ({ editor, page }) => {
  let releaseJobs = () => {};
  const released = new Promise<void>((resolve) => {
    releaseJobs = resolve;
  });
  // Chunk names are not stable, so the lesson jobs are recognised by one of their messages.
  await page.context().route(/\/assets\/.*\.js/, async (route) => {
    const response = await route.fetch();
    if ((await response.text()).includes("Name one option that can be taken")) await released;
    await route.fulfill({ response });
  });
  const titles = ["One", "Two", "Three", "Four"];
  const lesson = titles.map((title) => ({ title, text: `${title} is {{P(A=y)}}.` }));
  await editor.open(createNativeFile({ A: ["y n", "", [[0.25, 0.75]]] }, { lesson }));
  const player = page.getByRole("region", { name: "Lesson" });
  const bars = page.getByRole("progressbar", { name: "Working out the figures" });
  for (const title of titles.slice(1)) {
    await expect(bars).toHaveCount(1);
    await player.getByRole("button", { name: "Continue" }).click();
    await expect(player).toContainText(`${title} is …`);
  }
  releaseJobs();
  await expect(player).toContainText("Four is 25.0%.");
  await expect(bars).toHaveCount(0);
});
