import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { findNode, getNodeLabel, type Network, type NodeId } from "../../../core/network/network.ts";
import { Button, IconButton } from "../../kit/button.tsx";
import { useQueryStore } from "./query-store.ts";

/** Only this many nodes can be reordered; the rest keep their order. */
const MAX_LISTED_NODES = 40;

/** The order of the buckets, to rearrange by dragging a node or by picking it and moving it along. */
export function EliminationOrder({ network, order }: { network: Network; order: readonly NodeId[] }) {
  const isChosen = useQueryStore((state) => state.order !== undefined);
  const [picked, setPicked] = useState(order[0]);
  const pickedIndex = order.indexOf(picked);
  const moveTo = (to: number) => {
    if (pickedIndex >= 0 && to >= 0 && to < order.length)
      useQueryStore.setState({ order: order.toSpliced(pickedIndex, 1).toSpliced(to, 0, picked) });
  };
  if (order.length < 2) return null;
  return (
    <section aria-label="Order of elimination">
      <div className="flex items-center">
        <h2 className="section-title flex-1">Order of elimination</h2>
        {isChosen && (
          <Button className="text-accent" onClick={() => useQueryStore.setState({ order: undefined })}>
            Use the best found
          </Button>
        )}
        <IconButton icon={ChevronLeft} label="Eliminate earlier" onClick={() => moveTo(pickedIndex - 1)} />
        <IconButton icon={ChevronRight} label="Eliminate later" onClick={() => moveTo(pickedIndex + 1)} />
      </div>
      <div className="flex max-h-24 flex-wrap gap-1 overflow-y-auto p-0.5">
        {order.slice(0, MAX_LISTED_NODES).map((id, index) => {
          const node = findNode(network, id);
          return (
            <button
              key={id}
              type="button"
              draggable
              aria-pressed={id === picked}
              className="max-w-40 cursor-grab truncate rounded-md border border-line-strong px-2 py-0.5 aria-pressed:border-accent aria-pressed:bg-accent-soft"
              onClick={() => setPicked(id)}
              onDragStart={() => setPicked(id)}
              onDragOver={(event) => event.preventDefault()}
              onDrop={() => moveTo(index)}
            >
              {node && getNodeLabel(node)}
            </button>
          );
        })}
        {order.length > MAX_LISTED_NODES && (
          <span className="px-1 py-0.5 text-muted">and {order.length - MAX_LISTED_NODES} more</span>
        )}
      </div>
    </section>
  );
}
