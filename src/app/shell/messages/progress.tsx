import { useEffect, useState } from "react";
import { type Activity, useActivities } from "../../document/activity.ts";
import { Button } from "../../kit/button.tsx";

/** Activities shorter than this are not displayed. */
const DISPLAY_DELAY_MS = 300;

function ProgressRow({ activity: { label, progress, cancel } }: { activity: Activity }) {
  const [isLong, setIsLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsLong(true), DISPLAY_DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!isLong) return null;
  return (
    <div className="island pointer-events-auto flex items-center gap-3 py-1.5 pr-1.5 pl-3.5">
      <span className="max-w-56 truncate">{label}…</span>
      <div
        role="progressbar"
        aria-label={label}
        aria-valuenow={progress && Math.round(100 * progress)}
        className="h-1.5 w-28 overflow-hidden rounded-full bg-sunken"
      >
        <div
          className={`h-full bg-accent transition-[width] ${progress ? "" : "animate-pulse"}`}
          style={{ width: `${100 * (progress || 0.1)}%` }}
        />
      </div>
      <Button onClick={cancel}>Cancel</Button>
    </div>
  );
}

export function Progress() {
  return useActivities((state) => state.running).map((activity) => (
    <ProgressRow key={activity.id} activity={activity} />
  ));
}
