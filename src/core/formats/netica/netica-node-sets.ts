import type { NetworkDocument } from "../../document/document.ts";
import { setGroups } from "../../document/edits/group-edits.ts";
import { type Group, getGroupNodeIds } from "../../document/group.ts";
import { COLORS, type Color, type Node, type NodeId } from "../../network/network.ts";
import { LIMITS } from "../../text/limits.ts";
import { findNearestColor } from "../common/colors.ts";
import { getFieldText, getFieldWords } from "../common/fields.ts";
import { reportRespelling } from "../common/identifiers.ts";
import { Warnings } from "../common/messages.ts";
import { areOverlapping, type Box, getPaddedBounds } from "../common/nested-layout.ts";
import { type Block, createNeticaIdentifiers, getBlocks } from "./netica-syntax.ts";

export interface NodeSet {
  readonly name: string;
  /** Node names when read, node ids when written. */
  readonly members: readonly string[];
  readonly color?: Color;
  /** Whether `color` is not applied to the members. */
  readonly isDisabled: boolean;
}

const BUILT_IN_SETS = "Node Nature Deterministic Finding Constant ConstantValue Utility Decision Documentation Title";

/** Around the centres of the members: half the height of a small node in Netica. */
const FRAME_MARGIN = 20;

/** The last line of a description, which names the node's sets that are not groups. */
const SET_LINE_PREFIX = "Node sets: ";
const SET_LINE = new RegExp(`(?:^|\\n)${SET_LINE_PREFIX}([A-Za-z]\\w{0,29}(?:, [A-Za-z]\\w{0,29})*)$`);

/** Those with a style come last, in the order of the styles. */
export function readNodeSets(net: Block): NodeSet[] {
  const sets = new Map<string, NodeSet>();
  for (const { name, fields } of getBlocks(net, "nodeset"))
    sets.set(name, { name, members: getFieldWords(fields, "nodes"), isDisabled: true });
  for (const { name, fields } of getBlocks(getBlocks(net, "visual")[0], "nodeset")) {
    const set = sets.get(name);
    if (!set) continue;
    const color = findNearestColor(Number(getFieldText(fields, "color")));
    sets.delete(name);
    sets.set(name, { ...set, color, isDisabled: getFieldText(fields, "disabled") === "1" });
  }
  return [...sets.values()];
}

/** Netica colours a node by the sets that it is in. The result is keyed by node name. */
export function getNodeColors(sets: readonly NodeSet[]): Map<string, Color> {
  return new Map(
    sets.flatMap(({ members, color, isDisabled }) =>
      color && !isDisabled ? members.map((name) => [name, color] as const) : [],
    ),
  );
}

interface Placement {
  readonly id: string;
  readonly parent?: Placement;
  readonly depth: number;
  readonly frame?: Box;
}

const getPointBoxes = ({ position }: Node): Box[] => (position ? [{ ...position, width: 0, height: 0 }] : []);

/** Whether `frame` encloses no node but `members`, and overlaps no frame of `siblings`. */
function isFrameExclusive(frame: Box, members: ReadonlySet<Node>, nodes: readonly Node[], siblings: Placement[]) {
  return (
    !siblings.some((sibling) => sibling.frame && areOverlapping(frame, sibling.frame)) &&
    !nodes.some((node) => !members.has(node) && getPointBoxes(node).some((box) => areOverlapping(frame, box)))
  );
}

/**
 * Makes a group of each set that is nested in or disjoint from the larger groups, and whose frame would show its members
 * alone. Any other set is named in its members' descriptions.
 */
