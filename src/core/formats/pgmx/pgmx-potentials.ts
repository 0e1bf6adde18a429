import type { Cell } from "../../network/cell.ts";
import { computeMaxDistribution } from "../../network/definitions/noisy-max/noisy-max.ts";
import { stateNamed } from "../../network/names.ts";
import type { Node, NoisyMax } from "../../network/network.ts";
import { countRows, getRowConfiguration, getRowWidth } from "../../network/table-layout.ts";
import { quoteText } from "../../text/quote.ts";
import type { Warnings } from "../common/messages.ts";
import type { NodeBuilder } from "../common/node-builder.ts";
import { type Element, MAX_NESTING } from "../xml/element.ts";

/** A node's row for the state index of each of its parents. */
type RowGetter = (states: readonly number[]) => readonly Cell[];

export function resolveVariable(reference: Element, nodes: NodeBuilder): Node {
  const name = reference.getAttribute("name");
  return reference.withLocation(() => nodes.resolveNode(name));
}

/** The variables of a potential, the one that it defines first. Version 0.2 names a utility apart. */
export function readScope(potential: Element, nodes: NodeBuilder): Node[] {
  // Some versions write the list twice, and OpenMarkov reads the first.
  const references = [
    ...potential.getChildren("utilityvariable"),
    ...(potential.getChildren("variables")[0]?.children ?? []),
  ];
  return [...new Set(references.map((reference) => resolveVariable(reference, nodes)))];
}

export function readPotentialType(potential: Element): string {
  return potential.getAttribute("type").toLowerCase();
}

/** Reads the potential that defines one node, and any potentials nested in it. */
export class PotentialReader {
  private readonly parentIndices: ReadonlyMap<Node, number>;
  private readonly labelled = new Map<string, RowGetter>();
  private depth = 0;

  constructor(
    private readonly node: Node,
    private readonly parents: readonly Node[],
    private readonly nodes: NodeBuilder,
    private readonly warnings: Warnings,
  ) {
    this.parentIndices = new Map(parents.map((parent, parentIndex) => [parent, parentIndex]));
  }

  readCells(potential: Element): Cell[] {
    const getRow = this.readRows(potential);
    const cells: Cell[] = [];
    for (let row = 0, rows = countRows(this.parents); row < rows; row++) {
      for (const cell of getRow(getRowConfiguration(this.parents, row))) cells.push(cell);
    }
    return cells;
  }

  /** In a MAX the first state is absence; a MIN is a MAX with the states reversed. */
  readNoisyMax(potential: Element): NoisyMax {
    const { node, parents } = this;
    const model = potential.getChild("model").text;
    const isMin = /^and$|min$/i.test(model);
    if (!isMin && !/^or$|max$/i.test(model)) {
      const message = `${node.name} is a ${model} model, and only OR / MAX and AND / MIN models can be opened.`;
      throw potential.createError(message, "unsupported-feature", { node: node.name, model });
    }
    const ranking = node.states.map((state) => state.id);
    if (isMin) ranking.reverse();
    const rowsByCause = new Map<Node | undefined, Cell[][]>();
    for (const part of potential.getItems("subpotentials")) {
      const [cause, other] = this.readConditions(part);
      if (other || rowsByCause.has(cause))
        throw part.createError(`${node.name} needs one table for each parent, and one leak.`, "invalid-field", {
          node: node.name,
        });
      const getRow = new PotentialReader(node, cause ? [cause] : [], this.nodes, this.warnings).readTable(part);
      rowsByCause.set(
        cause,
        Array.from({ length: cause?.states.length ?? 1 }, (_, s) => [...getRow([s])]),
      );
    }
    const listed = new Set(this.readConditions(potential));
    const noEffectRow = node.states.map((state) => Number(state.id === ranking[0]));
    const effects = parents.map((parent) => {
      if (listed.has(parent) && !rowsByCause.has(parent))
        throw potential.createError(`${node.name} has no table for the effect of ${parent.name}.`, "missing-field", {
          node: node.name,
          parent: parent.name,
        });
      return rowsByCause.get(parent) ?? parent.states.map(() => noEffectRow);
    });
    return { type: "noisy-max", ranking, effects, leak: rowsByCause.get(undefined)?.[0] ?? noEffectRow };
  }

  private readRows(potential: Element): RowGetter {
    const { node } = this;
    const type = readPotentialType(potential);
    if (potential.findChild("comment")?.text) this.warnings.add("Comments on tables are left out", node.name);
    const isExact = type === "univariatedistr" && potential.findAttribute("distribution") === "Exact";
    if (type === "table" || type === "probtable" || ((type === "exact" || isExact) && node.kind === "utility"))
      return this.readTable(potential);
    if (type === "tree/add") return this.readTree(potential);
    if (type === "icimodel" && node.kind === "chance") {
      const { ranking, effects, leak } = this.readNoisyMax(potential);
      const ranked = node.states.map((_, s) => (ranking[0] === node.states[0].id ? s : ranking.length - 1 - s));
      return (states) => effects.reduce((row, rows, p) => computeMaxDistribution(row, rows[states[p]], ranked), leak);
    }
    const row = type === "uniform" ? this.createUniformRow() : type === "delta" ? this.readDelta(potential) : undefined;
    if (row) return () => row;
    const kind = quoteText(potential.findAttribute("distribution") ?? potential.getAttribute("type"));
    const message = `${node.name} has a potential of type ${kind}, which cannot be opened. In OpenMarkov, make it a table.`;
    throw potential.createError(message, "unsupported-feature", { node: node.name, type });
  }

