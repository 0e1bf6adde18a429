import { describeOption } from "../../../core/export/decision-text.ts";
import { getHexagonPoints } from "../../../core/layout/geometry.ts";
import { getUtilityWeights } from "../../../core/network/definitions/handlers.ts";
import type { Node, Size } from "../../../core/network/network.ts";
import type { NodeResult } from "../../document/results.ts";

export function Hexagon({ size }: { size: Size }) {
  return (
    <svg aria-hidden className="hexagon">
      <polygon points={getHexagonPoints(size)} />
    </svg>
  );
}

/** A utility node's expected value under the best policy. */
export function UtilityValue({ node, bars }: { node: Node; bars?: NodeResult }) {
  if (node.display === "collapsed") return null;
  const isWeightedSum = getUtilityWeights(node) !== undefined;
  const text = describeOption(bars?.utility, node.unit);
  return (
    <p className="utility-value">
      <span className="text-muted text-xs">
        {text ? (isWeightedSum ? "Expected sum" : "Expected") : isWeightedSum ? "Sum" : "Utility"}
      </span>{" "}
      <span className="state-percent m-0 p-0 font-semibold">{text}</span>
    </p>
  );
}
