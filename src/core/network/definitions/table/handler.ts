import { InputError } from "../../../text/input-error.ts";
import { cellValue } from "../../cell.ts";
import type { Table } from "../../network.ts";
import {
  averageRows,
  buildTable,
  countRows,
  createRowProjection,
  getRowIndex,
  getRowLabel,
  getRowWidth,
  getTableRow,
} from "../../table-layout.ts";
import type { DefinedNode, DefinitionHandler } from "../handler.ts";
import { inheritExperience } from "./experience.ts";
import { writeRows } from "./write-rows.ts";

const getRow = (node: DefinedNode<Table>, row: number) => getTableRow(node.definition, getRowWidth(node), row);

export const tableHandler: DefinitionHandler<Table> = {
  pluralName: "Tables",
  isTabular: true,

  validate(node, parents) {
    const width = getRowWidth(node);
    const [actual, expected] = [node.definition.cells.length, countRows(parents) * width];
    if (actual === expected) return;
    const location = actual < expected ? ` Row ${Math.floor(actual / width) + 1} is the first that is incomplete.` : "";
    throw new InputError(
      `The table of ${node.name} has ${actual} cells, but needs ${expected}.${location}`,
      "count-mismatch",
      { node: node.name, actual, expected },
    );
  },
  listDependencies: ({ definition }) => [definition],
  toTable: ({ definition }) => definition,

  getParameterCells: ({ definition }) => definition.cells,
  setParameterRow: (node, row, cells) => writeRows(node, node.definition, new Map([[row, cells]])),
  getRowCondition: getRowLabel,

  followParents(node, parents, newParents) {
    const getOldRow = createRowProjection(parents, newParents);
    const table = buildTable(node, newParents, (configuration) => getRow(node, getOldRow(configuration)));
    // The copies of a row divide its cases, so that the total stays the same.
    const fraction = countRows(parents) / countRows(newParents);
    return inheritExperience(table, newParents, node.definition, (configuration) => [
      [getOldRow(configuration), fraction],
    ]);
  },

  removeParent(node, parents, index, weights) {
    const remaining = parents.toSpliced(index, 1);
    const listOldRows = (configuration: number[]) =>
      parents[index].states.map((_, state) => getRowIndex(parents, configuration.toSpliced(index, 0, state)));
    const table = buildTable(node, remaining, (configuration) =>
      averageRows(
        node,
        listOldRows(configuration).map((row) => getRow(node, row)),
        weights,
      ),
    );
    return inheritExperience(table, remaining, node.definition, (configuration) =>
      listOldRows(configuration).map((row) => [row, 1]),
    );
  },

  followStates(node, parents, { states, transferRow }) {
    const table = buildTable({ ...node, states }, parents, (_, row) => transferRow(getRow(node, row)));
    return inheritExperience(table, parents, node.definition, (_, row) => [[row, 1]]);
  },

  followParentStates(node, parents, { parentIndex, parent, sources, mergeRows }) {
    const newParents = parents.with(parentIndex, parent);
    const getOldRow = (configuration: number[], state: number) =>
      getRowIndex(parents, configuration.with(parentIndex, state));
    const table = buildTable(node, newParents, (configuration) =>
      mergeRows(
        configuration[parentIndex],
        (state) => getRow(node, getOldRow(configuration, state)),
        (state) => getOldRow(configuration, state),
      ),
    );
    return inheritExperience(table, newParents, node.definition, (configuration) =>
      sources[configuration[parentIndex]].map(({ index, fraction }) => [getOldRow(configuration, index), fraction]),
    );
  },

  scaleUtility: (table, scale) => ({ ...table, cells: table.cells.map((cell) => cell && scale(cellValue(cell))) }),
};
