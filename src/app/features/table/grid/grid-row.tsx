// biome-ignore-all lint/a11y/useSemanticElements: rows and cells are placed one by one, which table elements cannot be
// biome-ignore-all lint/a11y/useFocusableInteractive: the focus is in the text field of the cell at the cursor
import { Circle, CircleCheck, Scale } from "lucide-react";
import { type CSSProperties, memo, type ReactNode } from "react";
import { type CellUnit, cellValue, formatCell, isRemainder } from "../../../../core/network/cell.ts";
import { formatCellShort, formatRowSum } from "../../../../core/network/cell-format.ts";
import type { Node } from "../../../../core/network/network.ts";
import { isSumWithinTolerance, sumRow } from "../../../../core/network/row.ts";
import { getTable, isDeterministic } from "../../../../core/network/table.ts";
import { getNodeRow, isUnnormalised, type TableNode } from "../../../../core/network/table-edits.ts";
import { getRowConfiguration } from "../../../../core/network/table-layout.ts";
import { formatFixed, formatSignificant } from "../../../../core/text/number-format.ts";
import { formatEditable } from "../../../../core/text/number-parser.ts";
import { normaliseTableRows } from "../editing/actions.ts";
import { focusExperience } from "../editing/experience.ts";
import { type GridLayout, getExperienceBox, HEADER_HEIGHT, ROW_HEIGHT } from "./grid-layout.ts";

interface GridRowProps {
  node: TableNode;
  parents: readonly Node[];
  layout: GridLayout;
  unit: CellUnit;
  line: number;
  row: number;
  /** The columns to draw, in order. */
  columns: readonly number[];
  /** The selected columns; -1 in a row outside the selection. */
  left: number;
  right: number;
  /** The cursor's column and its text field, in the cursor's row. */
  cursorColumn?: number;
  field?: ReactNode;
  experienceField?: ReactNode;
}

function RowSum({ sum, width, row, unit, layout }: { sum: number; width: number } & GridRowProps) {
  const isRounding = isSumWithinTolerance(sum, width);
  return (
    <div
      role="gridcell"
      className="table-sum"
      data-wrong={!isRounding}
      title={
        isRounding
          ? "Off by no more than rounding, so the row is used as if normalised"
          : "This row is not used until it adds up"
      }
      style={{ width: layout.sumWidth }}
    >
      <span className="truncate">
        <span className="sr-only">Sum </span>
        {formatRowSum(sum, unit)}
      </span>
      {sum > 0 && (
        <button type="button" tabIndex={-1} aria-label="Normalise" onClick={() => normaliseTableRows([row])}>
          {layout.isWide ? "Normalise" : <Scale size={15} aria-hidden />}
        </button>
      )}
    </div>
  );
}

function RowExperience({ node, parents, layout, line, row, experienceField }: GridRowProps) {
  const caseCount = getTable(node).experience?.[row] ?? null;
  return (
    <div
      role="gridcell"
      aria-colindex={parents.length + node.states.length + 1}
      className="table-number table-experience"
      data-cursor={experienceField ? true : undefined}
      style={getExperienceBox(layout)}
      onMouseDown={(event) => !experienceField && event.button === 0 && focusExperience(line)}
    >
      {caseCount !== null &&
        formatEditable(Number(caseCount < 1 ? formatSignificant(caseCount, 2) : formatFixed(caseCount, 2)))}
      {experienceField}
    </div>
  );
}

function SelectionMark({ isPicked }: { isPicked: boolean }) {
  if (!isPicked) return <Circle size={15} aria-hidden className="table-pick text-line-strong" />;
  return <CircleCheck size={17} role="img" aria-label="Picked" className="table-pick text-accent" />;
}

export const GridRow = memo(function GridRow(props: GridRowProps) {
  const { node, parents, layout, unit, line, row, columns, left, right, cursorColumn, field } = props;
  const cells = getNodeRow(node, row);
  const isChance = node.kind === "chance";
  const picks = isDeterministic(node);
  const sum = sumRow(cells);
  const configuration = getRowConfiguration(parents, row);
  // A parent's state stands out on the row where it changes, which shows the table's blocks.
  const lastChanged = configuration.findLastIndex((state) => state > 0);

  return (
    <div role="row" aria-rowindex={line + 2} className="table-line" style={{ top: HEADER_HEIGHT + line * ROW_HEIGHT }}>
      <div className="table-labels" data-frozen={layout.isFrozen} data-selected={left >= 0}>
        {parents.map(({ id, states }, p) => (
          <div
            key={id}
            role="rowheader"
            aria-colindex={p + 1}
            title={states[configuration[p]].name}
            className={p < lastChanged ? "text-muted" : undefined}
            style={{ width: layout.parentWidths[p] }}
          >
            {states[configuration[p]].name}
          </div>
        ))}
      </div>
      {columns.map((column) => {
        const cell = cells[column];
        const text = formatCellShort(cell, unit);
        const fraction = isChance && cell !== null ? Math.min(1, cellValue(cell)) : 0;
        const cellBox = { left: layout.labelWidth + column * layout.cellWidth, width: layout.cellWidth };
        const digits = text.includes("…") || typeof cell === "string" ? formatCell(cell, unit) : undefined;
        return (
          <div
            key={column}
            role="gridcell"
            aria-colindex={parents.length + column + 1}
            aria-selected={column >= left && column <= right}
            title={isRemainder(cell) && !picks ? `${formatCell(cell, unit)}: what the rest of the row leaves` : digits}
            className="table-number"
            data-remainder={isRemainder(cell) || undefined}
            data-cursor={column === cursorColumn || undefined}
            style={{ ...cellBox, "--fraction": `${100 * fraction}%` } as CSSProperties}
          >
            {picks ? <SelectionMark isPicked={fraction === 1} /> : text}
            {column === cursorColumn && field}
          </div>
        );
      })}
      {layout.experienceWidth > 0 && <RowExperience {...props} />}
      {isChance && isUnnormalised(sum) ? (
        <RowSum {...props} sum={sum} width={cells.length} />
      ) : (
        layout.sumWidth > 0 && <div className="table-sum" style={{ width: layout.sumWidth }} />
      )}
    </div>
  );
});
