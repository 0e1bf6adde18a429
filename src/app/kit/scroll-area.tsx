import type { ComponentProps } from "react";

/** Content that may overflow. It is focusable, so that the arrow keys can scroll it. */
export function ScrollArea({ className = "", ...rest }: ComponentProps<"div">) {
  // biome-ignore lint/a11y/noNoninteractiveTabindex: WCAG 2.1.1 asks this of anything that scrolls
  return <div tabIndex={0} data-scrolls className={`overflow-auto -outline-offset-2 ${className}`} {...rest} />;
}
