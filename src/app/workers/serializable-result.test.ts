import { expect, test } from "vitest";
import { InputError } from "../../core/text/input-error.ts";
import { captureResult, unwrapResult } from "./serializable-result.ts";

const transferResult = async (compute) => unwrapResult(structuredClone(await captureResult(compute)));
const transferError = (error) => transferResult(() => Promise.reject(error)).catch((received) => received);

test("a value is returned, even if it is undefined", async () => {
  expect(await transferResult(() => [1])).toEqual([1]);
  expect(await transferResult(() => undefined)).toBeUndefined();
});

test("an InputError keeps its class, message, code and parameters", async () => {
  const received = await transferError(new InputError("No node X.", "unknown-node", { node: "X" }));
  expect(received).toBeInstanceOf(InputError);
  expect(received).toMatchObject({ message: "No node X.", code: "unknown-node", parameters: { node: "X" } });
});

test("any other error keeps its message and is not an InputError", async () => {
  const received = await transferError(new RangeError("Invalid array length"));
  expect(received).not.toBeInstanceOf(InputError);
  expect(received.message).toBe("Invalid array length");
});
