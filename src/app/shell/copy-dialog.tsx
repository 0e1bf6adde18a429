import { Copy } from "lucide-react";
import { useRef, useState } from "react";
import { formatKeyCombination } from "../commands/keys.ts";
import { writeClipboardText } from "../document/clipboard-access.ts";
import { showNotice } from "../document/notices.ts";
import { type CopyRequest, closeDialog } from "../document/view.ts";
import { Button } from "../kit/button.tsx";
import { Modal } from "../kit/modal.tsx";

/** Shows text that the browser refused to put on the clipboard. */
export function CopyDialog({ text, subject, details }: CopyRequest) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [isRefused, setIsRefused] = useState(false);
  // Safari accepts this write, because nothing is awaited between the click and the call.
  const retryCopy = async () => {
    if (await writeClipboardText(text)) {
      closeDialog();
      showNotice({ tone: "info", text: `Copied the ${subject}.`, untilNextEdit: true });
    } else {
      setIsRefused(true);
      field.current?.focus();
    }
  };
  return (
    <Modal title={`Copy the ${subject}`} onClose={closeDialog} width="max-w-lg">
      <p className="text-muted" aria-live="polite">
        {isRefused ? "The browser refused again." : "The browser did not allow copying automatically."} Press{" "}
        {formatKeyCombination("Mod+C")} to copy the selected text.
      </p>
      <textarea
        ref={field}
        readOnly
        rows={5}
        value={text}
        aria-label={`The ${subject}`}
        className="mt-3 block w-full resize-none break-all rounded-lg border border-line-strong bg-sunken p-2 font-mono text-xs"
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      {details?.map((detail) => (
        <p key={detail} className="mt-2 text-muted">
          {detail}
        </p>
      ))}
      <div className="mt-3 flex justify-end">
        <Button look="primary" icon={Copy} onClick={retryCopy}>
          Copy
        </Button>
      </div>
    </Modal>
  );
}
