import type { NetworkDocument } from "../document/document.ts";
import type { Parsed, ParseOptions, Written } from "../formats/format.ts";
import * as parse from "../formats/parse.ts";
import { getWriter } from "../formats/write.ts";
import * as layout from "../layout/layout.ts";
import { separateIdsFromNames } from "./node-ids.ts";
import { type Network, toValidDocument } from "./public-network.ts";

/**
 * Reads a network in any supported format.
 * @param source The file's text or bytes, which may be gzipped.
 * @param filename Suggests the format, and is named in errors.
 * @param options `classFiles` has, by file name, the files of the classes that a Hugin file instantiates.
 * @returns The validated network, and warnings about anything that was left out or approximated.
 */
export function parseNetwork(source: string | Uint8Array, filename?: string, options?: ParseOptions): Parsed {
  const { network, warnings } = parse.parseNetwork(source, filename, options);
  return { network: separateIdsFromNames(network), warnings };
}

/**
 * Serializes a network.
 * @param network The network.
 * @param filename Its extension selects the format. No file is written.
 * @returns The text, and warnings about anything that the format cannot hold.
 */
export function writeNetwork(network: Network, filename: string): Written {
  return getWriter(filename)(toValidDocument(network));
}

/**
 * Gives a position to each node that has none.
 * @param network The network, which is not modified.
 * @returns The network with a position on every node.
 */
export function placeNodes(network: Network): NetworkDocument {
  return layout.placeNodes(toValidDocument(network));
}

/**
 * Moves overlapping cards apart, and gives a position to each node that has none.
 * @param network The network, which is not modified.
 * @returns The network with a position on every node.
 */
export function spreadNodes(network: Network): NetworkDocument {
  return layout.spreadNodes(toValidDocument(network));
}
