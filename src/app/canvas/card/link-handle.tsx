import { useReactFlow } from "@xyflow/react";
import type { Node, Size } from "../../../core/network/network.ts";
import { dragLink } from "../link-drag.ts";

/** A band along a card's whole edge from which links are dragged, with a visible knob. */
export function LinkHandle({ node, size: { width, height } }: { node: Node; size: Size }) {
  const flow = useReactFlow();
  return (
    <svg
      aria-hidden
      className="rim nodrag nopan"
      onPointerDown={(event) => event.button === 0 && dragLink(node.id, flow.screenToFlowPosition)}
    >
      <title>Drag to draw a link</title>
      <rect x={-4} y={-4} width={width + 8} height={height + 8} rx={12} />
      <g className="knob" transform={`translate(${width + 2} ${height / 2})`}>
        <circle r={9} />
        <path d="M-4 0h8M1 -3.5l3.5 3.5l-3.5 3.5" />
      </g>
    </svg>
  );
}
