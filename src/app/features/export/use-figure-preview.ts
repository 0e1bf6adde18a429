import { useEffect, useState } from "react";
import type { DrawnFigure } from "../../../core/export/draw-figure.ts";
import type { FigureOptions } from "../../../core/export/figure/figure-options.ts";
import { getErrorMessage } from "../../document/notices.ts";
import { CancelledError } from "../../workers/connection.ts";
import { renderFigure } from "./export.ts";
import { createSvgUrl } from "./rasterise.ts";

interface FigurePreview {
  readonly figure?: DrawnFigure;
  readonly url?: string;
  readonly error?: string;
}

/** The SVG figure for `options`. The previous one stays until it is drawn. */
export function useFigurePreview(options: FigureOptions): FigurePreview {
  const [preview, setPreview] = useState<FigurePreview>({});
  useEffect(() => {
    let isCurrent = true;
    renderFigure("svg", options).then(
      (figure) => isCurrent && setPreview({ figure, url: createSvgUrl(figure.text) }),
      (error) =>
        isCurrent && setPreview({ error: error instanceof CancelledError ? "Cancelled." : getErrorMessage(error) }),
    );
    return () => {
      isCurrent = false;
    };
  }, [options]);
  const { url } = preview;
  useEffect(() => (url ? () => URL.revokeObjectURL(url) : undefined), [url]);
  return preview;
}
