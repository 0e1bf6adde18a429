import {
  ArrowDownToLine,
  ArrowRightToLine,
  Copy,
  Download,
  Ellipsis,
  Equal,
  Eraser,
  Scale,
  SquareDashed,
  Weight,
} from "lucide-react";
import type { CellUnit } from "../../../core/network/cell.ts";
import { getDefinitionForm } from "../../../core/network/definitions/convert-definition.ts";
import { getIncompleteRows } from "../../../core/network/table.ts";
import { selectPluralForm } from "../../../core/text/list-format.ts";
import { formatKeyCombination } from "../../commands/keys.ts";
import { reportError } from "../../document/notices.ts";
import { Button, IconButton } from "../../kit/button.tsx";
import { Menu, MenuItem, MenuSeparator } from "../../kit/menu.tsx";
import { exportTable } from "../export/export.ts";
import { copyTable } from "./clipboard/clipboard.ts";
import {
  clearSelection,
  fillSelectionDown,
  fillSelectionRight,
  makeUniform,
  normaliseTableRows,
  setFilter,
  setUnit,
} from "./editing/actions.ts";
import { selectAll } from "./editing/cursor.ts";
import { focusExperience } from "./editing/experience.ts";
import { type Grid, getSelectedBlock } from "./editing/grid-store.ts";

const UNITS: readonly [CellUnit, string, string][] = [
  ["probability", "Probabilities", "Bare numbers run from 0 to 1"],
  ["percent", "Percentages", "Bare numbers run from 0 to 100"],
];

export function UnitSwitch({ unit }: { unit: CellUnit }) {
  return (
    <div className="flex rounded-lg bg-sunken p-0.5 text-xs">
      {UNITS.map(([value, label, title]) => (
        <button
          key={value}
          type="button"
          title={title}
          aria-pressed={unit === value}
          onClick={() => setUnit(value)}
          className="h-6 rounded-md px-2 font-medium text-muted aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-island"
        >
          {label}
        </button>
      ))}
    </div>
  );
}

function hasProbabilities({ node }: Grid): boolean {
  return node.kind === "chance" && getDefinitionForm(node) === "table";
}

function EditItems({ grid }: { grid: Grid }) {
  const { node, rows, filter } = grid;
  const selected = getSelectedBlock(grid).rows;
  const which = selectPluralForm(selected.length, "row", "selected rows");
  return (
    <>
      {hasProbabilities(grid) && (
        <>
          <MenuItem icon={Scale} onSelect={() => normaliseTableRows(selected)}>
            Normalise {which}
          </MenuItem>
          {selected.length < rows.length && (
            <MenuItem onSelect={() => normaliseTableRows(rows)}>Normalise all rows shown</MenuItem>
          )}
          <MenuItem icon={Equal} onSelect={() => makeUniform(selected)}>
            Make {which} uniform
          </MenuItem>
          <MenuItem icon={Weight} onSelect={() => focusExperience()}>
            Set experience of {which}
          </MenuItem>
          <MenuSeparator />
        </>
      )}
      <MenuItem
        icon={ArrowDownToLine}
        keys={formatKeyCombination("Mod+D")}
        disabled={rows.length < 2}
        onSelect={fillSelectionDown}
      >
        Fill down
      </MenuItem>
      <MenuItem
        icon={ArrowRightToLine}
        keys={formatKeyCombination("Mod+R")}
        disabled={node.states.length < 2 || !hasProbabilities(grid)}
        onSelect={fillSelectionRight}
      >
        Fill right
      </MenuItem>
      <MenuItem icon={Eraser} keys="Delete" onSelect={clearSelection}>
        Clear
      </MenuItem>
      <MenuItem icon={SquareDashed} keys={formatKeyCombination("Mod+A")} onSelect={selectAll}>
        Select all
      </MenuItem>
      <MenuSeparator />
      <MenuItem
        checked={filter.onlyIncomplete}
        disabled={!filter.onlyIncomplete && getIncompleteRows(node).length === 0}
        onSelect={() => setFilter({ ...filter, onlyIncomplete: !filter.onlyIncomplete })}
      >
        Only unfinished rows
      </MenuItem>
      <MenuItem icon={Download} onSelect={() => exportTable(node).catch(reportError)}>
        Download as CSV
      </MenuItem>
    </>
  );
}

export function TableTools({ grid, unit }: { grid: Grid; unit: CellUnit }) {
  return (
    <div className="flex shrink-0 flex-wrap items-center pr-1.5 pb-1.5 pl-2.5">
      {hasProbabilities(grid) && <UnitSwitch unit={unit} />}
      <Button
        icon={Copy}
        title="With its labels, for a spreadsheet. Paste it back here when it is filled in."
        onClick={copyTable}
        className="ml-auto"
      >
        Copy table
      </Button>
      <Menu trigger={<IconButton icon={Ellipsis} label="Table tools" />}>
        <EditItems grid={grid} />
      </Menu>
    </div>
  );
}
