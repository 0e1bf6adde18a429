import { type ClipboardEvent, type RefObject, useEffect, useMemo, useRef, useState } from "react";
import { getTable } from "../../../core/network/table.ts";
import { hasUnnormalisedRow } from "../../../core/network/table-edits.ts";
import { getRowLabel } from "../../../core/network/table-layout.ts";
import { useSettings } from "../../document/settings.ts";
import { DialogFrame, useWindowWidth } from "../definitions/dialog/dialog-frame.tsx";
import { pasteText, serializeCellSelection } from "./clipboard/clipboard.ts";
import { clearSelection, finishTable } from "./editing/actions.ts";
import { commitDraft, discardDraft } from "./editing/draft.ts";
import { type Grid, getCellUnit, useGrid } from "./editing/grid-store.ts";
import { syncOpenTable } from "./editing/sync-open-table.ts";
import { computeGridLayout } from "./grid/grid-layout.ts";
import { TableGrid } from "./grid/table-grid.tsx";
import { TableFooter } from "./table-footer.tsx";
import { TableTools } from "./table-tools.tsx";
import "./table.css";

syncOpenTable();

/** Commits the draft on any interaction outside `dialog`. The capture phase runs before autosave and other handlers. */
function useCommitOnLeaving(dialog: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const mounted = new AbortController();
    const commitIfOutside = ({ target }: Event) => {
      if (!(target instanceof Element && dialog.current?.contains(target))) commitDraft();
    };
    for (const type of ["pointerdown", "drop", "visibilitychange", "pagehide", "beforeunload"]) {
      window.addEventListener(type, commitIfOutside, { capture: true, signal: mounted.signal });
    }
    return () => mounted.abort();
  }, [dialog]);
}

function OpenTable({ grid }: { grid: Grid }) {
  const { node, parents, rows, draft } = grid;
  const dialog = useRef<HTMLDivElement>(null);
  const unit = useSettings((settings) => getCellUnit(node, settings.unit));
  const windowWidth = useWindowWidth();

  // Once shown, the sums stay, or the dialog would change width with every row that is retyped.
  const [hasSums, setHasSums] = useState(false);
  const needsSums = useMemo(() => hasSums || hasUnnormalisedRow(node), [hasSums, node]);
  if (needsSums && !hasSums) setHasSums(true);
  const hasExperience = getTable(node).experience !== undefined || grid.experienceFocus !== undefined;
  const scrolls = rows.length > 15;
  const layout = useMemo(
    () => computeGridLayout(node, parents, { hasSums: needsSums, hasExperience, scrolls, windowWidth }),
    [node, parents, needsSums, hasExperience, scrolls, windowWidth],
  );
  useCommitOnLeaving(dialog);

  const handleCopy = (event: ClipboardEvent) => {
    event.stopPropagation();
    if (draft) return;
    event.preventDefault();
    event.clipboardData.setData("text/plain", serializeCellSelection());
    if (event.type === "cut") clearSelection();
  };
  const handlePaste = (event: ClipboardEvent) => {
    event.stopPropagation();
    const text = event.clipboardData.getData("text/plain");
    if (draft && !/[\t\n;]/.test(text.trim())) return;
    event.preventDefault();
    pasteText(text);
  };

  return (
    <DialogFrame
      ref={dialog}
      {...{ node, parents }}
      widths={layout}
      lineCount={rows.length}
      onCopy={handleCopy}
      onCut={handleCopy}
      onPaste={handlePaste}
      onEscape={draft ? discardDraft : finishTable}
    >
      <TableTools grid={grid} unit={unit} />
      <TableGrid grid={grid} layout={layout} unit={unit} />
      {layout.isCompressed && (
        <p className="box-content line-clamp-2 h-[2lh] shrink-0 border-t px-3 pt-1.5 text-xs">
          {getRowLabel(parents, rows[grid.cursor.line])}
        </p>
      )}
      <TableFooter grid={grid} unit={unit} />
    </DialogFrame>
  );
}

/** The editor of a table definition. */
export default function TableEditor() {
  const grid = useGrid((state) => state.grid);
  return grid ? <OpenTable key={grid.node.id} grid={grid} /> : null;
}
