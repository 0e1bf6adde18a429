import { create } from "zustand";
import type { LinkInfluences } from "../../core/analysis/link-influence.ts";
import type { Link } from "../../core/network/network.ts";

/** Set while links are drawn by influence. */
export const useInfluences = create<{ influences?: LinkInfluences }>(() => ({}));

/** The largest influence among `links`, or undefined if none has numbers. */
export function getInfluence(influences: LinkInfluences | undefined, links: readonly Link[]): number | undefined {
  const values = links.flatMap(({ parent, child }) => influences?.get(child)?.get(parent) ?? []);
  return values.length > 0 ? Math.max(...values) : undefined;
}

/** The shaft width for `influence`, in steps of a quarter pixel so that links share paths. */
export function getInfluenceWidth(influence: number | undefined): number | undefined {
  return influence === undefined ? undefined : 0.75 + Math.round(24 * influence) / 4;
}
