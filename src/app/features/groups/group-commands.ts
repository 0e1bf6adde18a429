import { editGroups, groupItems, removeFromGroup, ungroupItems } from "../../../core/document/edits/group-edits.ts";
import { findGroup, type Group, getEnclosingGroups } from "../../../core/document/group.ts";
import { resolveGrowth } from "../../../core/layout/displacement.ts";
import { createId } from "../../../core/network/network.ts";
import type { Commands } from "../../commands/command.ts";
import { getCurrentNetwork, tryEdit } from "../../document/document.ts";
import { getSelectedNodes, useView } from "../../document/view.ts";
import { startEditing } from "../editing/create.ts";

const getSelection = () => useView.getState().selection;
const getAllGroups = () => getCurrentNetwork().groups ?? [];
const isOpen = (group: Group) => !group.isCollapsed;

export function getSelectedGroups(): Group[] {
  return [...getSelection()].flatMap((id) => findGroup(getCurrentNetwork(), id) ?? []);
}

export function hasSelectedNodesOrGroups(): boolean {
  return getSelectedNodes().length + getSelectedGroups().length > 0;
}

export function setGroupsCollapsed(groups: readonly Group[], isCollapsed: boolean): void {
  const ids = new Set(groups.map(({ id }) => id));
  tryEdit((network) => editGroups(network, ids, { isCollapsed: isCollapsed || undefined }));
}

function groupSelection(): void {
  // Creating and naming the group share one gesture key, so they are one undo step.
  const editing = { id: createId() };
  if (tryEdit((network) => groupItems(network, getSelection(), editing.id), editing)) startEditing(editing);
}

/** The selected groups or, if there are none, the groups of which the selected nodes are direct members. */
function getTargetGroups(): Group[] {
  const groups = getSelectedGroups();
  if (groups.length > 0) return groups;
  return [...getSelection()].flatMap((id) => getEnclosingGroups(getCurrentNetwork(), id).slice(-1));
}

function ungroupSelection(): void {
  const ids = new Set(getTargetGroups().map(({ id }) => id));
  // Collapsed groups are expanded first, so that their members displace the cards that now occupy their positions.
  tryEdit((network) => ungroupItems(resolveGrowth(network, editGroups(network, ids, { isCollapsed: undefined })), ids));
}

export const groupCommands = {
  group: { label: "Group selection", keys: ["Mod+G"], isEnabled: hasSelectedNodesOrGroups, run: groupSelection },
  ungroup: {
    label: "Ungroup",
    keys: ["Mod+Shift+G"],
    isEnabled: () => getTargetGroups().length > 0,
    run: ungroupSelection,
  },
  "rename-group": {
    label: "Rename group",
    isEnabled: () => getSelection().size === 1 && getSelectedGroups().length === 1,
    run: () => startEditing({ id: getSelectedGroups()[0].id }),
  },
  "collapse-group": {
    label: "Collapse group",
    keys: ["G"],
    isEnabled: () => getTargetGroups().some(isOpen),
    run: () => setGroupsCollapsed(getTargetGroups(), true),
  },
  "expand-group": {
    label: "Expand group",
    keys: ["G"],
    isEnabled: () => getSelectedGroups().some((group) => group.isCollapsed),
    run: () => setGroupsCollapsed(getSelectedGroups(), false),
  },
  "remove-from-group": {
    label: "Remove from group",
    isEnabled: () => [...getSelection()].some((id) => getEnclosingGroups(getCurrentNetwork(), id).length > 0),
    run: () => tryEdit((network) => removeFromGroup(network, getSelection())),
  },
  "collapse-all-groups": {
    label: "Collapse all groups",
    isEnabled: () => getAllGroups().some(isOpen),
    run: () => setGroupsCollapsed(getAllGroups(), true),
  },
  "expand-all-groups": {
    label: "Expand all groups",
    isEnabled: () => !getAllGroups().every(isOpen),
    run: () => setGroupsCollapsed(getAllGroups(), false),
  },
} satisfies Commands;
