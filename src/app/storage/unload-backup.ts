import { createId } from "../../core/network/network.ts";
import { type StoredSummary, saveStored } from "./network-store.ts";

const KEY_PREFIX = "bayesboard-rescue-";

/**
 * An unloading page cannot await IndexedDB, so a pending save is also written to `localStorage`, which is
 * synchronous. Returns whether the write succeeded.
 */
export function writeUnloadBackup(summary: StoredSummary, text: string): boolean {
  try {
    localStorage.setItem(KEY_PREFIX + summary.writer, JSON.stringify({ summary, text }));
    return true;
  } catch {
    return false;
  }
}

export function deleteUnloadBackup(writer: string): void {
  localStorage.removeItem(KEY_PREFIX + writer);
}

function listBackupKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
  } catch {
    return [];
  }
}

/** Completes the pending saves of closed pages. One that conflicts with another tab's becomes a separate network. */
export async function restoreUnloadBackups(): Promise<void> {
  for (const key of listBackupKeys()) {
    const backup: { summary: StoredSummary; text: string } | null = JSON.parse(localStorage.getItem(key) ?? "null");
    if (backup && !(await saveStored(backup.summary, backup.text))) {
      const title = `${backup.summary.title} (recovered)`;
      await saveStored({ ...backup.summary, id: createId(), revision: 1, title }, backup.text);
    }
    localStorage.removeItem(key);
  }
}
