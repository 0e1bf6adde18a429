import type { NetworkDocument } from "../../document/document.ts";
import { setGroups } from "../../document/edits/group-edits.ts";
import { findGroup, type Group } from "../../document/group.ts";
import { LIMITS } from "../../text/limits.ts";
import type { Warnings } from "../common/messages.ts";
import type { Element } from "../xml/element.ts";
import { readAppearance } from "./xdsl-extensions.ts";

/** `network` with a group for each submodel of `smile`. */
export function readSubmodels(smile: Element, network: NetworkDocument, warnings: Warnings): NetworkDocument {
  const ungroupedIds = new Map(network.nodes.map(({ name, id }) => [name, id]));
  const groups: Group[] = [];
  const readSubmodel = (submodel: Element, depth: number, parent?: { id: string; nodes: string[] }) => {
    const { title: name = submodel.getAttribute("id"), description, color } = readAppearance(submodel);
    if (description) warnings.add("The comments of submodels are left out", name);
    let group = parent;
    if (depth <= LIMITS.groupDepth && groups.length < LIMITS.groups) {
      group = { id: `group${groups.length}`, nodes: [] };
      groups.push({ ...group, name, ...(color && { color }), ...(parent && { parent: parent.id }) });
    } else warnings.add("Submodels beyond the limits on groups are merged into their parents", name);
    for (const element of submodel.getChildren("node")) {
      const nodeName = element.getAttribute("id");
      const id = ungroupedIds.get(nodeName);
      if (id !== undefined) group?.nodes.push(id);
      ungroupedIds.delete(nodeName);
    }
    for (const child of submodel.getChildren("submodel")) readSubmodel(child, depth + 1, group);
  };
  const genie = smile.findChild("extensions")?.findChild("genie");
  for (const submodel of genie?.getChildren("submodel") ?? []) readSubmodel(submodel, 1);
  const grouped = setGroups(network, groups);
  for (const { id, name } of groups)
    if (!findGroup(grouped, id)) warnings.add("Submodels without nodes are left out", name);
  return grouped;
}
