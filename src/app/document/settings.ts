import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import type { CellUnit } from "../../core/network/cell.ts";

export interface Settings {
  readonly autoUpdate: boolean;
  readonly theme: "system" | "light" | "dark";
  /** Decimal places of the percentages on cards. */
  readonly digits: number;
  /** What bare numbers in tables mean. */
  readonly unit: CellUnit;
  readonly minimap: boolean;
  /** Whether links are as thick as their influence. */
  readonly showsInfluence: boolean;
  /** What cards show. "automatic" is bars, or compact where their text would be too small to read. */
  readonly cardDetail: "automatic" | "bars" | "compact" | "names";
  /** In pixels. */
  readonly panelWidth: number;
}

const DEFAULTS: Settings = {
  autoUpdate: false,
  theme: "system",
  digits: 1,
  unit: "probability",
  minimap: true,
  showsInfluence: false,
  cardDetail: "automatic",
  panelWidth: 420,
};

/** Remembered by the browser, and never part of a network. */
export const useSettings = create<Settings>()(
  persist(() => DEFAULTS, { name: "bayesboard-settings", version: 1, storage: createJSONStorage(() => localStorage) }),
);

export function changeSettings(change: Partial<Settings>): void {
  try {
    useSettings.setState(change);
  } catch {
    // Full storage refuses the write after the change has taken effect, so it still holds for this visit.
  }
}
