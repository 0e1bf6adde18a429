import { Slot } from "radix-ui";
import { type ReactElement, type SyntheticEvent, useEffect, useRef, useState } from "react";
import type { createLazyComponent } from "./on-demand.tsx";

const OPENING_KEYS = ["Enter", " ", "ArrowDown"];

interface LazyMenuProps {
  trigger: ReactElement;
  /** Renders a `Menu` with the given trigger. */
  menu: ReturnType<typeof createLazyComponent<{ trigger: ReactElement }>>;
}

/** Dispatches copies of `events`: the first on `trigger`, and each later one, a frame apart, on the focused element. */
async function replayEvents(events: readonly Event[], trigger: Element): Promise<void> {
  for (const [index, event] of events.entries()) {
    const copy =
      event instanceof KeyboardEvent ? new KeyboardEvent(event.type, event) : new PointerEvent(event.type, event);
    (index === 0 ? trigger : document.activeElement)?.dispatchEvent(copy);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
}

/** Renders only `trigger` until the menu's module has loaded, then transfers the focus and any input received meanwhile. */
export function LazyMenu({ trigger, menu: Menu }: LazyMenuProps) {
  const isLoaded = Menu.useIsLoaded();
  const [isRequested, setIsRequested] = useState(false);
  const pendingEvents = useRef<Event[]>([]);
  const hasFocus = useRef(false);
  const menuTrigger = useRef<HTMLElement>(null);

  useEffect(() => {
    if (!isLoaded || !menuTrigger.current) return;
    if (hasFocus.current) menuTrigger.current.focus();
    void replayEvents(pendingEvents.current.splice(0), menuTrigger.current);
  }, [isLoaded]);

  const queueEvent = (event: SyntheticEvent) => {
    pendingEvents.current.push(event.nativeEvent);
    setIsRequested(true);
  };
  return (
    <>
      {!isLoaded && (
        <Slot.Root
          aria-haspopup="menu"
          aria-expanded={false}
          onPointerDown={(event) => {
            pendingEvents.current = [];
            queueEvent(event);
          }}
          onKeyDown={(event) => {
            const isOpening = pendingEvents.current.length > 0 || OPENING_KEYS.includes(event.key);
            if (!isOpening || event.key === "Tab") return;
            event.preventDefault();
            queueEvent(event);
          }}
          onFocus={() => {
            hasFocus.current = true;
          }}
          onBlur={() => {
            hasFocus.current = false;
            pendingEvents.current = [];
          }}
        >
          {trigger}
        </Slot.Root>
      )}
      {(isLoaded || isRequested) && <Menu trigger={<Slot.Root ref={menuTrigger}>{trigger}</Slot.Root>} />}
    </>
  );
}
