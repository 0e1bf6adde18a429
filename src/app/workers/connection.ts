import { type Remote, wrap } from "comlink";
import { type SerializableResult, unwrapResult } from "./serializable-result.ts";

/** The rejection reason of a call whose worker was stopped deliberately. */
export class CancelledError extends Error {}

/** A worker whose calls settle even if it is stopped or dies, which comlink's own do not. */
export class Connection<Api> {
  readonly #worker: Worker;
  readonly #remote: Remote<Api>;
  #reject?: (reason: Error) => void;
  #stopReason?: Error;

  constructor(worker: Worker) {
    this.#worker = worker;
    this.#remote = wrap<Api>(worker);
    worker.addEventListener("error", (event) => this.stop(new Error(event.message || "the worker could not start")));
  }

  get isAlive(): boolean {
    return !this.#stopReason;
  }

  /** One call at a time: `onInterim` receives the worker's interim values until the call settles. */
  call<T, Interim = number>(
    request: (remote: Remote<Api>) => Promise<SerializableResult<T>>,
    onInterim?: (interim: Interim) => void,
  ): Promise<T> {
    if (this.#stopReason) return Promise.reject(this.#stopReason);
    this.#worker.onmessage = ({ data }) => "interim" in data && onInterim?.(data.interim);
    return new Promise((resolve, reject) => {
      this.#reject = reject;
      request(this.#remote).then(unwrapResult).then(resolve, reject);
    });
  }

  stop(reason: Error = new CancelledError()): void {
    this.#stopReason = reason;
    this.#worker.terminate();
    this.#reject?.(reason);
  }
}
