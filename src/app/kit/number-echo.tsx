import { useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";

/**
 * Shows below the focused field how its text is parsed. Render it only while that field has the focus. It floats in
 * the body, so that it moves no content and no scroll area clips it.
 */
export function NumberEcho({ text }: { text: string | undefined }) {
  const label = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    const field = document.activeElement?.getBoundingClientRect();
    if (!label.current || !field) return;
    const { style, offsetWidth, offsetHeight } = label.current;
    const fitsBelow = field.bottom + offsetHeight + 6 < innerHeight;
    style.top = `${fitsBelow ? field.bottom + 6 : field.top - offsetHeight - 6}px`;
    style.left = `${Math.max(4, Math.min(field.left, innerWidth - offsetWidth - 4))}px`;
  });
  if (!text) return null;
  return createPortal(
    <p
      ref={label}
      role="status"
      className="pointer-events-none fixed z-100 w-max max-w-72 rounded-md border bg-surface px-2 py-0.5 text-muted text-xs tabular-nums shadow-sm"
    >
      {text}
    </p>,
    document.body,
  );
}