  private getParentIndex(parent: Node, element: Element): number {
    const parentIndex = this.parentIndices.get(parent);
    if (parentIndex === undefined)
      throw element.createError(`${parent.name} is not a parent of ${this.node.name}.`, "invalid-parent", {
        node: this.node.name,
        parent: parent.name,
      });
    return parentIndex;
  }

  private readConditions(potential: Element): Node[] {
    const scope = readScope(potential, this.nodes);
    if (this.node.kind === "chance" && scope[0] !== this.node) {
      const message = `This potential should list ${this.node.name} as its first variable.`;
      throw potential.createError(message, "invalid-field", { node: this.node.name });
    }
    const conditions = scope.filter((variable) => variable !== this.node);
    for (const parent of conditions) this.getParentIndex(parent, potential);
    return conditions;
  }

  /** The node's own state is fastest, then the first parent. */
  private readTable(potential: Element): RowGetter {
    const { node } = this;
    potential.checkChildren([
      "variables",
      "utilityvariable",
      "values",
      "parameters",
      "uncertainvalues",
      "comment",
      "additionalproperties",
      "properties",
    ]);
    if (potential.findChild("uncertainvalues"))
      this.warnings.add("Uncertainty about the numbers in these tables is left out", node.name);
    const width = getRowWidth(node);
    const slowestFirst = this.readConditions(potential).reverse();
    const parentIndices = slowestFirst.map((parent) => this.getParentIndex(parent, potential));
    const list = potential.findChild("parameters") ?? potential.getChild("values");
    const values = list.readNumbers(countRows(slowestFirst) * width, node.name);
    return (states) => {
      const start =
        width * slowestFirst.reduce((row, parent, p) => row * parent.states.length + states[parentIndices[p]], 0);
      return values.slice(start, start + width);
    };
  }

  private createUniformRow(): number[] {
    const { kind, states } = this.node;
    return kind === "utility" ? [0] : states.map(() => 1 / states.length);
  }

  private readDelta(potential: Element): number[] {
    const { node } = this;
    if (node.kind === "utility") return potential.getChild("numericvalue").readNumbers(1, node.name);
    const index = potential.findChild("stateindex");
    const name = index ? (node.states[Number(index.text)]?.name ?? index.text) : potential.getChild("state").text;
    const certain = potential.withLocation(() => stateNamed(node, name));
    return node.states.map((state) => Number(state === certain));
  }

  private readTree(potential: Element): RowGetter {
    const top = resolveVariable(potential.getChild("topvariable"), this.nodes);
    const parentIndex = this.getParentIndex(top, potential);
    const branches = new Map<string, RowGetter>();
    for (const branch of potential.getItems("branches")) {
      const reference = branch.findChild("reference");
      const getRow = reference ? this.resolveReference(reference) : this.readRows(branch.getChild("potential"));
      const label = branch.findChild("label");
      if (label) this.labelled.set(label.text, getRow);
      for (const state of branch.getItems("states")) {
        const name = state.getAttribute("name");
        branches.set(state.withLocation(() => stateNamed(top, name)).id, getRow);
      }
    }
    const byState = top.states.map(({ id, name }) => {
      const getRow = branches.get(id);
      if (!getRow) {
        const message = `The tree of ${this.node.name} has no branch for ${top.name} = ${name}.`;
        throw potential.createError(message, "missing-field", { node: this.node.name, parent: top.name, state: name });
      }
      return getRow;
    });
    return (states) => this.withDepthLimit(potential, () => byState[states[parentIndex]](states));
  }

  /** Looked up only when used, since a label may come later in the file. */
  private resolveReference(reference: Element): RowGetter {
    const label = reference.text;
    return (states) => {
      const getRow = this.labelled.get(label);
      if (!getRow) {
        const message = `No branch in the tree of ${this.node.name} is labelled ${quoteText(label)}.`;
        throw reference.createError(message, "unknown-name", { node: this.node.name, label });
      }
      return this.withDepthLimit(reference, () => getRow(states));
    };
  }

  private withDepthLimit(element: Element, row: () => readonly Cell[]): readonly Cell[] {
    if (++this.depth > MAX_NESTING) {
      const message = `The tree of ${this.node.name} refers to itself, or is more than ${MAX_NESTING} deep.`;
      throw element.createError(message, "limit-exceeded", { node: this.node.name, limit: MAX_NESTING });
    }
    const result = row();
    this.depth--;
    return result;
  }
}
