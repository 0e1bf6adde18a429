import type { NetworkDocument } from "../../../core/document/document.ts";
import { writeNative } from "../../../core/formats/native/native-writer.ts";
import { createId } from "../../../core/network/network.ts";
import { InputError } from "../../../core/text/input-error.ts";
import { applyEdit, getCurrentNetwork, notifyWithUndo } from "../../document/document.ts";
import { updateBeliefs } from "../../document/update.ts";
import { getNetworkTitle } from "../../storage/autosave.ts";
import { saveStored } from "../../storage/network-store.ts";

/** Stores `network` as a separate entry under Your networks, and returns its title. */
async function storePreviousVersion(network: NetworkDocument): Promise<string> {
  const title = `${getNetworkTitle(network)} (before learning)`;
  const summary = {
    id: createId(),
    revision: 1,
    writer: createId(),
    title,
    nodeCount: network.nodes.length,
    savedAt: Date.now(),
  };
  if (await saveStored(summary, writeNative({ ...network, title })).catch(() => false)) return title;
  throw new InputError(
    "This browser could not store the present version, so nothing was changed. Save it to a file, and apply without keeping it here.",
    "storage-failure",
    { title },
  );
}

/** Applies learned tables as one undo step. */
export async function applyLearnedTables(
  withTables: (network: NetworkDocument) => NetworkDocument,
  keepsVersion: boolean,
): Promise<void> {
  const before = getCurrentNetwork();
  const storedTitle = keepsVersion ? await storePreviousVersion(before) : undefined;
  if (getCurrentNetwork() !== before)
    throw new InputError("The network changed meanwhile, so the tables were not applied.", "refused");
  applyEdit(withTables);
  notifyWithUndo(`The learned tables are in place.${storedTitle ? ` "${storedTitle}" is under Your networks.` : ""}`);
  void updateBeliefs();
}
