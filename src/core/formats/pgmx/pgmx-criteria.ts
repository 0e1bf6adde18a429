import { scaleUtility } from "../../network/definitions/handlers.ts";
import type { Node } from "../../network/network.ts";
import { roundToSignificantDigits } from "../../network/row.ts";
import type { Warnings } from "../common/messages.ts";
import type { Element } from "../xml/element.ts";

/** What each criterion is multiplied by, if the file asks for them to be added into one. */
function readScales(root: Element): Map<string, number> {
  const options = root.findChild("inferenceoptions")?.findChild("multicriteriaoptions");
  const isSingle = options?.findChild("selectedanalysistype")?.text === "UNICRITERION";
  const scales = (isSingle && options.findChild("unicriterion")?.getItems("scales")) || [];
  return new Map(
    scales.map((scale) => [scale.getAttribute("criterion"), scale.parseNumber(scale.getAttribute("value"))]),
  );
}

/** The nodes, which are in the order of their variables, with all utilities in one unit. */
export function convertToCommonUnit(root: Element, nodes: readonly Node[], warnings: Warnings): Node[] {
  const net = root.getChild("probnet");
  const variables = net.getItems("variables");
  const criteria = net.getItems("decisioncriteria");
  const units = new Map(criteria.map((criterion) => [criterion.getAttribute("name"), criterion.findAttribute("unit")]));
  const [first = ""] = units.keys();
  const criterionNames = variables.map((variable) => variable.findChild("criterion")?.findAttribute("name"));
  const summed = new Set(nodes.flatMap((node) => (node.kind === "utility" ? node.parents : [])));
  const used = new Set(
    nodes.flatMap((node, n) =>
      node.kind === "utility" ? (criterionNames[n] ?? (summed.has(node.id) ? [] : first)) : [],
    ),
  );
  const scales = readScales(root);
  if (used.size > 1 && [...used].some((criterion) => !scales.has(criterion))) {
    const message = `The utilities belong to several criteria in different units (${[...used].join(", ")}), which cannot be added up. In OpenMarkov, choose a unicriterion analysis and give each a scale.`;
    throw (criteria[0] ?? net).createError(message, "unit-mismatch", { criteria: [...used] });
  }
  return nodes.map((node, n): Node => {
    if (node.kind !== "utility") return node;
    const criterion = criterionNames[n] ?? first;
    const scale = scales.get(criterion) ?? 1;
    if (summed.has(node.id) && criterionNames[n] !== undefined && scale !== 1) {
      const message = `${node.name} is part of a sum and its criterion has a scale, which could be applied once or twice.`;
      throw variables[n].createError(message, "unsupported-feature", { node: node.name });
    }
    if (summed.has(node.id) || (used.size === 1 && scale === 1)) {
      const unit = node.unit ?? (used.size === 1 && scale === 1 ? units.get(criterion) : undefined);
      return unit && unit !== "---" ? { ...node, unit } : node;
    }
    warnings.add("Utilities are multiplied by the scales of their criteria, and added up", `${node.name} by ${scale}`);
    const { unit, ...unitless } = node;
    return scaleUtility(unitless, (value) => roundToSignificantDigits(value * scale));
  });
}
