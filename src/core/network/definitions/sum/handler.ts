import { InputError } from "../../../text/input-error.ts";
import type { WeightedSum } from "../../network.ts";
import { EMPTY_TABLE } from "../../table-layout.ts";
import type { DefinitionHandler } from "../handler.ts";

/** A sum has no parameter rows, and neither it nor its parents have states. */
export const sumHandler: DefinitionHandler<WeightedSum> = {
  pluralName: "Sums of utilities",

  validate({ name, definition: { weights } }, parents) {
    if (weights.length !== parents.length || !weights.every(Number.isFinite))
      throw new InputError(`${name} needs a weight for each parent.`, "count-mismatch", { node: name, weights });
  },
  listDependencies: ({ definition }) => [definition],
  toTable: () => EMPTY_TABLE,

  getParameterCells: () => [],
  setParameterRow: ({ definition }) => definition,
  getRowCondition: () => "",

  followParents: ({ definition, parents }, _parents, newParents) => ({
    ...definition,
    weights: newParents.map(({ id }) => definition.weights[parents.indexOf(id)] ?? 1),
  }),
  removeParent: ({ definition }, parents, index) =>
    parents.length > 1
      ? { ...definition, weights: definition.weights.toSpliced(index, 1) }
      : { type: "table", cells: [null] },
  followStates: ({ definition }) => definition,
  followParentStates: ({ definition }) => definition,

  getUtilityWeights: ({ weights }) => weights,
  scaleUtility: (sum, scale) => ({ ...sum, weights: sum.weights.map(scale) }),
};
