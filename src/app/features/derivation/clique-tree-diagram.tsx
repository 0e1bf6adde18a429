import { useEffect, useMemo, useRef } from "react";
import {
  type Box,
  estimateTextWidth,
  expandBox,
  getArrowheadPoints,
  getBoundingBox,
  getCentre,
} from "../../../core/layout/geometry.ts";
import type { Point } from "../../../core/network/network.ts";
import type { TreeBlock } from "../../../core/query/derivation/derivation.ts";
import { ScrollArea } from "../../kit/scroll-area.tsx";
import { Exportable } from "../common/exportable.tsx";

const LINE_HEIGHT = 15;
const SPACING = { x: 14, y: 50 };
const MAX_LISTED_MEMBERS = 6;
/** The text is smaller than that of a card, which `estimateTextWidth` measures. */
const TEXT_SCALE = 0.92;
/** Below this scale the tree scrolls instead of shrinking. */
const MIN_SCALE = 0.85;

const formatPoints = (corners: readonly Point[]) => corners.map(({ x, y }) => `${x},${y}`).join(" ");
const truncateText = (text: string, maxLength: number) =>
  text.length > maxLength ? `${text.slice(0, maxLength - 1)}…` : text;

/** The members on one line if that is short, else one to a line. */
function getMemberLines(members: readonly string[]): string[] {
  if (members.join(", ").length <= 18) return [members.join(", ")];
  const listed = members
    .slice(0, members.length > MAX_LISTED_MEMBERS ? MAX_LISTED_MEMBERS - 1 : undefined)
    .map((name) => truncateText(name, 20));
  return listed.length < members.length ? [...listed, `and ${members.length - listed.length} more`] : listed;
}

/** Each subtree occupies its own horizontal interval, with its root centred above it. */
function layOutCliques({ clusters }: TreeBlock): Box[] {
  const children = clusters.map((_, index) =>
    [...clusters.keys()].filter((other) => clusters[other].parent?.index === index),
  );
  const sizes = clusters.map(({ name, members, parent }) => {
    const lines = [name, ...getMemberLines(members)];
    const width =
      TEXT_SCALE * Math.max(...[...lines, truncateText(parent?.shared.join(", ") ?? "", 18)].map(estimateTextWidth)) +
      14;
    return { width, height: lines.length * LINE_HEIGHT + 12 };
  });
  const boxes: Box[] = [];
  const layOutSubtree = (index: number, left: number, y: number): number => {
    let right = left;
    for (const child of children[index]) right = layOutSubtree(child, right, y + sizes[index].height + SPACING.y);
    right = Math.max(right, left + sizes[index].width + SPACING.x);
    boxes[index] = { x: (left + right - SPACING.x - sizes[index].width) / 2, y, ...sizes[index] };
    return right;
  };
  let left = 0;
  for (const [index, { parent }] of clusters.entries()) if (!parent) left = layOutSubtree(index, left, 0);
  return boxes;
}

/** The clique tree, with each edge labelled by its separator. */
export function CliqueTreeDiagram({ tree }: { tree: TreeBlock }) {
  const { clusters, message, focus = message ? [message.from, message.to] : [] } = tree;
  const boxes = useMemo(() => layOutCliques(tree), [tree]);
  const bounds = expandBox(getBoundingBox(boxes), 4);
  const frame = useRef<HTMLDivElement>(null);
  const focusCentre = getCentre(
    getBoundingBox((focus.length > 0 ? focus : [0]).flatMap((index) => boxes[index] ?? [])),
  );
  useEffect(() => {
    const element = frame.current;
    const scale = (element?.firstElementChild?.clientWidth ?? 0) / bounds.width;
    element?.scrollTo(
      scale * focusCentre.x - element.clientWidth / 2,
      scale * focusCentre.y - element.clientHeight / 2,
    );
  }, [focusCentre.x, focusCentre.y, bounds.width]);

  const getRows = () => [
    ["Supernode", "Members", "Parent", "Shared with parent"],
    ...clusters.map(({ name, members, parent }) => [
      name,
      members.join(", "),
      parent && clusters[parent.index].name,
      parent?.shared.join(", "),
    ]),
  ];
  return (
    <Exportable name="Tree of supernodes" getRows={getRows} isChart>
      <ScrollArea ref={frame} className="max-h-80 rounded-lg bg-canvas p-2">
        <svg
          role="img"
          className="mx-auto h-auto max-w-full text-xs"
          style={{ minWidth: MIN_SCALE * bounds.width }}
          width={bounds.width}
          height={bounds.height}
          viewBox={`${bounds.x} ${bounds.y} ${bounds.width} ${bounds.height}`}
          textAnchor="middle"
        >
          <title>{`Tree of supernodes: ${clusters.map(({ members }) => members.join(", ")).join("; ")}`}</title>
          {clusters.map(({ name, parent }, index) => {
            if (!parent) return null;
            const isSent = message && [message.from, message.to].every((end) => end === index || end === parent.index);
            const [above, below] = [boxes[parent.index], boxes[index]];
            const bend = above.y + above.height + 16;
            const line = [
              { x: getCentre(above).x, y: above.y + above.height },
              { x: getCentre(above).x, y: bend },
              { x: getCentre(below).x, y: bend },
              { x: getCentre(below).x, y: below.y },
            ];
            const [from, to] = message?.to === index ? line.slice(2) : [line[1], line[0]];
            return (
              <g key={name}>
                <polyline
                  points={formatPoints(line)}
                  fill="none"
                  className={isSent ? "stroke-2 stroke-accent" : "stroke-link"}
                />
                {isSent && <polygon className="fill-accent" points={formatPoints(getArrowheadPoints(from, to))} />}
                <text
                  x={getCentre(boxes[index]).x}
                  y={boxes[index].y - 14}
                  className="fill-muted stroke-4 stroke-canvas"
                  paintOrder="stroke"
                >
                  {truncateText(parent.shared.join(", "), 18)}
                </text>
              </g>
            );
          })}
          {clusters.map(({ name, members }, index) => (
            <g key={name}>
              <rect
                {...boxes[index]}
                rx={12}
                className={
                  focus.includes(index) ? "fill-accent-soft stroke-2 stroke-accent" : "fill-surface stroke-line-strong"
                }
              />
              {[...[name, ...getMemberLines(members)].entries()].map(([line, text]) => (
                <text
                  key={line}
                  x={getCentre(boxes[index]).x}
                  y={boxes[index].y + 17 + line * LINE_HEIGHT}
                  className={line === 0 ? "fill-muted" : "fill-ink font-medium"}
                >
                  {text}
                </text>
              ))}
            </g>
          ))}
        </svg>
      </ScrollArea>
    </Exportable>
  );
}
