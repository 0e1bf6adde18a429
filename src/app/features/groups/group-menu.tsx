import { FolderInput, Group as GroupIcon } from "lucide-react";
import { addToGroup } from "../../../core/document/edits/group-edits.ts";
import { getEnclosingGroups, includeGroupMembers } from "../../../core/document/group.ts";
import { CommandItems } from "../../commands/command-items.tsx";
import { type CommandId, isAvailable } from "../../commands/command-table.ts";
import { getCurrentNetwork, tryEdit } from "../../document/document.ts";
import { useView } from "../../document/view.ts";
import { MenuItem, MenuSeparator, Submenu } from "../../kit/menu.tsx";
import { getSelectedGroups, hasSelectedNodesOrGroups } from "./group-commands.ts";

function AvailableItems({ commands }: { commands: readonly CommandId[] }) {
  return <CommandItems commands={commands.filter(isAvailable)} />;
}

function AddToGroupMenu() {
  const network = getCurrentNetwork();
  const { selection } = useView.getState();
  const movedIds = includeGroupMembers(network, selection);
  const parents = new Set([...selection].map((id) => getEnclosingGroups(network, id).at(-1)));
  const targets = network.groups?.filter(
    (group) => !movedIds.has(group.id) && (parents.size > 1 || !parents.has(group)),
  );
  if (!targets?.length) return null;
  return (
    <Submenu label="Add to group" icon={FolderInput}>
      {targets.map(({ id, name }) => (
        <MenuItem
          key={id}
          aside={getEnclosingGroups(network, id).at(-1)?.name}
          onSelect={() => tryEdit((current) => addToGroup(current, selection, id))}
        >
          {name}
        </MenuItem>
      ))}
    </Submenu>
  );
}

function MembershipItems() {
  return (
    <>
      <AvailableItems commands={["group"]} />
      <AddToGroupMenu />
      <AvailableItems commands={["remove-from-group", "ungroup"]} />
    </>
  );
}

/** For the context menu of a selection or a group. */
export function GroupMenuItems() {
  if (!hasSelectedNodesOrGroups()) return null;
  return (
    <>
      {getSelectedGroups().length > 0 && (
        <AvailableItems commands={["collapse-group", "expand-group", "rename-group"]} />
      )}
      <MembershipItems />
      <MenuSeparator />
    </>
  );
}

/** For the menu of one node. It is omitted while the network has no groups. */
export function GroupSubmenu() {
  if (!getCurrentNetwork().groups) return null;
  return (
    <Submenu label="Group" icon={GroupIcon}>
      <MembershipItems />
      <AvailableItems commands={["collapse-group"]} />
    </Submenu>
  );
}
