import type { Color } from "../../network/network.ts";

/** Red, green and blue from 0 to 255. */
type Rgb = readonly [number, number, number];

/** Pale, since other programs draw black text on a node's colour. */
const COLOR_VALUES: Record<Color, Rgb> = {
  red: [255, 179, 179],
  orange: [255, 214, 170],
  yellow: [255, 246, 170],
  green: [185, 240, 185],
  teal: [170, 235, 228],
  blue: [179, 205, 255],
  purple: [217, 185, 255],
  pink: [255, 190, 225],
};

/** In degrees. */
function getHue([red, green, blue]: Rgb): number {
  return (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
}

/** Six hexadecimal digits, without a prefix. */
export function formatHexColor(color: Color): string {
  return COLOR_VALUES[color].map((channel) => channel.toString(16).padStart(2, "0")).join("");
}

/** The palette colour that is nearest in hue to `packedRgb` (0xRRGGBB). Undefined for white, grey or black. */
export function findNearestColor(packedRgb: number): Color | undefined {
  const rgb: Rgb = [(packedRgb >> 16) & 255, (packedRgb >> 8) & 255, packedRgb & 255];
  if (!(Math.max(...rgb) - Math.min(...rgb) >= 24)) return undefined;
  const getHueDistance = (color: Color) => 180 - Math.abs(Math.abs(getHue(rgb) - getHue(COLOR_VALUES[color])) - 180);
  return (Object.keys(COLOR_VALUES) as Color[]).reduce((best, each) =>
    getHueDistance(each) < getHueDistance(best) ? each : best,
  );
}
