import { type ReactNode, useState } from "react";
import { Button } from "../../kit/button.tsx";

/** Returns the number of list items to render, and the button that doubles it. */
export function useShownCount(step: number): [number, ReactNode] {
  const [shown, setShown] = useState(step);
  const more = (
    <Button look="outline" className="w-full" onClick={() => setShown(2 * shown)}>
      Show more
    </Button>
  );
  return [shown, more];
}
