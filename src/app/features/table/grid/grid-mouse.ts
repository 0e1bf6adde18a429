import type { MouseEvent as ReactMouseEvent } from "react";
import { isDeterministic } from "../../../../core/network/table.ts";
import { useView } from "../../../document/view.ts";
import { pickAtCursor } from "../editing/actions.ts";
import { selectRange } from "../editing/cursor.ts";
import { type CellPosition, clampCellPosition, getCurrentGrid, hasRange } from "../editing/grid-store.ts";
import { type GridLayout, HEADER_HEIGHT, ROW_HEIGHT } from "./grid-layout.ts";

interface Pointer {
  readonly clientX: number;
  readonly clientY: number;
}

function getCellAtPointer(scroller: HTMLElement, layout: GridLayout, { clientX, clientY }: Pointer): CellPosition {
  const { left, top } = scroller.getBoundingClientRect();
  return clampCellPosition(getCurrentGrid(), {
    line: Math.floor((clientY - top - scroller.clientTop + scroller.scrollTop - HEADER_HEIGHT) / ROW_HEIGHT),
    column: Math.floor((clientX - left + scroller.scrollLeft - layout.labelWidth) / layout.cellWidth),
  });
}

/** Selects cells, or whole rows or columns from their headers, for as long as the button is held. */
export function startSelecting(event: ReactMouseEvent<HTMLElement>, layout: GridLayout): void {
  const scroller = event.currentTarget;
  const target = event.target as Element;
  if (!scroller.contains(target) || target === scroller || target.closest("input, button")) return;
  // Keeps the focus in the cell's field.
  event.preventDefault();
  const role = target.closest("[role]")?.role;
  if (event.button !== 0 || target.closest(".table-sum, .table-experience")) return;

  const from = event.shiftKey ? getCurrentGrid().cursor : getCellAtPointer(scroller, layout, event);
  const selectTo = (to: CellPosition) => {
    if (role === "rowheader") selectRange({ ...from, column: 0 }, { ...to, column: Infinity });
    else if (role === "columnheader") selectRange({ ...from, line: 0 }, { ...to, line: Infinity });
    else selectRange(from, to);
  };
  let last = getCellAtPointer(scroller, layout, event);
  selectTo(last);

  let pointer: Pointer | undefined;
  const extendToPointer = () => {
    const position = pointer && getCellAtPointer(scroller, layout, pointer);
    if (!position || (position.line === last.line && position.column === last.column)) return;
    last = position;
    selectTo(position);
  };
  // A pointer held past the edge goes on selecting, since each new corner is scrolled into view.
  const timer = setInterval(extendToPointer, 60);
  const drag = new AbortController();
  const stopDrag = () => {
    clearInterval(timer);
    drag.abort();
  };
  const handleMouseMove = (moved: MouseEvent) => {
    pointer = moved;
    if (scroller.contains(moved.target as Element)) extendToPointer();
  };
  window.addEventListener("mousemove", handleMouseMove, { signal: drag.signal });
  const handleMouseUp = () => {
    stopDrag();
    if (role === "gridcell" && isDeterministic(getCurrentGrid().node) && !hasRange(getCurrentGrid())) pickAtCursor();
  };
  window.addEventListener("mouseup", handleMouseUp, { signal: drag.signal });
  const unsubscribe = useView.subscribe(stopDrag);
  drag.signal.addEventListener("abort", unsubscribe);
}
