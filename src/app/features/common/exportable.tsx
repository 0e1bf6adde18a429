import { type ReactNode, useRef } from "react";
import { writeCsv } from "../../../core/export/csv.ts";
import { getLocalDecimalMark } from "../../../core/text/number-parser.ts";
import { copyText } from "../../document/clipboard-access.ts";
import { reportError, showNotice } from "../../document/notices.ts";
import { downloadFile, getFilename } from "../files/save.ts";
import { serializeSheet } from "../table/clipboard/sheet-text.ts";
import { formatResultSheet, type ResultRows } from "./result-sheet.ts";
import { serializeAsSvg } from "./svg-snapshot.ts";

interface ExportableProps {
  /** Names the exported files. */
  name: string;
  /** The heading row and every data row, including those that are not rendered yet. */
  getRows: () => ResultRows;
  /** Qualifiers of this result alone. Those of the whole view are read from its `ResultNote` elements. */
  notes?: readonly (string | false | undefined)[];
  /** Adds the SVG button. */
  isChart?: boolean;
  children: ReactNode;
}

/** A table or chart of the side panel, with buttons that copy its data, save it as CSV and save the chart as SVG. */
export function Exportable({ name, getRows, notes = [], isChart, children }: ExportableProps) {
  const content = useRef<HTMLDivElement>(null);
  const getNotes = () => {
    const elements = content.current?.closest("aside")?.querySelectorAll("[data-result-note]") ?? [];
    return [...notes, ...[...elements].map((element) => element.textContent)].flatMap((note) => note || []);
  };
  const createSheet = () => formatResultSheet(getRows(), getNotes(), getLocalDecimalMark());
  const copyRows = async () => {
    if (await copyText(serializeSheet(createSheet()), "table"))
      showNotice({ tone: "info", text: `Copied: ${name}.`, untilNextEdit: true });
  };
  const saveCsv = async () =>
    downloadFile(getFilename(` - ${name}.csv`), writeCsv(createSheet(), getLocalDecimalMark()));
  const saveSvg = async () => {
    if (content.current) downloadFile(getFilename(` - ${name}.svg`), serializeAsSvg(content.current, name, getNotes()));
  };
  const renderButton = (label: string, title: string, run: () => Promise<void>) => (
    <button
      type="button"
      title={title}
      className="h-6 rounded-md px-1.5 hover:bg-sunken hover:text-ink"
      onClick={() => run().catch(reportError)}
    >
      {label}
    </button>
  );
  return (
    <div data-exportable={name}>
      <div ref={content}>{children}</div>
      <div className="-mr-1.5 -mb-1.5 flex select-none justify-end text-[11px] text-muted">
        {renderButton("Copy", "Copy the data for a spreadsheet", copyRows)}
        {renderButton("CSV", "Save the data as CSV", saveCsv)}
        {isChart && renderButton("SVG", "Save the chart as SVG", saveSvg)}
      </div>
    </div>
  );
}
