/** What the benchmark reads from a page. Times are in milliseconds. */
export interface Probes {
  /** The longest task on the main thread since this was last set to 0; tasks under 50 ms are not reported. */
  longestTask: number;
  /** When a file was last handed to the page. */
  openedAt: number;
  /** For each answer of the engine's worker: when it arrived, and when the first frame after it had been drawn. */
  answers: { arrived: number; painted?: number }[];
  /** Requests to workers that are not answered yet, and when the page last received a message from one or changed. */
  pending: number;
  lastBusy: number;
  /** Set to a list to have the length of every frame added to it. */
  frames?: number[];
}

declare global {
  var probes: Probes;
}

/** Runs in the page before the editor does. */
export function installProbes(): void {
  const probes: Probes = { longestTask: 0, openedAt: 0, answers: [], pending: 0, lastBusy: 0 };
  globalThis.probes = probes;
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) probes.longestTask = Math.max(probes.longestTask, duration);
  }).observe({ type: "longtask" });
  const recordOpening = (event: Event) => {
    if (event.target instanceof HTMLInputElement && event.target.type === "file") probes.openedAt = performance.now();
  };
  addEventListener("change", recordOpening, true);

  const recordActivity = () => {
    probes.lastBusy = performance.now();
  };
  // Excludes the screen reader announcement, which is delayed deliberately.
  new MutationObserver(
    (changes) =>
      changes.some(
        ({ target }) => !(target instanceof Element ? target : target.parentElement)?.closest("[aria-live]"),
      ) && recordActivity(),
  ).observe(document, { childList: true, subtree: true });

  let lastFrame = 0;
  requestAnimationFrame(function onFrame(now) {
    probes.frames?.push(now - lastFrame);
    lastFrame = now;
    requestAnimationFrame(onFrame);
  });

  globalThis.Worker = class extends Worker {
    #isAsked = false;

    #settle(): void {
      probes.pending -= Number(this.#isAsked);
      this.#isAsked = false;
      recordActivity();
    }

    override postMessage(message: unknown): void {
      probes.pending += Number(!this.#isAsked);
      this.#isAsked = true;
      super.postMessage(message);
    }

    override terminate(): void {
      this.#settle();
      super.terminate();
    }

    constructor(...parameters: ConstructorParameters<typeof Worker>) {
      super(...parameters);
      this.addEventListener("message", ({ data, timeStamp }) => {
        if ("id" in data) this.#settle();
        if (data.value?.value?.status !== "answered") return;
        const answer: Probes["answers"][number] = { arrived: timeStamp };
        probes.answers.push(answer);
        // A task queued from a frame's callback runs once that frame has been laid out and painted.
        requestAnimationFrame(() =>
          setTimeout(() => {
            answer.painted = performance.now();
          }),
        );
      });
    }
  };
}
