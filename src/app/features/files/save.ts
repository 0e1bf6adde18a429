import { writeNative } from "../../../core/formats/native/native-writer.ts";
import { getCurrentNetwork } from "../../document/document.ts";
import { showNotice } from "../../document/notices.ts";
import { getNetworkTitle, recordFileCopy, type StorageSlot, useAutosave } from "../../storage/autosave.ts";

export function downloadFile(filename: string, content: Blob | string): void {
  // A generic MIME type stops browsers from appending an extension.
  const blob = typeof content === "string" ? new Blob([content], { type: "application/octet-stream" }) : content;
  const anchor = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: filename });
  anchor.click();
  // The browser may still be asking where to put the file.
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

export function getFilename(extension: string): string {
  return getNetworkTitle(getCurrentNetwork()).slice(0, 120) + extension;
}

/** Overwrites `file` with `text`. Returns the reason for a failure, or undefined on success. */
async function overwriteFile(file: NonNullable<StorageSlot["file"]>, text: string): Promise<string | undefined> {
  try {
    if ((await file.handle.getFile()).lastModified !== file.lastModified) return "has been changed by another program";
    const stream = await file.handle.createWritable();
    await stream.write(text);
    await stream.close();
    file.lastModified = (await file.handle.getFile()).lastModified;
    return undefined;
  } catch {
    return "could not be written";
  }
}

/** Saves to the native file that was opened, where the browser allows that, and otherwise downloads one. */
export async function saveToFile(): Promise<void> {
  const slot = useAutosave.getState().current;
  const network = getCurrentNetwork();
  const text = writeNative(network);
  if (slot?.file) await saveToOpenedFile(slot.file, text);
  else downloadFile(getFilename(".bayes.json"), text);
  if (slot) await recordFileCopy(slot, network);
}

async function saveToOpenedFile(file: NonNullable<StorageSlot["file"]>, text: string): Promise<void> {
  const failureReason = await overwriteFile(file, text);
  if (failureReason) downloadFile(file.handle.name, text);
  showNotice({
    tone: "info",
    text: failureReason
      ? `${file.handle.name} ${failureReason}, so a copy was downloaded instead.`
      : `Saved to ${file.handle.name}.`,
  });
}
