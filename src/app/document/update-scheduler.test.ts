import { expect, test, vi } from "vitest";
import { createStore } from "zustand";
import { Engine } from "../../core/inference/engine.ts";
import { meatTest } from "../../core/network/network.fixture.ts";
import { CancelledError } from "../workers/connection.ts";
import { trackActivity, useActivities } from "./activity.ts";
import { NO_RESULTS } from "./results.ts";
import { UpdateScheduler } from "./update-scheduler.ts";

const observeState = (node, state) => ({ ...meatTest, findings: [{ kind: "observed", node, state }] });
const [POSITIVE, NEGATIVE] = ["Positive", "Negative"].map((state) => observeState("Test", state));
const TOO_LARGE = { status: "too-large" };

const flushPromises = () => new Promise((resolve) => setTimeout(resolve));
const cancelActivity = () => useActivities.getState().running.at(-1).cancel();

/** A started scheduler whose first update has completed. Later requests stay pending until `completeLast`. */
async function createScheduler() {
  const document = createStore(() => ({ network: meatTest, opening: 0 }));
  const settings = createStore(() => ({ autoUpdate: false }));
  const results = createStore(() => NO_RESULTS);
  const requests = [];
  const addRequest = (network, sampleCount, signal) =>
    new Promise((resolve, reject) => {
      requests.push({ network, sampleCount, signal, resolve, reject });
      signal?.addEventListener("abort", () => reject(new CancelledError()));
    });
  const completeLast = (outcome) => {
    const { network, resolve } = requests.at(-1);
    resolve(outcome ?? new Engine(network).infer(network.findings));
    return flushPromises();
  };
  const engine = {
    infer: (network) => addRequest(network),
    cancel: vi.fn(() => requests.at(-1).reject(new CancelledError())),
  };
  const reportError = vi.fn();
  const dependencies = { document, settings, results, engine, sample: addRequest, trackActivity, reportError };
  const scheduler = new UpdateScheduler(dependencies);
  scheduler.start();
  await completeLast();
  requests.length = 0;
  const editAndUpdate = (network) => {
    document.setState({ network });
    void scheduler.requestUpdate();
  };
  const startSampling = (sampleCount) => {
    void scheduler.requestSampling(sampleCount);
    return completeLast(TOO_LARGE);
  };
  return { ...dependencies, scheduler, requests, completeLast, editAndUpdate, startSampling };
}

test("current results are not recomputed", async () => {
  const { scheduler, requests, results } = await createScheduler();
  await scheduler.requestUpdate();
  expect(requests).toEqual([]);
  expect(results.getState()).toMatchObject({ asked: meatTest, isStale: false });
});

test("only the newest request is queued, and a superseded result is not published", async () => {
  const { requests, results, completeLast, editAndUpdate } = await createScheduler();
  for (const network of [POSITIVE, observeState("Meat", "Infected"), NEGATIVE]) editAndUpdate(network);
  await completeLast();
  expect(results.getState()).toMatchObject({ asked: meatTest, isStale: true });
  await completeLast();
  expect(requests.map(({ network }) => network)).toEqual([POSITIVE, NEGATIVE]);
  expect(results.getState()).toMatchObject({ asked: NEGATIVE, isStale: false });
});

test("a result is stale if the document was edited during the update", async () => {
  const { document, results, completeLast, editAndUpdate } = await createScheduler();
  editAndUpdate(POSITIVE);
  document.setState({ network: NEGATIVE });
  await completeLast();
  expect(results.getState()).toMatchObject({ asked: POSITIVE, isStale: true });
});

test("opening a document cancels the update, clears the results and discards a late result", async () => {
  const { document, engine, results, completeLast, editAndUpdate } = await createScheduler();
  editAndUpdate(POSITIVE);
  engine.cancel.mockImplementation(() => {});
  document.setState({ network: NEGATIVE, opening: 1 });
  expect(engine.cancel).toHaveBeenCalledOnce();
  await completeLast();
  expect(results.getState()).toEqual({ ...NO_RESULTS, isStale: true });
  await completeLast();
  expect(results.getState()).toMatchObject({ asked: NEGATIVE, isStale: false });
});

test("cancelling drops the queued request and keeps the previous results", async () => {
  const { requests, results, completeLast, editAndUpdate } = await createScheduler();
  for (const network of [POSITIVE, NEGATIVE]) editAndUpdate(network);
  cancelActivity();
  await flushPromises();
  expect(requests).toHaveLength(1);
  expect(results.getState()).toMatchObject({ asked: meatTest, isStale: true });
  editAndUpdate(NEGATIVE);
  await completeLast();
  expect(results.getState().asked).toBe(NEGATIVE);
});

test("a failure is reported, and the queued request still runs", async () => {
  const { requests, results, reportError, completeLast, editAndUpdate } = await createScheduler();
  for (const network of [POSITIVE, NEGATIVE]) editAndUpdate(network);
  const error = new Error("Out of memory");
  requests[0].reject(error);
  await flushPromises();
  await completeLast();
  expect(reportError.mock.calls).toEqual([[error]]);
  expect(results.getState().asked).toBe(NEGATIVE);
});

test("sampling is a fallback from the user's request until another document is opened", async () => {
  const { document, requests, results, completeLast, editAndUpdate, startSampling } = await createScheduler();
  editAndUpdate(POSITIVE);
  await completeLast(TOO_LARGE);
  expect(results.getState().outcome).toBe(TOO_LARGE);
  await startSampling(1000);
  await completeLast();
  expect(results.getState()).toMatchObject({ outcome: { status: "answered" }, tooLarge: TOO_LARGE, samples: 1000 });
  editAndUpdate(NEGATIVE);
  await completeLast(TOO_LARGE);
  expect(requests.at(-1)).toMatchObject({ network: NEGATIVE, sampleCount: 1000 });
  await completeLast();
  document.setState({ opening: 1 });
  await completeLast(TOO_LARGE);
  expect(results.getState()).toMatchObject({ outcome: TOO_LARGE, samples: undefined });
});

test("a decision network is not sampled", async () => {
  const { document, results, startSampling } = await createScheduler();
  document.setState({ network: { ...meatTest, nodes: [{ ...meatTest.nodes[0], kind: "decision" }] } });
  await startSampling(1000);
  expect(results.getState()).toMatchObject({ outcome: TOO_LARGE, tooLarge: undefined });
});

test("a newer request aborts sampling, and cancelling restores the previous sample count", async () => {
  const { requests, results, completeLast, editAndUpdate, startSampling } = await createScheduler();
  await startSampling(1000);
  editAndUpdate(POSITIVE);
  expect(requests[1].signal.aborted).toBe(true);
  await flushPromises();
  await completeLast(TOO_LARGE);
  cancelActivity();
  await flushPromises();
  editAndUpdate(NEGATIVE);
  await completeLast(TOO_LARGE);
  expect(results.getState()).toMatchObject({ asked: NEGATIVE, outcome: TOO_LARGE, samples: undefined });
});

test("Auto-update runs when it is enabled and after each edit that affects inference", async () => {
  const { document, settings, requests, completeLast } = await createScheduler();
  document.setState({ network: POSITIVE });
  expect(requests).toEqual([]);
  settings.setState({ autoUpdate: true });
  await completeLast();
  document.setState({ network: { ...POSITIVE, title: "Renamed" } });
  document.setState({ network: NEGATIVE });
  await completeLast();
  expect(requests.map(({ network }) => network)).toEqual([POSITIVE, NEGATIVE]);
});
