/** Posts an interim value of a running job, such as its progress, to the caller. */
export function postProgressMessage(interim: unknown): void {
  postMessage({ interim });
}
