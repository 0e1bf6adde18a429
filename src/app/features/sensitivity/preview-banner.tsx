import { SlidersHorizontal } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { createPortal } from "react-dom";
import type { Network } from "../../../core/network/network.ts";
import type { ParameterAddress } from "../../../core/network/parameter.ts";
import { Preview } from "./preview.ts";
import "./preview.css";

interface PreviewBannerProps {
  network: Network;
  entry: ParameterAddress;
  value: number;
  children: ReactNode;
}

/** While mounted, shows a banner and previews the bars for `value` on the canvas. */
export function PreviewBanner({ network, entry, value, children }: PreviewBannerProps) {
  const preview = useRef<Preview>(undefined);
  const latest = useRef(value);
  useEffect(() => {
    latest.current = value;
    preview.current?.show(value);
  }, [value]);
  useEffect(() => {
    const started = new Preview(network, entry);
    preview.current = started;
    started.show(latest.current);
    document.documentElement.toggleAttribute("data-previewing", true);
    return () => {
      document.documentElement.toggleAttribute("data-previewing", false);
      started.end();
    };
  }, [network, entry]);
  return createPortal(
    <div className="pointer-events-none fixed right-3 bottom-16 left-3 z-10 flex justify-center sm:right-(--panel-edge)">
      <div
        data-overlay
        role="note"
        aria-label="Preview"
        className="island flex items-center gap-2.5 bg-warning-soft px-4 py-2.5"
      >
        <SlidersHorizontal size={16} aria-hidden className="shrink-0 text-warning" />
        <p className="wrap-anywhere">
          <strong className="font-semibold">Preview:</strong> {children}
        </p>
      </div>
    </div>,
    document.body,
  );
}
