import { create } from "zustand";
import type { ProgressCallback } from "../../core/query/results/results.ts";

export interface Activity {
  /** Unique, unlike `label`: several jobs of one kind can run at once. */
  readonly id: number;
  readonly label: string;
  readonly cancel: () => void;
  /** From 0 to 1, where it is known. */
  readonly progress?: number;
}

/** Work that is running in a worker. */
export const useActivities = create<{ running: readonly Activity[] }>(() => ({ running: [] }));

let nextId = 0;

/** Lists `work` as running until it ends. Its signal fires if the user cancels it. */
export async function trackActivity<T>(
  label: string,
  work: (signal: AbortSignal, onProgress: ProgressCallback) => Promise<T>,
): Promise<T> {
  const id = nextId++;
  const controller = new AbortController();
  const cancel = () => controller.abort();
  const replace = (by: Activity[]) =>
    useActivities.setState(({ running }) => ({
      running: running.flatMap((other) => (other.id === id ? by : other)),
    }));
  useActivities.setState(({ running }) => ({ running: [...running, { id, label, cancel }] }));
  try {
    return await work(controller.signal, (progress) => replace([{ id, label, cancel, progress }]));
  } finally {
    replace([]);
  }
}
