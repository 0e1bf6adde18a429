import { create } from "zustand";

/** Whether this page is the view-only frame that a course page holds. */
export const IS_EMBEDDED = new URLSearchParams(globalThis.location?.search).has("embed");

interface Mode {
  readonly isPresenting: boolean;
  /** Whether, while presenting, each new question starts with its bars hidden. */
  readonly asksFirst: boolean;
  /** Set while a class or a student is to guess. Update shows the bars again. */
  readonly hidesBars: boolean;
}

export const useMode = create<Mode>(() => ({ isPresenting: false, asksFirst: false, hidesBars: false }));

/** While locked, findings can be entered but the network cannot be changed. */
export function isLocked({ isPresenting }: Mode = useMode.getState()): boolean {
  return IS_EMBEDDED || isPresenting;
}

/** What a clicker's two keys move through. */
export interface Sequence {
  /** Such as "2 of 5: Positive test". */
  readonly caption: string;
  readonly step: (by: 1 | -1) => void;
}

/** Set by a lesson while it runs. Without one, a presentation moves through the scenarios. */
export const useSequence = create<{ sequence?: Sequence }>(() => ({}));
