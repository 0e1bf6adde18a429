// biome-ignore-all lint/a11y/useSemanticElements: rows and cells are placed one by one, which table elements cannot be
// biome-ignore-all lint/a11y/useFocusableInteractive: the focus is in the text field of the cell at the cursor
import { ArrowLeft, ArrowRight, ChevronDown, ListFilter } from "lucide-react";
import { memo } from "react";
import { getNodeLabel, type Node, type StateId } from "../../../../core/network/network.ts";
import { getColumnNames, type TableNode } from "../../../../core/network/table-edits.ts";
import { Menu, MenuItem, MenuSeparator } from "../../../kit/menu.tsx";
import { moveParentColumn, setFilter } from "../editing/actions.ts";
import type { Filter } from "../editing/grid-store.ts";
import { type GridLayout, getExperienceBox } from "./grid-layout.ts";

function ParentMenu({
  parents,
  parentIndex,
  filter,
}: {
  parents: readonly Node[];
  parentIndex: number;
  filter: Filter;
}) {
  const parent = parents[parentIndex];
  const chosen = filter.states.get(parent.id);
  const Icon = chosen === undefined ? ChevronDown : ListFilter;
  const filterByState = (state?: StateId) => {
    const states = new Map(filter.states);
    if (state === undefined) states.delete(parent.id);
    else states.set(parent.id, state);
    setFilter({ ...filter, states });
  };
  const trigger = (
    <button type="button" title={`${getNodeLabel(parent)}: filter or move`} data-filtered={chosen !== undefined}>
      <span className="truncate">{getNodeLabel(parent)}</span>
      <Icon size={13} aria-hidden className="shrink-0" />
    </button>
  );
  return (
    <Menu trigger={trigger}>
      {parents.length > 1 && (
        <>
          <MenuItem
            icon={ArrowLeft}
            disabled={parentIndex === 0}
            onSelect={() => moveParentColumn(parent.id, parentIndex - 1)}
          >
            Move left
          </MenuItem>
          <MenuItem
            icon={ArrowRight}
            disabled={parentIndex === parents.length - 1}
            onSelect={() => moveParentColumn(parent.id, parentIndex + 1)}
          >
            Move right
          </MenuItem>
          <MenuSeparator />
        </>
      )}
      <MenuItem checked={chosen === undefined} onSelect={() => filterByState()}>
        All states
      </MenuItem>
      {parent.states.map(({ id, name }) => (
        <MenuItem key={id} checked={chosen === id} onSelect={() => filterByState(id)}>
          Only {name}
        </MenuItem>
      ))}
    </Menu>
  );
}

interface GridHeaderProps {
  node: TableNode;
  parents: readonly Node[];
  filter: Filter;
  layout: GridLayout;
  columns: readonly number[];
}

export const GridHeader = memo(function GridHeader({ node, parents, filter, layout, columns }: GridHeaderProps) {
  const names = getColumnNames(node);
  return (
    <div role="row" aria-rowindex={1} className="table-head">
      <div className="table-labels" data-frozen={layout.isFrozen}>
        {parents.map(({ id }, p) => (
          <div key={id} role="columnheader" aria-colindex={p + 1} style={{ width: layout.parentWidths[p] }}>
            <ParentMenu parents={parents} parentIndex={p} filter={filter} />
          </div>
        ))}
      </div>
      {columns.map((column) => (
        <div
          key={column}
          role="columnheader"
          aria-colindex={parents.length + column + 1}
          title={names[column]}
          className="table-number"
          style={{ left: layout.labelWidth + column * layout.cellWidth, width: layout.cellWidth }}
        >
          {names[column]}
        </div>
      ))}
      {layout.experienceWidth > 0 && (
        <div
          role="columnheader"
          aria-colindex={parents.length + names.length + 1}
          title="How many cases each row is worth when learning adds more"
          className="table-number table-experience"
          style={getExperienceBox(layout)}
        >
          Experience
        </div>
      )}
      {layout.sumWidth > 0 && (
        <div role="columnheader" className="table-sum" style={{ width: layout.sumWidth }}>
          Sum
        </div>
      )}
    </div>
  );
});
