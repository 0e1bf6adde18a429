import type { DrawnFigure } from "../../../core/export/draw-figure.ts";
import { PIXELS_PER_UNIT, parseFigureWidth } from "../../../core/export/figure/figure-options.ts";

/** The lowest canvas limits among browsers. */
const CANVAS = { maxSide: 16_000, maxPixels: 16e6 };
const NATURAL_SCALE = 3;
const PRINT_SCALE = 300 / PIXELS_PER_UNIT.in;
/** A PNG `pHYs` chunk for 300 dpi (11,811 pixels a metre), so that a word processor inserts it at the chosen width. */
const PRINT_RESOLUTION_CHUNK = Uint8Array.from(atob("AAAACXBIWXMAAC4jAAAuIwF4pT92"), (byte) => byte.charCodeAt(0));
/** The length of a PNG's signature and `IHDR` chunk. */
const PNG_HEADER_BYTES = 33;

export function createSvgUrl(svg: string): string {
  return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

export async function loadSvgImage(svg: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: createSvgUrl(svg) });
  await image.decode();
  return image;
}

/** A `width` in px is the PNG's own, and one in mm or in is at 300 dpi. `fontPixels` is the type size in the PNG. */
export async function rasteriseFigure({ text, size, fontSize = 0 }: DrawnFigure, requestedWidth?: string) {
  const image = await loadSvgImage(text);
  const { width, height } = size ?? image;
  const unit = requestedWidth && parseFigureWidth(requestedWidth).unit;
  const scale = Math.min(
    unit === "px" ? 1 : unit ? PRINT_SCALE : NATURAL_SCALE,
    CANVAS.maxSide / Math.max(width, height),
    Math.sqrt(CANVAS.maxPixels / (width * height)),
  );
  const toPixels = (length: number) => Math.max(1, Math.round(length * scale));
  const canvas = new OffscreenCanvas(toPixels(width), toPixels(height));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  const png = await canvas.convertToBlob();
  const parts =
    scale === PRINT_SCALE
      ? [png.slice(0, PNG_HEADER_BYTES), PRINT_RESOLUTION_CHUNK, png.slice(PNG_HEADER_BYTES)]
      : [png];
  return { png: new Blob(parts, { type: png.type }), fontPixels: fontSize * PIXELS_PER_UNIT.pt * scale };
}
