import { InputError } from "../../core/text/input-error.ts";

/** A result or an error as plain data, because structured cloning drops the class and the fields of an error. */
export type SerializableResult<T> =
  { readonly value: T } | { readonly message: string } | Pick<InputError, "message" | "code" | "parameters">;

export async function captureResult<T>(compute: () => T | Promise<T>): Promise<SerializableResult<T>> {
  try {
    return { value: await compute() };
  } catch (error) {
    if (error instanceof InputError) return { message: error.message, code: error.code, parameters: error.parameters };
    return { message: error instanceof Error ? error.message : String(error) };
  }
}

export function unwrapResult<T>(result: SerializableResult<T>): T {
  if ("value" in result) return result.value;
  throw "code" in result ? new InputError(result.message, result.code, result.parameters) : new Error(result.message);
}
