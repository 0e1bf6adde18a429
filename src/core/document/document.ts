import { EMPTY_NETWORK, type Network, type Point, type Size } from "../network/network.ts";
import type { AnalysisChoices } from "./choices.ts";
import type { Group } from "./group.ts";
import type { Lesson } from "./lesson/lesson.ts";
import type { Scenario } from "./scenarios.ts";

/** A text box on the canvas. It does not affect inference. */
export interface Note {
  readonly id: string;
  readonly text: string;
  readonly position: Point;
  readonly size: Size;
}

/** The unit of saving and undo: a network, and the data that does not affect inference. */
export interface NetworkDocument extends Network {
  readonly title?: string;
  readonly description?: string;
  readonly notes: readonly Note[];
  /** Absent rather than empty. */
  readonly scenarios?: readonly Scenario[];
  readonly choices?: AnalysisChoices;
  readonly lesson?: Lesson;
  /** Absent rather than empty. */
  readonly groups?: readonly Group[];
}

export const EMPTY_DOCUMENT: NetworkDocument = { ...EMPTY_NETWORK, notes: [] };
