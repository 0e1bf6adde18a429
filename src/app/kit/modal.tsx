import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Button } from "./button.tsx";

interface ModalProps {
  title: string;
  onClose: () => void;
  /** A Tailwind maximum width. */
  width?: string;
  /** Leaves out the visible title and the padding. */
  bare?: boolean;
  children: ReactNode;
}

export function Modal({ title, onClose, width = "max-w-md", bare, children }: ModalProps) {
  const [opener] = useState(document.activeElement);
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        {/* Not Radix's overlay, which adds a style element that the Content-Security-Policy forbids. */}
        <div className="fixed inset-0 z-40 bg-[rgb(0_0_0/0.25)]" />
        <Dialog.Content
          data-modal
          aria-describedby={undefined}
          onCloseAutoFocus={(event) => {
            // Radix would look for a trigger button, and ours are opened by commands.
            event.preventDefault();
            if (document.activeElement === document.body && opener instanceof HTMLElement)
              opener.focus({ preventScroll: true });
          }}
          className={`popup fixed inset-x-3 top-[10vh] z-40 mx-auto flex max-h-[82vh] flex-col ${width}`}
        >
          <Dialog.Title className={bare ? "sr-only" : "truncate py-4 pr-14 pl-5 font-semibold text-base"}>
            {title}
          </Dialog.Title>
          <div className={bare ? "flex min-h-0 flex-col" : "overflow-y-auto px-5 pt-0.5 pb-5"}>{children}</div>
          {/* Last, so that the initial focus is on the content. */}
          {!bare && <Button icon={X} aria-label="Close" onClick={onClose} className="absolute top-3 right-3" />}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** The last row of a form in a dialog. */
export function FormButtons({ submitLabel, onCancel }: { submitLabel: string; onCancel: () => void }) {
  return (
    <div className="flex justify-end gap-2 pt-2">
      <Button onClick={onCancel}>Cancel</Button>
      <Button type="submit" look="primary">
        {submitLabel}
      </Button>
    </div>
  );
}
