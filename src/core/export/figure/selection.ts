import type { NetworkDocument } from "../../document/document.ts";
import { normaliseName } from "../../network/names.ts";
import type { Node } from "../../network/network.ts";
import { catchInputError } from "../../text/input-error.ts";

/** The id of the node that `resolveNode` finds, or else the ids of the groups named `name`. Throws if there is neither. */
export function resolveSelectedIds(network: NetworkDocument, name: unknown, resolveNode: () => Node): string[] {
  const node = catchInputError(resolveNode);
  if (node) return [node.id];
  const groups = network.groups?.filter((group) => normaliseName(group.name) === normaliseName(String(name))) ?? [];
  return groups.length > 0 ? groups.map(({ id }) => id) : [resolveNode().id];
}
