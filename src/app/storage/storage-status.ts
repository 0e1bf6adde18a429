import { create } from "zustand";
import { listSummaries, type StoredSummary } from "./network-store.ts";

export type { StoredSummary };

interface StorageStatus {
  /** Every stored network, deleted ones included, newest first. Undefined until the first read. */
  readonly summaries?: readonly StoredSummary[];
  /** Whether the browser has agreed not to evict this site's storage. Undefined until it has been queried. */
  readonly isPersistent?: boolean;
}

export const useStorageStatus = create<StorageStatus>(() => ({}));

/** Whether eviction of this network would lose the user's own work. */
export function needsFileCopy({ deletedAt, hasFileCopy, isUnmodified }: Partial<StoredSummary>): boolean {
  return deletedAt === undefined && !hasFileCopy && !isUnmodified;
}

export async function refreshStorageStatus(): Promise<void> {
  // Autosave reports blocked storage.
  useStorageStatus.setState({ summaries: await listSummaries().catch(() => []) });
}

/** `navigator.storage` exists only on secure origins. */
export async function refreshPersistence(): Promise<void> {
  useStorageStatus.setState({ isPersistent: (await navigator.storage?.persisted().catch(() => false)) ?? false });
}

let hasRequestedPersistence = false;

/** Asks once per page, because Firefox shows a prompt. */
export function requestPersistence(): void {
  if (hasRequestedPersistence) return;
  hasRequestedPersistence = true;
  navigator.storage?.persist().then((isPersistent) => useStorageStatus.setState({ isPersistent }), refreshPersistence);
}
