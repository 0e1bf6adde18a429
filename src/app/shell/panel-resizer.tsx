import { changeSettings, useSettings } from "../document/settings.ts";
import { trackPointer } from "../kit/track-pointer.ts";

const [LEAST, MOST] = [340, 1000];

function resize(width: number): void {
  changeSettings({ panelWidth: Math.round(Math.max(LEAST, Math.min(MOST, innerWidth - 200, width))) });
}

/** The panel's left edge, which is dragged to make room for long formulas or for a projector. */
export function PanelResizer() {
  const width = useSettings((settings) => settings.panelWidth);
  return (
    <hr
      tabIndex={0}
      aria-label="Width of the side panel"
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={LEAST}
      aria-valuemax={MOST}
      className="absolute inset-y-0 left-0 z-10 h-full w-1.5 cursor-ew-resize touch-none border-0 -outline-offset-2 hover:bg-accent/30 max-sm:hidden"
      onPointerDown={(pressed) => {
        pressed.preventDefault();
        trackPointer(({ clientX }) => resize(width + pressed.clientX - clientX));
      }}
      onKeyDown={(event) => {
        const step = { ArrowLeft: 40, ArrowRight: -40 }[event.key];
        if (!step) return;
        event.preventDefault();
        resize(width + step);
      }}
    />
  );
}
