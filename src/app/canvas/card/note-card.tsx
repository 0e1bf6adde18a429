import { useEffect, useRef } from "react";
import type { Note } from "../../../core/document/document.ts";
import { editNote, removeItems } from "../../../core/document/edits/node-edits.ts";
import { camera } from "../../document/camera.ts";
import { tryEdit } from "../../document/document.ts";
import { type Editing, useView } from "../../document/view.ts";
import { stopEditing } from "../../features/editing/create.ts";

function NoteEditor({ note, editing }: { note: Note; editing: Editing }) {
  const ref = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    ref.current?.focus({ preventScroll: true });
    ref.current?.setSelectionRange(-1, -1);
  }, []);
  return (
    <textarea
      ref={ref}
      aria-label="Note text"
      placeholder="Write a note"
      className="nodrag nopan block size-full resize-none overflow-hidden p-2.5 outline-none"
      defaultValue={note.text}
      onChange={({ currentTarget: { value, scrollHeight } }) => {
        const size = { ...note.size, height: Math.max(note.size.height, scrollHeight) };
        tryEdit((network) => editNote(network, note.id, { text: value, size }), editing);
        if (size.height > note.size.height) camera.reveal({ ...note.position, ...size });
      }}
      onKeyDown={(event) => {
        if (event.key !== "Escape") return;
        event.preventDefault();
        event.currentTarget.blur();
      }}
      onBlur={() => {
        if (!document.hasFocus()) return;
        if (note.text.trim() === "") tryEdit((network) => removeItems(network, new Set([note.id])), editing);
        stopEditing(editing);
      }}
    />
  );
}

export function NoteCard({ note, isSelected }: { note: Note; isSelected: boolean }) {
  const editing = useView((view) => (view.editing?.id === note.id ? view.editing : undefined));
  return (
    <div
      className={`size-full overflow-hidden rounded-md bg-note ${isSelected ? "ring-2 ring-accent" : "ring ring-ink/10"}`}
    >
      {editing ? (
        <NoteEditor note={note} editing={editing} />
      ) : (
        <p className="wrap-break-word h-full whitespace-pre-wrap p-2.5 mask-b-from-[calc(100%-10px)]">{note.text}</p>
      )}
    </div>
  );
}
