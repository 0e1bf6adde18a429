import type { WeightedSum } from "../../../network/network.ts";
import { checkItemCount } from "../../common/errors.ts";
import { formatInline } from "../json-layout.ts";
import type { DefinitionCodec } from "./codec.ts";

export const SUM_CODEC: DefinitionCodec<WeightedSum, { weights: number[] | undefined }> = {
  key: "weights",
  kind: "utility",
  placeholder: { type: "sum", weights: [] },
  createSchemas: ({ optional, list, number }) => ({ weights: optional(list(number)) }),
  isSelected: ({ weights }) => weights !== undefined,
  read({ weights = [] }, { node, parents }) {
    checkItemCount(node.name, "weights", weights, parents.length, "parent");
    return { type: "sum", weights };
  },
  write: ({ weights }) => [["weights", formatInline(weights)]],
  getVersion: () => 1,
};
