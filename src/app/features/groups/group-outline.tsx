import type { NetworkDocument } from "../../../core/document/document.ts";
import { getGroupNodeIds, getSubgroups } from "../../../core/document/group.ts";
import { formatCountWithNoun } from "../../../core/text/list-format.ts";
import { getScene } from "../../canvas/scene.ts";
import { camera } from "../../document/camera.ts";
import { unhideItems } from "../../document/navigation.ts";
import { selectItems } from "../../document/view.ts";

function goToGroup(id: string): void {
  unhideItems([id]);
  selectItems([id]);
  const { boxes, frames } = getScene();
  const box = boxes.get(id) ?? frames.find(({ group }) => group.id === id)?.box;
  if (box) camera.reveal(box);
}

/** The groups inside `parentId`, or all groups without it, as nested lists. */
export function GroupOutline({ network, parentId }: { network: NetworkDocument; parentId?: string }) {
  const groups = getSubgroups(network, parentId);
  if (groups.length === 0) return null;
  return (
    <ul aria-label={parentId ? undefined : "Groups"} className={parentId ? "pl-5" : "border-b pb-3"}>
      {groups.map((group) => (
        <li key={group.id}>
          <button
            type="button"
            className="group flex items-center gap-2 py-0.5 text-left"
            onClick={() => goToGroup(group.id)}
          >
            <span
              className="size-3 shrink-0 rounded-[3px] border border-line-strong"
              style={{ background: group.color && `var(--color-${group.color})` }}
            />
            <span className="wrap-anywhere font-semibold group-hover:underline">{group.name}</span>
            <span className="shrink-0 text-muted text-xs">
              {formatCountWithNoun(getGroupNodeIds(network, group).length, "node", "nodes")}
              {group.isCollapsed && ", collapsed"}
            </span>
          </button>
          <GroupOutline network={network} parentId={group.id} />
        </li>
      ))}
    </ul>
  );
}
