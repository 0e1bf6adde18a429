import { useEffect } from "react";
import type { Highlights } from "../../core/query/derivation/highlights.ts";
import { showHighlights } from "./highlights.ts";

/** Shows marks on the canvas for as long as the component is there. Pass the same object while they stay the same. */
export function useHighlights(marks: Highlights | undefined): void {
  useEffect(() => {
    if (!marks) return;
    showHighlights(marks);
    return () => showHighlights();
  }, [marks]);
}
