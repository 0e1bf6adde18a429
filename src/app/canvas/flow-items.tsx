import { type NodeProps, NodeResizeControl } from "@xyflow/react";
import { memo, useRef } from "react";
import { editNote } from "../../core/document/edits/node-edits.ts";
import { tryEdit } from "../document/document.ts";
import { useView } from "../document/view.ts";
import { Card } from "./card/card.tsx";
import { NoteCard } from "./card/note-card.tsx";
import type { FlowCard, FlowNote } from "./use-flow-nodes.ts";

/** React Flow passes the position too, which a card does not need to be drawn again for. */
const hasSameData = (a: { data: unknown }, b: { data: unknown }) => a.data === b.data;

const CardItem = memo(function CardItem({ data: { node } }: NodeProps<FlowCard>) {
  return <Card node={node} />;
}, hasSameData);

const NoteItem = memo(function NoteItem({ data: { note } }: NodeProps<FlowNote>) {
  const isSelected = useView((state) => state.selection.has(note.id));
  const gesture = useRef({});
  // The resizer starts over whenever its handlers change, so they are made once.
  const handlers = useRef({
    onResizeStart: () => {
      gesture.current = {};
    },
    onResize: (_: unknown, { width, height }: { width: number; height: number }) =>
      void tryEdit((network) => editNote(network, note.id, { size: { width, height } }), gesture.current),
  });
  return (
    <>
      <NoteCard note={note} isSelected={isSelected} />
      {isSelected && <NodeResizeControl minWidth={80} minHeight={40} className="note-grip" {...handlers.current} />}
    </>
  );
}, hasSameData);

export const NODE_TYPES = { card: CardItem, note: NoteItem };