export function applyNodeSets(network: NetworkDocument, sets: readonly NodeSet[], warnings: Warnings): NetworkDocument {
  const nodesByName = new Map(network.nodes.map((node) => [node.name, node]));
  const candidates = sets
    // A set that is named for its colour is how a node's own colour is saved.
    .filter(({ name, color, isDisabled }) => name !== color || isDisabled)
    .map((set) => ({ ...set, nodes: new Set(set.members.flatMap((name) => nodesByName.get(name) ?? [])) }))
    .sort((a, b) => b.nodes.size - a.nodes.size);
  const placements: Placement[] = [];
  const innermost = new Map<Node, Placement>();
  const groups: Omit<Group, "nodes">[] = [];
  const setNames = new Map<Node, string[]>();
  for (const [index, { name, color, nodes }] of candidates.entries()) {
    if (nodes.size === 0) {
      warnings.add("Node sets that are empty or hold only notes are left out", name);
      continue;
    }
    const [parent, ...otherParents] = new Set([...nodes].map((node) => innermost.get(node)));
    const boxes = [...nodes].flatMap(getPointBoxes);
    const frame = boxes.length > 0 ? getPaddedBounds(boxes, FRAME_MARGIN) : undefined;
    const depth = (parent?.depth ?? 0) + 1;
    const getSiblings = () => placements.filter((placement) => placement.parent === parent);
    const isNestable = otherParents.length === 0 && depth <= LIMITS.groupDepth && index < LIMITS.groups;
    if (isNestable && (!frame || isFrameExclusive(frame, nodes, network.nodes, getSiblings()))) {
      const placement = { id: `group${groups.length}`, parent, depth, frame };
      placements.push(placement);
      groups.push({ id: placement.id, name, ...(color && { color }), ...(parent && { parent: parent.id }) });
      for (const node of nodes) innermost.set(node, placement);
    } else {
      warnings.add("Node sets that overlap or are scattered are named in their nodes' descriptions, not framed", name);
      for (const node of nodes) if (!setNames.get(node)?.push(name)) setNames.set(node, [name]);
    }
  }
  const memberIds = new Map(groups.map(({ id }): [string, NodeId[]] => [id, []]));
  for (const [node, { id }] of innermost) memberIds.get(id)?.push(node.id);
  const nodes = network.nodes.map((node) => {
    const line = setNames.has(node) && SET_LINE_PREFIX + setNames.get(node)?.join(", ");
    return line ? { ...node, description: [node.description, line].filter(Boolean).join("\n") } : node;
  });
  return setGroups(
    { ...network, nodes },
    groups.map((group) => ({ ...group, nodes: memberIds.get(group.id) ?? [] })),
  );
}

/** A node's description without the line that `createNodeSets` turns back into sets. */
export function getNodeComment({ description }: Node): string | undefined {
  return description?.replace(SET_LINE, "");
}

/** The names of the `sets` that become groups when the file is read. Their members are node ids. */
function getFramedSetNames(nodes: readonly Node[], sets: readonly NodeSet[]): Set<string> {
  const network = { nodes: nodes.map((node) => ({ ...node, name: node.id })), findings: [], notes: [] };
  return new Set(applyNodeSets(network, sets, new Warnings()).groups?.map(({ name }) => name));
}

/** A set for each node colour, each group with its nodes at any depth, and each set that a description names. */
export function createNodeSets(network: NetworkDocument, warnings: Warnings): NodeSet[] {
  const { nodes, groups = [] } = network;
  const colorSets = COLORS.map((color) => {
    const members = nodes.filter((node) => node.color === color).map(({ id }) => id);
    return { name: color, members, color, isDisabled: false };
  });
  const describedSets = new Map<string, NodeId[]>();
  for (const { id, description = "" } of nodes) {
    for (const name of SET_LINE.exec(description)?.[1].split(", ") ?? [])
      if (!describedSets.get(name)?.push(id)) describedSets.set(name, [id]);
  }
  const namedSets = [
    ...groups.map((group) => ({ name: group.name, color: group.color, members: getGroupNodeIds(network, group) })),
    ...[...describedSets].map(([name, members]) => ({ name, members })),
  ];
  const usedColorSets = colorSets.filter(({ members }) => members.length > 0);
  const reservedNames = [...BUILT_IN_SETS.split(" "), ...usedColorSets.map(({ name }) => name)];
  const identifiers = createNeticaIdentifiers([...reservedNames, ...namedSets.map(({ name }) => name)]);
  const respelledSets = namedSets.map((set, index) => {
    const name = identifiers[reservedNames.length + index];
    reportRespelling("Netica", set.name, name, warnings);
    return { ...set, name, isDisabled: true };
  });
  const framedNames = getFramedSetNames(nodes, respelledSets);
  for (const [index, { name }] of groups.entries()) {
    if (!framedNames.has(respelledSets[index].name))
      warnings.add(
        "Groups that overlap other nodes or groups are saved as node sets, and reopen without a frame",
        name,
      );
  }
  return [...usedColorSets, ...respelledSets];
}
