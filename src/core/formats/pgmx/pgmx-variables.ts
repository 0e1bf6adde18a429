import type { Appearance, Node } from "../../network/network.ts";
import { quoteText } from "../../text/quote.ts";
import type { Warnings } from "../common/messages.ts";
import type { DeclaredState, NodeBuilder } from "../common/node-builder.ts";
import { convertLevelsToStates, createNamedStates } from "../common/numeric-states.ts";
import { type Element, extractHtmlText } from "../xml/element.ts";

const ROLES = ["chance", "decision", "utility"] as const;
/** Display settings of OpenMarkov, and properties of its predecessor Elvira. */
const INTERNAL_PROPERTIES = /^(relevance|title|min|max|precision|version|visualprecision|kindofgraph)$/i;

/** The comment of a network or variable. Its other properties are reported. */
export function readDescription(element: Element, warnings: Warnings): Pick<Appearance, "description"> {
  for (const property of [...element.getItems("additionalproperties"), ...element.getItems("properties")]) {
    const name = property.findAttribute("name") ?? property.tag;
    if (!INTERNAL_PROPERTIES.test(name)) warnings.add("These properties are left out", name);
  }
  const comment = (element.findChild("comment")?.text ?? "").replaceAll("SymbolLT", "<").replaceAll("SymbolGT", ">");
  const text = /<\/(html|p|body)>/i.test(comment) ? extractHtmlText(comment) : comment;
  // An untouched comment holds a prompt, such as <<Double click to add/modify comment>>.
  return text && !/^<<.*>>$/.test(text) ? { description: text } : {};
}

function readStates(variable: Element, name: string, warnings: Warnings): DeclaredState[] {
  const names = variable.getItems("states").map((state) => state.getAttribute("name"));
  const thresholds = variable.getItems("thresholds");
  if (variable.findAttribute("type") !== "discretized" || thresholds.length === 0) return names;
  const bounds = thresholds.map((threshold) => threshold.parseNumber(threshold.getAttribute("value")));
  if (thresholds.slice(1, -1).some((threshold) => threshold.findAttribute("belongsto") === "left"))
    warnings.add("A number on the boundary of two ranges now belongs to the upper one", name);
  return variable.withLocation(() =>
    createNamedStates(name, names, convertLevelsToStates(name, bounds, true), warnings),
  );
}

/** A decision with an imposed policy is declared as a chance node. */
export function declareVariable(
  variable: Element,
  imposed: ReadonlySet<string>,
  nodes: NodeBuilder,
  warnings: Warnings,
): Node {
  const name = variable.getAttribute("name");
  const roleText = variable.getAttribute("role");
  const role = ROLES.find((each) => each === roleText.toLowerCase());
  if (!role) {
    const message = `${name} has the role ${quoteText(roleText)}, not chance, decision or utility.`;
    throw variable.createError(message, "invalid-field", { node: name, role: roleText });
  }
  if (variable.findAttribute("timeslice") !== undefined) {
    const message = `${name} is a temporal variable, and temporal networks cannot be opened.`;
    throw variable.createError(message, "unsupported-feature", { node: name });
  }
  if (role !== "utility" && variable.findAttribute("type") === "numeric") {
    const message = `${name} is a continuous variable without states, which cannot be opened.`;
    throw variable.createError(message, "unsupported-feature", { node: name });
  }
  variable.checkChildren([
    "comment",
    "coordinates",
    "additionalproperties",
    "properties",
    "unit",
    "precision",
    "states",
    "thresholds",
    "criterion",
  ]);
  const [x, y] = ["x", "y"].map((axis) => Number(variable.findChild("coordinates")?.findAttribute(axis)));
  const unit = variable.findChild("unit")?.text;
  const appearance = {
    ...readDescription(variable, warnings),
    ...(unit && { unit }),
    ...(Number.isFinite(x + y) && { position: { x, y } }),
  };
  const states = role === "utility" ? [] : readStates(variable, name, warnings);
  const isImposed = role === "decision" && imposed.has(name);
  if (isImposed) warnings.add("Decisions with imposed policies become nature nodes that follow them", name);
  return variable.withLocation(() => nodes.declareNode(name, isImposed ? "chance" : role, states, appearance));
}
