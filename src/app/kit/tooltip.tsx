import { Slot } from "radix-ui";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { createLazyComponent } from "./on-demand.tsx";

const HOVER_DELAY_MS = 450;

/** The positioning library is not needed for the first screen. */
export const TooltipPopup = createLazyComponent(() => import("./tooltip-popup.tsx"));

export function Tooltip({ text, keys, children }: { text: string; keys?: string; children: ReactElement }) {
  const [anchor, setAnchor] = useState<Element>();
  const timer = useRef(0);
  const isHovered = useRef(false);
  const close = () => {
    clearTimeout(timer.current);
    setAnchor(undefined);
  };
  useEffect(() => {
    if (!anchor) return;
    // The popup is positioned once, so it would not follow its anchor.
    const onScroll = ({ target }: Event) => (target as Node).contains(anchor) && setAnchor(undefined);
    addEventListener("scroll", onScroll, true);
    return () => removeEventListener("scroll", onScroll, true);
  }, [anchor]);
  return (
    <>
      <Slot.Root
        // Not on enter, which also fires when a dialog opens under a stationary pointer.
        onPointerMove={({ pointerType, currentTarget }) => {
          if (pointerType === "touch" || isHovered.current) return;
          isHovered.current = true;
          timer.current = window.setTimeout(() => setAnchor(currentTarget), HOVER_DELAY_MS);
        }}
        onFocus={({ relatedTarget, currentTarget }) => {
          // Focus that a dialog sets or restores opens no tooltip.
          if (relatedTarget && currentTarget.matches(":focus-visible:not([role=dialog] *)")) setAnchor(currentTarget);
        }}
        onPointerLeave={() => {
          isHovered.current = false;
          close();
        }}
        onPointerDown={close}
        onClick={close}
        onBlur={close}
      >
        {children}
      </Slot.Root>
      {anchor && <TooltipPopup text={text} keys={keys} anchor={anchor} onClose={close} />}
    </>
  );
}
