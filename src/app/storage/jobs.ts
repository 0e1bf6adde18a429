import { readNative } from "../../core/formats/native/native-reader.ts";
import { validateNetwork } from "../../core/network/validate.ts";
import { withErrorLocation } from "../../core/text/input-error.ts";

/** Parses only the native format, so that start-up loads no other reader. */
export async function readDocument(text: string, name: string) {
  const parsed = withErrorLocation(
    () => name,
    () => {
      const result = readNative(text);
      validateNetwork(result.network);
      return result;
    },
  );
  if (parsed.network.nodes.every((node) => node.position)) return parsed;
  return { ...parsed, network: (await import("../../core/layout/layout.ts")).placeNodes(parsed.network) };
}
