import { create } from "zustand";
import { DEFAULT_SAMPLES, DEFAULT_SEED } from "../../../core/query/sampling-options.ts";

interface SamplingSettings {
  readonly part: "trial" | "run";
  readonly samples: number;
  readonly seed: number;
}

/** Persists across methods and queries, so that two runs can be compared. */
export const useSampling = create<SamplingSettings>(() => ({
  part: "trial",
  samples: DEFAULT_SAMPLES,
  seed: DEFAULT_SEED,
}));
