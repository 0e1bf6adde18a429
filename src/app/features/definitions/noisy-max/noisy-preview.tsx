import { useVirtualizer } from "@tanstack/react-virtual";
import { type CSSProperties, useRef } from "react";
import { type CellUnit, cellValue } from "../../../../core/network/cell.ts";
import { formatCellShort } from "../../../../core/network/cell-format.ts";
import { getInactiveState } from "../../../../core/network/definitions/noisy-max/edits.ts";
import { computeNoisyMaxRow, type NoisyMaxNode } from "../../../../core/network/definitions/noisy-max/noisy-max.ts";
import { getNodeLabel, type Node } from "../../../../core/network/network.ts";
import { countRows, getRowConfiguration, getRowLabel } from "../../../../core/network/table-layout.ts";
import { formatCount, formatCountWithNoun } from "../../../../core/text/list-format.ts";
import { HEADER_HEIGHT, ROW_HEIGHT } from "../../table/grid/grid-layout.ts";

const MAX_PREVIEW_ROWS = 100_000;
export const PREVIEW_COLUMN_WIDTH = 84;

/** The parent configuration of preview row `line`. Row 0 has no active cause; the first parent varies fastest. */
function getParentStates(line: number, parents: readonly Node[], inactiveStates: readonly number[]): number[] {
  return getRowConfiguration(parents.toReversed(), line)
    .reverse()
    .map((digit, parentIndex) =>
      digit === 0 ? Math.max(inactiveStates[parentIndex], 0) : digit - Number(digit <= inactiveStates[parentIndex]),
    );
}

function formatActiveCauses(
  parents: readonly Node[],
  inactiveStates: readonly number[],
  states: readonly number[],
): string {
  const causes = parents.flatMap((parent, parentIndex) => {
    if (states[parentIndex] === inactiveStates[parentIndex]) return [];
    return parent.states.length === 2 && inactiveStates[parentIndex] >= 0
      ? getNodeLabel(parent)
      : getRowLabel([parent], states[parentIndex]);
  });
  return causes.join(", ") || "None";
}

/** The table that the strengths give. Only the rows in view are ever computed. */
export function NoisyPreview({
  node,
  parents,
  unit,
}: {
  node: NoisyMaxNode;
  parents: readonly Node[];
  unit: CellUnit;
}) {
  const scroller = useRef<HTMLDivElement>(null);
  const count = countRows(parents);
  const list = useVirtualizer({
    count: Math.min(count, MAX_PREVIEW_ROWS),
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: HEADER_HEIGHT,
    overscan: 2,
  });
  const inactiveStates = parents.map((parent) => getInactiveState(node, parent));
  const columns = {
    gridTemplateColumns: `minmax(110px, 1fr) repeat(${node.states.length}, ${PREVIEW_COLUMN_WIDTH}px)`,
  };
  const size = { height: list.getTotalSize(), minWidth: 110 + node.states.length * PREVIEW_COLUMN_WIDTH };
  return (
    <div className="noisy-preview">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and has no focusable descendant */}
      <div ref={scroller} tabIndex={0} className="min-h-0 flex-1 overflow-auto -outline-offset-2">
        <table aria-label="Preview of the table" className="relative block" style={size}>
          <thead className="sticky top-0 z-1 block">
            <tr className="grid h-8 items-center bg-sunken" style={columns}>
              <th>Causes present</th>
              {node.states.map(({ id, name }) => (
                <th key={id} title={name}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {list.getVirtualItems().map(({ index, start }) => {
              const states = getParentStates(index, parents, inactiveStates);
              const causes = formatActiveCauses(parents, inactiveStates, states);
              return (
                <tr key={index} className="absolute inset-x-0 grid" style={{ ...columns, top: start }}>
                  <td title={causes}>{causes}</td>
                  {computeNoisyMaxRow(node, states).map((cell, state) => (
                    <td
                      key={node.states[state].id}
                      style={{ "--fraction": `${100 * cellValue(cell) || 0}%` } as CSSProperties}
                    >
                      {formatCellShort(cell, unit)}
                    </td>
                  ))}
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <p className="shrink-0 border-t px-2.5 py-1 text-muted text-xs">
        Preview: {count > MAX_PREVIEW_ROWS && `the first ${formatCount(MAX_PREVIEW_ROWS)} of `}
        {formatCountWithNoun(count, "row", "rows")}
      </p>
    </div>
  );
}
