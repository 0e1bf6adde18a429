import { isTabular } from "../../../../core/network/definitions/handlers.ts";
import { findNode, getParents, type Node } from "../../../../core/network/network.ts";
import { isDeterministic } from "../../../../core/network/table.ts";
import { getNodeRow, type TableNode } from "../../../../core/network/table-edits.ts";
import { getRowConfiguration } from "../../../../core/network/table-layout.ts";
import { getCurrentNetwork, useDocument } from "../../../document/document.ts";
import { useView } from "../../../document/view.ts";
import { commitDraft, reportLostDraft } from "./draft.ts";
import {
  changeGrid,
  clampCellPosition,
  type Filter,
  filterRows,
  type Grid,
  MAX_VISIBLE_ROWS,
  NO_FILTER,
  useGrid,
} from "./grid-store.ts";

/** Only a table definition has a grid. */
function findGridTable(id: string | undefined): Pick<Grid, "node" | "parents"> | undefined {
  const node = id === undefined ? undefined : findNode(getCurrentNetwork(), id);
  return node && node.kind !== "decision" && isTabular(node)
    ? { node, parents: getParents(getCurrentNetwork(), node) }
    : undefined;
}

function createFilterForRow(parents: readonly Node[], row: number): Filter {
  if (row < MAX_VISIBLE_ROWS) return NO_FILTER;
  const states = getRowConfiguration(parents, row).map(
    (state, p) => [parents[p].id, parents[p].states[state].id] as const,
  );
  return { states: new Map(states.slice(0, -1)), onlyIncomplete: false };
}

function createGrid(node: TableNode, parents: readonly Node[], row?: number): Grid {
  const filter = createFilterForRow(parents, row ?? 0);
  const rows = filterRows(node, parents, filter);
  const column = row === undefined ? 0 : getNodeRow(node, row).indexOf(null);
  const cursor = clampCellPosition({ node, rows }, { line: rows.indexOf(row ?? 0), column });
  return { node, parents, filter, rows, cursor, corner: cursor, homeColumn: 0, focus: {} };
}

function syncWithView(): void {
  commitDraft();
  const { grid } = useGrid.getState();
  if (grid) reportLostDraft(grid);
  const { table } = useView.getState();
  const found = findGridTable(table?.node);
  useGrid.setState({ grid: found && createGrid(found.node, found.parents, table?.row) });
}

function haveSameShape(a: readonly Node[], b: readonly Node[]): boolean {
  const haveSameStates = (x: Node, y: Node) =>
    x.states.length === y.states.length && x.states.every((state, i) => state.id === y.states[i].id);
  return a.length === b.length && a.every((node, i) => node.id === b[i].id && haveSameStates(node, b[i]));
}

function syncWithDocument(): void {
  const { grid } = useGrid.getState();
  const found = findGridTable(useView.getState().table?.node);
  if (!grid || !found) {
    // The open node may have changed its definition type.
    if (grid) reportLostDraft(grid);
    if (grid || found) useGrid.setState({ grid: found && createGrid(found.node, found.parents) });
    return;
  }
  const { node, parents } = found;
  if (haveSameShape([node, ...parents], [grid.node, ...grid.parents])) {
    if (node === grid.node && parents.every((parent, p) => parent === grid.parents[p])) return;
    const focus = isDeterministic(node) === isDeterministic(grid.node) ? grid.focus : {};
    changeGrid({ node, parents, focus, statusMessage: undefined });
    return;
  }
  reportLostDraft(grid);
  const isValidFilterEntry = ([id, state]: [string, string]) =>
    parents.some((parent) => parent.id === id && parent.states.some((each) => each.id === state));
  const kept = { ...grid.filter, states: new Map([...grid.filter.states].filter(isValidFilterEntry)) };
  const filter = filterRows(node, parents, kept).length > 0 ? kept : NO_FILTER;
  const rows = filterRows(node, parents, filter);
  const cursor = clampCellPosition({ node, rows }, grid.cursor);
  useGrid.setState({
    grid: { node, parents, filter, rows, cursor, corner: cursor, homeColumn: cursor.column, focus: grid.focus },
  });
}

/** Keeps the grid on the table that the view has open, from now on. */
export function syncOpenTable(): void {
  let { opening } = useDocument.getState();
  useView.subscribe(({ table }, before) => {
    if (table === before.table) return;
    const { grid } = useGrid.getState();
    // A draft must not restore a deleted node, or be applied to another document.
    if (grid && (opening !== useDocument.getState().opening || !findGridTable(grid.node.id))) {
      reportLostDraft(grid);
      useGrid.setState({ grid: undefined });
    }
    opening = useDocument.getState().opening;
    syncWithView();
  });
  useDocument.subscribe(syncWithDocument);
  syncWithView();
}
