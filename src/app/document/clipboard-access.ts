import { InputError } from "../../core/text/input-error.ts";
import { openDialog } from "./view.ts";

/** Writes `text` to the clipboard. Returns false if the browser refuses or, as on plain HTTP, has no clipboard API. */
export async function writeClipboardText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Copies `text`, or else returns false and shows it in a dialog to copy by hand. `subject` is such as "link". */
export async function copyText(text: string, subject: string, details?: readonly string[]): Promise<boolean> {
  const isCopied = await writeClipboardText(text);
  if (!isCopied) openDialog({ type: "copy", text, subject, details });
  return isCopied;
}

/** Returns false if the browser refuses. `image` is a promise because Safari allows a write only during the click. */
export async function writeClipboardImage(image: Promise<Blob>): Promise<boolean> {
  try {
    await navigator.clipboard.write([new ClipboardItem({ "image/png": image })]);
    return true;
  } catch {
    return false;
  }
}

export async function readClipboardText(): Promise<string> {
  try {
    return await navigator.clipboard.readText();
  } catch {
    throw new InputError(
      "The browser did not allow reading the clipboard. Paste with the keyboard instead.",
      "system-failure",
    );
  }
}
