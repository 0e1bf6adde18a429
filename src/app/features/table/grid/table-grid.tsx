// biome-ignore-all lint/a11y/useSemanticElements: rows and cells are placed one by one, which table elements cannot be
import { useVirtualizer } from "@tanstack/react-virtual";
import { type CSSProperties, useLayoutEffect, useMemo, useRef } from "react";
import type { CellUnit } from "../../../../core/network/cell.ts";
import { getTableTitle } from "../../../../core/network/table-edits.ts";
import { getRowWidth } from "../../../../core/network/table-layout.ts";
import { openDraft } from "../editing/draft.ts";
import { type Grid, getSelectionBounds, hasRange } from "../editing/grid-store.ts";
import { CellField } from "./cell-field.tsx";
import { ExperienceField } from "./experience-field.tsx";
import { GridHeader } from "./grid-header.tsx";
import { handleGridKey } from "./grid-keys.ts";
import { type GridLayout, HEADER_HEIGHT, ROW_HEIGHT } from "./grid-layout.ts";
import { startSelecting } from "./grid-mouse.ts";
import { GridRow } from "./grid-row.tsx";

/** Up to this many lines or columns are all drawn, for the sake of screen readers and find-in-page. */
const VIRTUALIZATION_THRESHOLDS = { lines: 40, columns: 12 };

/** The visible indices, plus `cursor`, which must stay mounted because it has the focus. */
function getRenderedIndices(
  inView: readonly { index: number }[],
  count: number,
  threshold: number,
  cursor: number,
): number[] {
  if (count <= threshold) return Array.from({ length: count }, (_, index) => index);
  return [...new Set([...inView.map((item) => item.index), cursor])].sort((a, b) => a - b);
}

/** The scroll offset nearest to `offset` at which `start` to `start + size` lies within `viewportSize`. */
function getOffsetToReveal(offset: number, start: number, size: number, viewportSize: number): number {
  return Math.min(start, Math.max(offset, start + size - viewportSize));
}

export function TableGrid({ grid, layout, unit }: { grid: Grid; layout: GridLayout; unit: CellUnit }) {
  const { node, parents, filter, rows, cursor, corner, draft } = grid;
  const scroller = useRef<HTMLDivElement>(null);
  const width = getRowWidth(node);
  const getScrollElement = () => scroller.current;
  const rowVirtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: HEADER_HEIGHT,
    overscan: 4,
  });
  const columnVirtualizer = useVirtualizer({
    horizontal: true,
    count: width,
    getScrollElement,
    estimateSize: () => layout.cellWidth,
    paddingStart: layout.labelWidth,
    overscan: 1,
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: the virtualizer keeps sizes until told that they changed
  useLayoutEffect(() => columnVirtualizer.measure(), [layout.cellWidth]);

  const lines = getRenderedIndices(
    rowVirtualizer.getVirtualItems(),
    rows.length,
    VIRTUALIZATION_THRESHOLDS.lines,
    cursor.line,
  );
  // Keyed by content, so that scrolling down redraws only the rows that come into view.
  const columnKey = getRenderedIndices(
    columnVirtualizer.getVirtualItems(),
    width,
    VIRTUALIZATION_THRESHOLDS.columns,
    cursor.column,
  ).join();
  const columns = useMemo(() => columnKey.split(",").map(Number), [columnKey]);
  const { top, bottom, left, right } = getSelectionBounds(grid);

  // biome-ignore lint/correctness/useExhaustiveDependencies: only moving, typing and resizing scroll, not every edit
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const { line, column } = draft ? cursor : corner;
    const { labelWidth, cellWidth, sumWidth, isFrozen } = layout;
    const frozen = isFrozen ? labelWidth : 0;
    // Selecting whole columns or rows leaves the view where it is.
    if (draft || top > 0 || bottom < rows.length - 1 || top === bottom) {
      const viewportSize = element.clientHeight - HEADER_HEIGHT;
      element.scrollTop = getOffsetToReveal(element.scrollTop, line * ROW_HEIGHT, ROW_HEIGHT, viewportSize);
    }
    if (grid.experienceFocus === grid.focus) element.scrollLeft = element.scrollWidth;
    else if (draft || left > 0 || right < width - 1) {
      const start = labelWidth - frozen + column * cellWidth;
      element.scrollLeft = getOffsetToReveal(
        element.scrollLeft,
        start,
        cellWidth,
        element.clientWidth - frozen - sumWidth,
      );
    }
  }, [corner, draft, grid.experienceFocus, rowVirtualizer.scrollRect?.height, rowVirtualizer.scrollRect?.width]);

  const isEditingExperience = grid.experienceFocus === grid.focus;
  const sizes = { "--row": `${ROW_HEIGHT}px`, "--header": `${HEADER_HEIGHT}px` } as CSSProperties;
  return (
    <div
      ref={scroller}
      role="grid"
      tabIndex={-1}
      aria-label={getTableTitle(node, parents)}
      aria-multiselectable
      aria-rowcount={rows.length + 1}
      aria-colcount={parents.length + width + (layout.experienceWidth > 0 ? 1 : 0) + (layout.sumWidth > 0 ? 1 : 0)}
      className="table-scroller"
      data-squeezed={layout.isCompressed}
      data-range={hasRange(grid)}
      style={sizes}
      onFocus={({ target, currentTarget }) => {
        if (target === currentTarget) currentTarget.querySelector("input")?.focus({ preventScroll: true });
      }}
      onMouseDown={(event) => startSelecting(event, layout)}
      onDoubleClick={({ target }) => (target as Element).matches("[data-cursor]:not(.table-experience)") && openDraft()}
      onKeyDown={(event) => {
        if ((event.target as Element).closest(".table-experience")) return;
        const page = Math.max(1, Math.floor((event.currentTarget.clientHeight - HEADER_HEIGHT) / ROW_HEIGHT));
        if (event.target instanceof HTMLInputElement && handleGridKey(event, page)) event.preventDefault();
      }}
    >
      <div
        className="relative min-w-full"
        style={{ width: layout.width, height: HEADER_HEIGHT + rows.length * ROW_HEIGHT }}
      >
        <GridHeader {...{ node, parents, filter, layout, columns }} />
        {lines.map((line) => {
          const isSelected = line >= top && line <= bottom;
          return (
            <GridRow
              key={line}
              {...{ node, parents, layout, unit, line, columns }}
              row={rows[line]}
              left={isSelected ? left : -1}
              right={isSelected ? right : -1}
              {...(line === cursor.line && {
                cursorColumn: cursor.column,
                field: <CellField grid={grid} />,
                experienceField: isEditingExperience && <ExperienceField grid={grid} />,
              })}
            />
          );
        })}
      </div>
    </div>
  );
}
