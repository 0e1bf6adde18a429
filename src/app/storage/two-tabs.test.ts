import "fake-indexeddb/auto";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { readNative } from "../../core/formats/native/native-reader.ts";
import { getProgressKey } from "./lesson-progress.ts";
import { listSummaries, loadStored, purgeDeleted, setDeletedAt } from "./network-store.ts";

vi.mock("../workers/jobs-client.ts", () => ({ runJob: async (_job, [text]) => readNative(text) }));
vi.stubGlobal("addEventListener", () => {});
const localItems = new Map();
vi.stubGlobal("localStorage", { removeItem: (key) => localItems.delete(key) });

/** Loads the editor's modules afresh, as a tab does. All tabs share one database. */
async function createTab() {
  vi.resetModules();
  const history = {};
  vi.doMock("./tab-state.ts", () => ({
    saveTabDocument: (shown) => Object.assign(history, { shown }),
    loadTabDocument: () => history.shown,
  }));
  const tab = {
    history,
    ...(await import("./autosave.ts")),
    ...(await import("../document/document.ts")),
    ...(await import("../features/files/open.ts")),
    ...(await import("./stored-networks.ts")),
  };
  tab.startAutosave();
  return tab;
}

const tabs = [await createTab(), await createTab()];

async function waitUntilSaved(slots) {
  while (slots.some((slot) => slot.latest !== slot.savedVersion)) await new Promise((resolve) => setTimeout(resolve));
}

const getSlot = (tab) => tab.useAutosave.getState().current;

async function clearStorage() {
  for (const { id } of await listSummaries()) await setDeletedAt(id, 0);
  await purgeDeleted(() => true);
}

const appendMarker = (tab, marker) =>
  tab.applyEdit((network) => ({ ...network, description: `${network.description ?? ""}${marker}` }));

const STEP = fc.record({
  tabIndex: fc.nat(1),
  action: fc.constantFrom("edit", "edit", "delete", "restore", "undo deletion", "open", "reload"),
  networkIndex: fc.nat(3),
  // Otherwise the next step races with the save.
  waitsForSave: fc.boolean(),
});

test("no interleaving of edit, delete, restore, open and reload in two tabs loses an edit", async () => {
  const property = fc.asyncProperty(fc.array(STEP, { minLength: 8, maxLength: 24 }), async (steps) => {
    await clearStorage();
    tabs[0].openBlank();
    appendMarker(tabs[0], "<first>");
    await waitUntilSaved([getSlot(tabs[0])]);
    await tabs[1].openStored(getSlot(tabs[0]).id);
    const markers = ["<first>"];
    const editedSlots = [];

    for (const [stepIndex, { tabIndex, action, networkIndex, waitsForSave }] of steps.entries()) {
      const tab = tabs[tabIndex];
      if (action === "edit") {
        markers.push(`<${stepIndex}>`);
        appendMarker(tab, markers.at(-1));
        editedSlots.push(getSlot(tab));
      } else if (action === "undo deletion") await tab.undoDeletion();
      else if (action === "reload") {
        // A reload drops the tab's document and opens the one that its history entry names.
        await waitUntilSaved([getSlot(tab)]);
        const id = tab.history.shown.stored;
        tab.openBlank();
        if (id && (await loadStored(id))) await tab.openStored(id);
      } else {
        const summaries = await listSummaries();
        const { id, deletedAt } = summaries[networkIndex % summaries.length];
        if (action === "delete") await tab.deleteNetwork(id);
        else if (action === "restore") await tab.restoreNetwork(id);
        else if (deletedAt === undefined) await tab.openStored(id);
      }
      if (waitsForSave) await waitUntilSaved(editedSlots);
    }

    await waitUntilSaved(editedSlots);
    const descriptions = [];
    for (const { id } of await listSummaries()) {
      await tabs[0].restoreNetwork(id);
      descriptions.push(readNative((await loadStored(id)).text).network.description);
    }
    expect(markers.filter((marker) => !descriptions.join().includes(marker))).toEqual([]);
  });
  await fc.assert(property, { seed: 12, numRuns: 100 });
}, 60_000);

test("a deleted network and its lesson answers are kept for 30 days, and then purged", async () => {
  const [tab] = tabs;
  await clearStorage();
  const ids = [];
  for (const ageInDays of [29.9, 30.1]) {
    tab.openBlank();
    appendMarker(tab, "edited");
    await waitUntilSaved([getSlot(tab)]);
    ids.push(getSlot(tab).id);
    localItems.set(getProgressKey(ids.at(-1)), "{}");
    await setDeletedAt(ids.at(-1), Date.now() - ageInDays * 86_400_000);
  }
  await tab.purgeExpiredNetworks();
  expect((await listSummaries()).map(({ id }) => id)).toEqual([ids[0]]);
  expect([...localItems.keys()]).toEqual([getProgressKey(ids[0])]);
});
