import { Copy, Download, Printer } from "lucide-react";
import { useMemo, useState } from "react";
import { create } from "zustand";
import type { DrawnFigure } from "../../../core/export/draw-figure.ts";
import {
  type FigureOptions,
  type FigureWidth,
  getWidthInPixels,
  MIN_LEGIBLE_FONT_SIZE,
  PIXELS_PER_UNIT,
  parseFigureWidth,
  WIDTH_UNITS,
  type WidthUnit,
} from "../../../core/export/figure/figure-options.ts";
import { formatFixed } from "../../../core/text/number-format.ts";
import { getErrorMessage, reportError } from "../../document/notices.ts";
import { useView } from "../../document/view.ts";
import { Button, IconButton } from "../../kit/button.tsx";
import { Segments } from "../../kit/segments.tsx";
import { Switch } from "../../kit/switch.tsx";
import { copyImage, copySource, downloadSource, exportPng, printFigure, SOURCE_FORMATS } from "./export.ts";
import { useFigurePreview } from "./use-figure-preview.ts";

const DETAIL_OPTIONS = [
  { id: "bars", label: "Bars" },
  { id: "names", label: "Names only" },
];
const UNIT_OPTIONS = WIDTH_UNITS.map((id) => ({ id, label: id }));
const UNIT_DIGITS = { mm: 0, in: 2, px: 0 };

/** Outlives the dialog, so that the figures of one paper match. */
const useFigureSettings = create(() => ({
  namesOnly: false,
  greyscale: false,
  widthText: "",
  unit: "mm" as WidthUnit,
}));

const formatLength = (pixels: number, unit: WidthUnit) =>
  String(Number((pixels / PIXELS_PER_UNIT[unit]).toFixed(UNIT_DIGITS[unit])));

function readWidth(text: string, unit: WidthUnit): { width?: FigureWidth; error?: string } {
  try {
    return text.trim() ? { width: parseFigureWidth(/[a-z]/i.test(text) ? text : `${text}${unit}`) } : {};
  } catch (error) {
    return { error: getErrorMessage(error) };
  }
}

/** Scaled here, so that typing a width does not route the links again. */
function SizeSummary({ figure: { size, fontSize }, width }: { figure: DrawnFigure; width?: FigureWidth }) {
  const unit = useFigureSettings((settings) => settings.unit);
  if (!size || !fontSize) return null;
  const scale = width ? getWidthInPixels(width) / size.width : 1;
  const points = fontSize * scale;
  return (
    <>
      {formatLength(size.width * scale, unit)} × {formatLength(size.height * scale, unit)} {unit}, with{" "}
      {unit === "px" ? `${formatFixed(points * PIXELS_PER_UNIT.pt, 1)} px` : `${formatFixed(points, 1)} pt`} type.
      {points < MIN_LEGIBLE_FONT_SIZE && <span className="block text-danger">The type is too small to read.</span>}
    </>
  );
}

function OutputButtons({ options }: { options: FigureOptions }) {
  const createSourceOutput = (format: keyof typeof SOURCE_FORMATS) => ({
    name: SOURCE_FORMATS[format].name,
    copyLabel: `Copy as ${SOURCE_FORMATS[format].name}`,
    download: () => downloadSource(format, options),
    copy: () => copySource(format, options),
  });
  const outputs = [
    createSourceOutput("svg"),
    { name: "PNG", copyLabel: "Copy as image", download: () => exportPng(options), copy: () => copyImage(options) },
    createSourceOutput("tikz"),
    createSourceOutput("dot"),
  ];
  return (
    <>
      {outputs.map(({ name, copyLabel, download, copy }) => (
        <div key={name} className="flex">
          <Button
            look="outline"
            icon={Download}
            aria-label={`Download as ${name}`}
            className="grow rounded-r-none"
            onClick={() => download().catch(reportError)}
          >
            {name}
          </Button>
          <IconButton
            look="outline"
            icon={Copy}
            label={copyLabel}
            className="rounded-l-none border-l-0"
            onClick={() => copy().catch(reportError)}
          />
        </div>
      ))}
      <Button
        look="outline"
        icon={Printer}
        className="col-span-2"
        onClick={() => printFigure(options).catch(reportError)}
      >
        Print
      </Button>
    </>
  );
}

/** A figure's preview, options and outputs. */
export function FigurePanel() {
  const { namesOnly, greyscale, widthText, unit } = useFigureSettings();
  const selectedIds = useView((view) => view.selection);
  const [isSelectionOnly, setSelectionOnly] = useState(false);
  const options = useMemo(
    () => ({ namesOnly, greyscale, selection: isSelectionOnly ? [...selectedIds] : undefined }),
    [namesOnly, greyscale, isSelectionOnly, selectedIds],
  );
  const { figure, url, error } = useFigurePreview(options);
  const { width, error: widthError } = readWidth(widthText, unit);
  const changeUnit = (newUnit: WidthUnit) =>
    useFigureSettings.setState({
      unit: newUnit,
      widthText: width ? formatLength(getWidthInPixels(width), newUnit) : widthText,
    });
  return (
    <section aria-label="Figure" className="flex gap-4 max-sm:flex-col">
      <div className="h-48 min-w-0 rounded-lg border bg-[white] p-1 sm:h-[max(21rem,min(30rem,50dvh))] sm:flex-1">
        {url && <img src={url} alt="The figure" className="size-full object-scale-down" />}
      </div>
      <div className="flex flex-col gap-2 sm:w-60">
        <Segments
          label="Detail"
          options={DETAIL_OPTIONS}
          value={namesOnly ? "names" : "bars"}
          onChange={(id) => useFigureSettings.setState({ namesOnly: id === "names" })}
        />
        <div className="flex flex-col">
          <fieldset
            disabled={selectedIds.size === 0}
            title={selectedIds.size === 0 ? "Select nodes on the canvas first" : undefined}
            className="grid disabled:opacity-40"
          >
            <Switch label="Selection only" checked={isSelectionOnly} onChange={setSelectionOnly} />
          </fieldset>
          <Switch
            label="Greyscale"
            checked={greyscale}
            onChange={(checked) => useFigureSettings.setState({ greyscale: checked })}
          />
        </div>
        <div className="flex items-center gap-2">
          <label className="flex min-w-0 flex-1 items-center gap-2 font-medium">
            Width
            <input
              className="field font-normal"
              inputMode="decimal"
              placeholder={figure?.size && formatLength(figure.size.width, unit)}
              aria-invalid={widthError !== undefined}
              value={widthText}
              onChange={(event) => useFigureSettings.setState({ widthText: event.target.value })}
            />
          </label>
          <Segments label="Unit" options={UNIT_OPTIONS} value={unit} onChange={changeUnit} isMinor />
        </div>
        <output className={`min-h-8 text-xs ${(widthError ?? error) ? "text-danger" : "text-muted"}`}>
          {widthError ?? error ?? (figure && <SizeSummary figure={figure} width={width} />)}
        </output>
        <fieldset disabled={widthError !== undefined} className="mt-auto grid grid-cols-2 gap-1.5">
          <OutputButtons options={{ ...options, width: width && `${width.value}${width.unit}` }} />
        </fieldset>
      </div>
    </section>
  );
}
