import { influence, type NodeState } from "../../../core/analysis/evidence-impact/evidence-impact.ts";
import { crossTable } from "../../../core/analysis/frequencies/cross-table.ts";
import type { Finding } from "../../../core/network/finding.ts";
import type { Network, NodeId } from "../../../core/network/network.ts";
import { postProgressMessage } from "../../workers/progress-message.ts";

export { independence as testIndependence } from "../../../core/analysis/independence/separation.ts";

export function computeEvidenceImpact(network: Network, bar: NodeState) {
  return influence(network, network.findings, bar, postProgressMessage);
}

export function computeCrossTable(network: Network, background: readonly Finding[], cause: NodeId, finding: NodeState) {
  return crossTable(network, background, cause, finding, postProgressMessage);
}
