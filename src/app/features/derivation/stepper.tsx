import { ChevronLeft, ChevronRight, Copy, List, Pause, Play } from "lucide-react";
import { memo, useEffect, useRef, useState } from "react";
import { type NOTATIONS, writeSteps } from "../../../core/export/derivation-text.ts";
import type { Step } from "../../../core/query/derivation/derivation.ts";
import { isModalOpen } from "../../commands/shortcuts.ts";
import { copyText } from "../../document/clipboard-access.ts";
import { useMode } from "../../document/mode.ts";
import { showNotice } from "../../document/notices.ts";
import { useToolSetting } from "../../document/tool-settings.ts";
import { useHighlights } from "../../document/use-highlights.ts";
import { Button, IconButton } from "../../kit/button.tsx";
import { Menu, MenuItem } from "../../kit/menu.tsx";
import { Blocks } from "./blocks.tsx";

/** Time per step during playback. */
const STEP_INTERVAL_MS = 2200;
/** A step that starts fewer pixels than this from the bottom of the window is scrolled into view. */
const MIN_VISIBLE_HEIGHT = 160;

function CopyMenu({ steps }: { steps: readonly Step[] }) {
  const copySteps = async (notation: keyof typeof NOTATIONS, name: string) => {
    if (await copyText(writeSteps(steps, notation), "working"))
      showNotice({ tone: "info", text: `The working is copied as ${name}.` });
  };
  return (
    <Menu trigger={<Button icon={Copy} aria-label="Copy the working" title="Copy the working" />}>
      <MenuItem onSelect={() => copySteps("latex", "LaTeX")}>Copy as LaTeX</MenuItem>
      <MenuItem onSelect={() => copySteps("markdown", "Markdown")}>Copy as Markdown</MenuItem>
    </Menu>
  );
}

const StepView = memo(function StepView({ step, number }: { step: Step; number: number }) {
  return (
    <>
      <h2 className="wrap-break-word mb-2 font-semibold">
        {number}. {step.title}
      </h2>
      <Blocks blocks={step.blocks} />
    </>
  );
});

/**
 * Page Up and Page Down, which a presentation remote sends, always step; the arrows do unless the canvas or a field has them.
 * In a presentation, a key that `move` has no step left for goes on to the next slide.
 */
function useStepKeys(move: (offset: number) => boolean): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const isWithin = (selector: string) => document.activeElement?.closest(selector);
      const arrows = isWithin("[data-id], input, [role=tab], [role=radio], [role=separator]")
        ? {}
        : { ArrowLeft: -1, ArrowRight: 1 };
      const steps: Partial<Record<string, number>> = { PageUp: -1, PageDown: 1, ...arrows };
      const offset = steps[event.key];
      if (
        !offset ||
        isModalOpen() ||
        event.altKey ||
        event.metaKey ||
        isWithin("textarea, select, [role=dialog], [role=menu]")
      )
        return;
      if (move(offset) || !useMode.getState().isPresenting) event.preventDefault();
    };
    // Registered on the document so that it runs before the shortcuts, in which the arrow keys move nodes.
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [move]);
}

/** Steps through a derivation and highlights each step's nodes. Change its `key` to restart. */
export function Stepper({ steps }: { steps: readonly Step[] }) {
  const [requestedIndex, setRequestedIndex] = useState(0);
  const [isPlaying, setIsPlaying] = useState(false);
  const [showsAll, setShowsAll] = useToolSetting("working/showsAllSteps", false);
  const current = useRef<HTMLLIElement>(null);
  const last = steps.length - 1;
  const index = Math.min(requestedIndex, last);
  const goToStep = (step: number) => {
    setIsPlaying(false);
    setRequestedIndex(Math.max(0, Math.min(last, step)));
    return step >= 0 && step <= last;
  };
  useHighlights(steps[index]?.marks);
  useStepKeys((offset) => goToStep(index + offset));
  useEffect(() => {
    if (!isPlaying) return;
    if (index >= last) return setIsPlaying(false);
    const timer = setTimeout(() => setRequestedIndex(index + 1), STEP_INTERVAL_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, index, last]);
  useEffect(() => {
    const step = current.current;
    if (!step?.parentElement || index === 0) return;
    const list = step.parentElement;
    // Keeps the buttons under the pointer when a step is shorter or already visible.
    list.style.minHeight = `${list.offsetHeight}px`;
    const isHovered = list.previousElementSibling?.matches(":hover");
    if (showsAll || !isHovered || step.getBoundingClientRect().top > innerHeight - MIN_VISIBLE_HEIGHT)
      step.scrollIntoView({ block: "nearest" });
  }, [showsAll, index]);
  if (steps.length === 0) return null;

  const togglePlayback = () => {
    if (index === last) setRequestedIndex(0);
    setIsPlaying(!isPlaying);
  };
  return (
    <section aria-label="Steps">
      <div className="sticky top-0 z-1 -mx-1.5 flex items-center gap-0.5 border-y bg-surface py-1">
        <IconButton
          icon={ChevronLeft}
          label="Back"
          keys="←"
          aria-disabled={index === 0}
          className="aria-disabled:opacity-40"
          onClick={() => goToStep(index - 1)}
        />
        <IconButton icon={isPlaying ? Pause : Play} label={isPlaying ? "Pause" : "Play"} onClick={togglePlayback} />
        <Button
          look="soft"
          aria-disabled={index === last}
          className="pr-1.5 aria-disabled:opacity-40"
          onClick={() => goToStep(index + 1)}
        >
          Next <ChevronRight size={16} aria-hidden />
        </Button>
        <span role="status" className="flex-1 whitespace-nowrap px-2 text-muted tabular-nums">
          Step {index + 1} of {steps.length}
        </span>
        <IconButton icon={List} label="Show all steps" aria-pressed={showsAll} onClick={() => setShowsAll(!showsAll)} />
        <CopyMenu steps={steps} />
      </div>
      <ol key={String(showsAll)} className="mt-3 space-y-4">
        {(showsAll ? [...steps.keys()] : [index]).map((stepIndex) => (
          <li
            key={stepIndex}
            ref={stepIndex === index ? current : undefined}
            aria-current={stepIndex === index ? "step" : undefined}
            className={`scroll-mt-14 ${showsAll ? "-ml-2.5 border-transparent border-l-2 pl-2 aria-[current]:border-accent" : ""}`}
          >
            <StepView step={steps[stepIndex]} number={stepIndex + 1} />
          </li>
        ))}
      </ol>
    </section>
  );
}
