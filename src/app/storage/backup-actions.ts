import { writeNative } from "../../core/formats/native/native-writer.ts";
import { checkLimit } from "../../core/text/limits.ts";
import { formatCountWithNoun } from "../../core/text/list-format.ts";
import { downloadFile } from "../features/files/save.ts";
import { getNetworkTitle, useAutosave } from "./autosave.ts";
import { loadBackupEntries, readBackup, restoreBackup, writeBackup } from "./backup.ts";
import { markFileCopy } from "./network-store.ts";
import { refreshStorageStatus } from "./storage-status.ts";

/** Downloads one file with every network, including those that storage refused. Returns a message for the user. */
export async function saveAllNetworks(): Promise<string> {
  const { unsaved } = useAutosave.getState();
  // With blocked storage, the networks in this tab are all that can be saved.
  const stored = await loadBackupEntries().catch((error) => (unsaved.length > 0 ? [] : Promise.reject(error)));
  const entries = [
    ...unsaved.map(({ latest }) => ({
      title: getNetworkTitle(latest),
      nodeCount: latest.nodes.length,
      savedAt: Date.now(),
      text: writeNative(latest),
      progress: null,
    })),
    ...stored.map(({ entry }) => entry),
  ];
  const filename = `Bayesboard backup ${new Date().toISOString().slice(0, 10)}.json`;
  downloadFile(filename, writeBackup(entries));
  await Promise.all(stored.map(({ id, revision }) => markFileCopy(id, revision)));
  await refreshStorageStatus();
  return `Downloaded ${formatCountWithNoun(entries.length, "network", "networks")} as ${filename}.`;
}

/** Adds the networks of a file from `saveAllNetworks`. Returns a message for the user. */
export async function restoreAllNetworks(file: File): Promise<string> {
  checkLimit("fileBytes", file.size, `bytes in ${file.name}`);
  const entries = readBackup(await file.text(), file.name);
  const addedCount = await restoreBackup(entries).finally(refreshStorageStatus);
  const skippedCount = entries.length - addedCount;
  const skipped =
    skippedCount > 0 ? ` ${formatCountWithNoun(skippedCount, "network", "networks")} needed no restoring.` : "";
  return `Restored ${formatCountWithNoun(addedCount, "network", "networks")} from ${file.name}.${skipped}`;
}
