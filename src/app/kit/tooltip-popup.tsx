import { Tooltip } from "radix-ui";
import { createPortal } from "react-dom";

export interface TooltipPopupProps {
  text: string;
  keys?: string;
  anchor: Element;
  onClose: () => void;
}

export default function TooltipPopup({ text, keys, anchor, onClose }: TooltipPopupProps) {
  const { left, top, width, height } = anchor.getBoundingClientRect();
  return createPortal(
    <Tooltip.Provider disableHoverableContent>
      <Tooltip.Root open onOpenChange={onClose}>
        <Tooltip.Trigger asChild>
          <span aria-hidden className="pointer-events-none fixed" style={{ left, top, width, height }} />
        </Tooltip.Trigger>
        <Tooltip.Content
          side="bottom"
          sideOffset={8}
          collisionPadding={8}
          className="pointer-events-none z-50 max-w-72 rounded-md bg-ink px-2 py-1 text-surface text-xs"
        >
          {text}
          {keys && <span className="ml-2 opacity-75">{keys}</span>}
        </Tooltip.Content>
      </Tooltip.Root>
    </Tooltip.Provider>,
    document.body,
  );
}
