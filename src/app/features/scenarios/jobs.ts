import { compareScenarios } from "../../../core/analysis/scenarios.ts";
import type { NetworkDocument } from "../../../core/document/document.ts";
import type { NodeId } from "../../../core/network/network.ts";
import { postProgressMessage } from "../../workers/progress-message.ts";

export function computeOutcomes(network: NetworkDocument, nodes: readonly NodeId[], samples?: number) {
  return compareScenarios(network, nodes, samples, postProgressMessage);
}
