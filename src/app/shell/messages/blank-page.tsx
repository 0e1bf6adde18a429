import { useDocument } from "../../document/document.ts";
import { useAutosave } from "../../storage/autosave.ts";

export function BlankPage() {
  const isLoaded = useAutosave((state) => state.current !== undefined);
  const isBlank = useDocument(({ network }) => network.nodes.length + network.notes.length === 0);
  if (!isLoaded || !isBlank) return null;
  return (
    <div className="pointer-events-none absolute inset-0 grid select-none place-content-center gap-2 p-8 text-center">
      <p className="font-semibold text-xl">
        <span className="pointer-coarse:hidden">Double-click</span>
        <span className="not-pointer-coarse:hidden">Double-tap</span> anywhere to add a node
      </p>
      <p className="text-base text-muted">
        Type its name and states, then drag from its edge to draw a link.
        <br />
        Or drop a network file here.
      </p>
    </div>
  );
}
