import { closeDialog } from "../document/view.ts";
import { Modal } from "../kit/modal.tsx";
import { ScrollArea } from "../kit/scroll-area.tsx";
import type { Command } from "./command.ts";
import { SECTIONS } from "./command-table.ts";
import { formatKeyCombination } from "./keys.ts";

type Row = readonly [what: string, how: readonly string[]];

const MOUSE: readonly Row[] = [
  ["Add a node", ["Double-click"]],
  ["Draw a link", ["Drag from an edge"]],
  ["Bend a selected link", ["Drag"]],
  ["Remove a bend", ["Double-click"]],
  ["Observe a state", ["Click"]],
  ["Rule a state out", ["Alt+click"]],
  ["Select several", ["Shift+drag"]],
  ["Move without snapping", ["Alt+drag"]],
  ["Pan and zoom", ["Drag", "Wheel"]],
];

function Section({ title, rows }: { title: string; rows: readonly Row[] }) {
  if (rows.length === 0) return null;
  return (
    <section className="mb-4 break-inside-avoid">
      <h3 className="section-title mb-1">{title}</h3>
      {rows.map(([what, how]) => (
        <p key={what} className="flex items-center gap-1 py-0.5">
          <span className="flex-1">{what.replace("…", "")}</span>
          {how.map((keys) => (
            <kbd key={keys} className="whitespace-nowrap rounded-md bg-sunken px-1.5 py-0.5 font-sans text-xs">
              {formatKeyCombination(keys)}
            </kbd>
          ))}
        </p>
      ))}
    </section>
  );
}

export function ShortcutSheet() {
  return (
    <Modal title="Keyboard shortcuts" onClose={closeDialog} width="max-w-5xl">
      <ScrollArea className="max-h-[68vh] outline-none">
        <div className="columns-2xs gap-8">
          <Section title="Mouse" rows={MOUSE} />
          {Object.entries(SECTIONS).map(([title, commands]) => (
            <Section
              key={title}
              title={title}
              rows={Object.values<Command>(commands).flatMap(({ label, keys }): Row[] => (keys ? [[label, keys]] : []))}
            />
          ))}
        </div>
      </ScrollArea>
    </Modal>
  );
}
