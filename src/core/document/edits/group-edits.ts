import { getUniqueName } from "../../network/names.ts";
import { createId, findNode } from "../../network/network.ts";
import { InputError } from "../../text/input-error.ts";
import type { NetworkDocument } from "../document.ts";
import {
  checkGroups,
  findGroup,
  type Group,
  getEnclosingGroups,
  getGroupNodeIds,
  includeGroupMembers,
  pruneGroups,
} from "../group.ts";

type Ids = ReadonlySet<string>;

/** Validates `groups` and stores those that are not empty. */
export function setGroups(document: NetworkDocument, groups: readonly Group[] = []): NetworkDocument {
  checkGroups(groups);
  const { groups: _, ...ungrouped } = document;
  const pruned = pruneGroups(groups, (id) => findNode(document, id) !== undefined);
  return pruned ? { ...ungrouped, groups: pruned } : ungrouped;
}

/** `ids` with the members of its groups, and with each group of several nodes that are all included. */
export function includeCoveredGroups(document: NetworkDocument, ids: Ids): Set<string> {
  const members = includeGroupMembers(document, ids);
  const coveredGroups = (document.groups ?? []).filter((group) => {
    const nodeIds = getGroupNodeIds(document, group);
    return nodeIds.length > 1 && nodeIds.every((id) => members.has(id));
  });
  return includeGroupMembers(document, [...members, ...coveredGroups.map(({ id }) => id)]);
}

/** The nodes and groups among `ids` that are not inside a group among `ids`. */
function getOutermostIds(document: NetworkDocument, ids: Ids): string[] {
  return [...ids].filter(
    (id) =>
      (findNode(document, id) ?? findGroup(document, id)) &&
      !getEnclosingGroups(document, id).some((group) => ids.has(group.id)),
  );
}

/** `groups` with each node or group that is a key of `parentIds` moved to that parent (undefined: the top level). */
function reparentMembers(
  document: NetworkDocument,
  parentIds: ReadonlyMap<string, string | undefined>,
  groups = document.groups ?? [],
): NetworkDocument {
  const nodeIds = new Map(groups.map(({ id, nodes }) => [id, nodes.filter((node) => !parentIds.has(node))]));
  for (const [id, parent] of parentIds) if (parent && findNode(document, id)) nodeIds.get(parent)?.push(id);
  return setGroups(
    document,
    groups.map((group) => ({
      ...group,
      nodes: nodeIds.get(group.id) ?? [],
      ...(parentIds.has(group.id) && { parent: parentIds.get(group.id) }),
    })),
  );
}

/** Creates the group `id` from the nodes and groups in `ids`, inside the innermost group that encloses them all. */
export function groupItems(document: NetworkDocument, ids: Ids, id = createId()): NetworkDocument {
  const memberIds = getOutermostIds(document, includeCoveredGroups(document, ids));
  if (memberIds.length === 0) throw new InputError("A group needs at least one node.", "refused");
  const paths = memberIds.map((member) => getEnclosingGroups(document, member));
  const parent = paths[0].filter((group, depth) => paths.every((path) => path[depth] === group)).at(-1);
  const { groups = [] } = document;
  const name = getUniqueName("Group", new Set(groups.map((group) => group.name)));
  return reparentMembers(document, new Map(memberIds.map((member) => [member, id])), [
    ...groups,
    { id, name, nodes: [], ...(parent && { parent: parent.id }) },
  ]);
}

/** Removes the groups among `ids`. Their members move to the nearest enclosing group that remains. */
export function ungroupItems(document: NetworkDocument, ids: Ids): NetworkDocument {
  const parentIds = new Map<string, string | undefined>();
  for (const id of includeGroupMembers(document, ids)) {
    const path = getEnclosingGroups(document, id);
    if (ids.has(path.at(-1)?.id ?? "")) parentIds.set(id, path.filter((group) => !ids.has(group.id)).at(-1)?.id);
  }
  return parentIds.size > 0 ? reparentMembers(document, parentIds) : document;
}

/** Makes the nodes and groups in `ids` direct members of the group `groupId`. */
export function addToGroup(document: NetworkDocument, ids: Ids, groupId: string): NetworkDocument {
  if (includeGroupMembers(document, ids).has(groupId))
    throw new InputError("A group cannot be moved into itself or one of its subgroups.", "cycle", { groupId });
  return reparentMembers(document, new Map(getOutermostIds(document, ids).map((id) => [id, groupId])));
}

/** Moves each node and group in `ids` up one level. */
export function removeFromGroup(document: NetworkDocument, ids: Ids): NetworkDocument {
  const getGrandparentId = (id: string) => getEnclosingGroups(document, id).at(-2)?.id;
  return reparentMembers(document, new Map(getOutermostIds(document, ids).map((id) => [id, getGrandparentId(id)])));
}

/** Applies `change` to the groups among `ids`. Returns `document` itself if there are none. */
export function editGroups(
  document: NetworkDocument,
  ids: Ids,
  change: Partial<Pick<Group, "name" | "color" | "isCollapsed">>,
): NetworkDocument {
  if (!document.groups?.some(({ id }) => ids.has(id))) return document;
  return { ...document, groups: document.groups.map((group) => (ids.has(group.id) ? { ...group, ...change } : group)) };
}

export function renameGroup(document: NetworkDocument, id: string, text: string): NetworkDocument {
  const name = text.trim();
  if (name === "") throw new InputError("A group needs a name.", "empty-name");
  return findGroup(document, id)?.name === name ? document : editGroups(document, new Set([id]), { name });
}

/** Expands every collapsed group that hides one of `ids`. Returns `document` itself if none does. */
export function expandEnclosingGroups(document: NetworkDocument, ids: readonly string[]): NetworkDocument {
  const collapsedGroups = ids.flatMap((id) => getEnclosingGroups(document, id)).filter((group) => group.isCollapsed);
  return editGroups(document, new Set(collapsedGroups.map(({ id }) => id)), { isCollapsed: undefined });
}

/** The groups among `ids` as a hierarchy of their own. `ids` must include their members. */
export function extractGroups({ groups = [] }: NetworkDocument, ids: Ids): Group[] {
  return groups
    .filter(({ id }) => ids.has(id))
    .map((group) => (group.parent === undefined || ids.has(group.parent) ? group : { ...group, parent: undefined }));
}

/** Copies of `groups` with every id passed through `mapId`, and with names that `target` does not use. */
export function copyGroups(groups: readonly Group[], target: NetworkDocument, mapId: (id: string) => string): Group[] {
  const usedNames = new Set(target.groups?.map(({ name }) => name));
  return groups.map((group) => {
    const name = getUniqueName(group.name, usedNames);
    usedNames.add(name);
    return {
      ...group,
      id: mapId(group.id),
      name,
      nodes: group.nodes.map(mapId),
      parent: group.parent && mapId(group.parent),
    };
  });
}
