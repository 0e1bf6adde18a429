/**
 * Follows a pressed pointer until it is released, or the gesture is cancelled (then `onEnd` gets no event). It listens
 * on the window because the element that was pressed may be moved or removed meanwhile.
 */
export function trackPointer(onMove: (event: PointerEvent) => void, onEnd?: (event?: PointerEvent) => void): void {
  const controller = new AbortController();
  const options = { signal: controller.signal, capture: true };
  const end = (event?: PointerEvent) => {
    controller.abort();
    onEnd?.(event);
  };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", () => end(), options);
  addEventListener("keydown", (event) => event.key === "Escape" && end(), options);
}
