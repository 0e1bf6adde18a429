import { getSystemErrorMap } from "node:util";
import { InputError } from "../core/text/input-error.ts";

/** A failure of the operating system as an InputError that begins with `attempt`. Any other error is left as it is. */
export function wrapSystemError(error: unknown, attempt: string): unknown {
  const { errno = 0, code } = error as NodeJS.ErrnoException;
  const cause = code === "EISDIR" ? "it is a folder" : getSystemErrorMap().get(errno)?.[1];
  return cause ? new InputError(`${attempt}: ${cause}.`, "system-failure", { systemCode: code }) : error;
}
