import type { NetworkDocument } from "../../document/document.ts";
import { setGroups } from "../../document/edits/group-edits.ts";
import type { Group } from "../../document/group.ts";
import { nodeNamed } from "../../network/names.ts";
import { InputError, withErrorLocation } from "../../text/input-error.ts";
import { checkLimit } from "../../text/limits.ts";
import { quoteText } from "../../text/quote.ts";
import type { Warnings } from "../common/messages.ts";
import { isJsonObject } from "./json.ts";
import { GROUP, readFields } from "./native-schema.ts";

/** `network` with the nested "groups" of a native file. */
export function readGroups(inputs: readonly unknown[], network: NetworkDocument, warnings: Warnings): NetworkDocument {
  if (inputs.length === 0) return network;
  const nodesByName = new Map(network.nodes.map((node) => [node.name, node]));
  const groupNamesByNode = new Map<string, string>();
  const groups: Group[] = [];

  const resolveMember = (nodeName: string, groupName: string) => {
    const { id, name } = nodesByName.get(nodeName) ?? nodeNamed(network, nodeName);
    const otherName = groupNamesByNode.get(id);
    if (otherName !== undefined) {
      const message = `${name} is already listed in group ${quoteText(otherName)}. List a node once, in its innermost group.`;
      throw new InputError(message, "duplicate-definition", { node: name, groups: [otherName, groupName] });
    }
    groupNamesByNode.set(id, groupName);
    return id;
  };
  const readGroup = (input: unknown, depth: number, parent?: string) => {
    const id = `group${groups.length}`;
    const owner = `group ${isJsonObject(input) && typeof input.name === "string" ? quoteText(input.name) : groups.length + 1}`;
    checkLimit("groups", groups.length + 1, "groups");
    checkLimit("groupDepth", depth, `levels of nested groups at ${owner}`);
    const { name, color, collapsed, nodes: members, groups: subgroups } = readFields(GROUP, input, owner, warnings);
    const resolveMembers = () => members.map((member) => resolveMember(member, name));
    const nodes = withErrorLocation(() => `the nodes of ${owner}`, resolveMembers);
    if (nodes.length + subgroups.length === 0) warnings.add("Empty groups are left out", name);
    groups.push({
      id,
      name,
      nodes,
      ...(color && { color }),
      ...(parent && { parent }),
      ...(collapsed && { isCollapsed: true }),
    });
    for (const subgroup of subgroups) readGroup(subgroup, depth + 1, id);
  };
  for (const input of inputs) readGroup(input, 1);
  return setGroups(network, groups);
}
