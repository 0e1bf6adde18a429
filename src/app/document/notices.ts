import { create } from "zustand";
import { InputError } from "../../core/text/input-error.ts";
import { CancelledError } from "../workers/connection.ts";

export interface Notice {
  readonly tone: "info" | "error";
  readonly text: string;
  readonly details?: readonly string[];
  /** Hides `details` until the user expands them. */
  readonly isCollapsed?: boolean;
  readonly action?: { readonly label: string; readonly run: () => void };
  /** Set where the text is about the last edit, and so is withdrawn by the next. */
  readonly untilNextEdit?: boolean;
}

export const useNotices = create<{ notices: readonly Notice[] }>(() => ({ notices: [] }));

export function dismissNotices(which: (notice: Notice) => boolean): void {
  const { notices } = useNotices.getState();
  if (notices.some(which)) useNotices.setState({ notices: notices.filter((notice) => !which(notice)) });
}

export function showNotice(notice: Notice): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.text !== notice.text), notice].slice(-3),
  }));
}

export function getErrorMessage(error: unknown): string {
  if (error instanceof InputError) return error.message;
  return `Something went wrong (${error instanceof Error ? error.message : String(error)}). Your network is unchanged.`;
}

export function reportError(error: unknown): void {
  if (error instanceof CancelledError) return;
  if (!(error instanceof InputError)) console.error(error);
  showNotice({ tone: "error", text: getErrorMessage(error), untilNextEdit: true });
}
