import type { PointerEvent } from "react";
import { useGestures } from "../../canvas/gestures.ts";
import { endItemDrag, setDragOffset, startItemDrag } from "../../canvas/item-drag.ts";
import { camera } from "../../document/camera.ts";
import { isLocked } from "../../document/mode.ts";
import { selectItems, toggleSelected } from "../../document/view.ts";
import { trackPointer } from "../../kit/track-pointer.ts";

/** In screen pixels, as for cards. */
const DRAG_THRESHOLD = 3;

/** Handles a press on the group `id`: a drag moves the selection, a click selects, and Escape cancels. */
export function trackGroupPress(id: string, press: PointerEvent): void {
  if (press.button !== 0 || isLocked()) return;
  if (press.target instanceof Element && press.target.closest("input, .group-button")) return;
  let isDragging = false;
  trackPointer(
    ({ clientX, clientY, altKey }) => {
      const [x, y] = [clientX - press.clientX, clientY - press.clientY];
      if (!isDragging && Math.hypot(x, y) < DRAG_THRESHOLD) return;
      if (!isDragging) startItemDrag(id);
      isDragging = true;
      const zoom = camera.zoom();
      setDragOffset({ x: x / zoom, y: y / zoom }, zoom, !altKey);
    },
    (release) => {
      if (!release) useGestures.setState({ offset: undefined });
      if (isDragging) endItemDrag();
      else if (release?.shiftKey || release?.metaKey || release?.ctrlKey) toggleSelected(id);
      else if (release) selectItems([id]);
    },
  );
}
