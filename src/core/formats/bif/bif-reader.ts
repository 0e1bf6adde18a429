import type { Finding } from "../../network/finding.ts";
import type { Appearance, Point } from "../../network/network.ts";
import { InputError } from "../../text/input-error.ts";
import { formatTextLocation } from "../common/errors.ts";
import { Warnings } from "../common/messages.ts";
import { NodeBuilder } from "../common/node-builder.ts";
import { Scanner } from "../common/scanner.ts";
import { readNamedObservation } from "../common/stored-findings.ts";
import type { Parsed } from "../format.ts";
import { BIF_SYNTAX, type Property, readNames, readProperty } from "./bif-syntax.ts";
import { BifTableReader } from "./bif-table.ts";

const DISCRETE = /discrete\s*(?:\[\s*(?:(\d+)\s*)?\])?/iy;

export function isBifText(text: string): boolean {
  return (
    /^[ \t]*(network\b[^{}]{0,200}\{|variable\b[^{}]{1,200}\{)/im.test(text.slice(0, 100_000)) && !/^\s*[{<]/.test(text)
  );
}

function parsePosition(value: string): Point | undefined {
  const [x, y, ...rest] = value
    .split(/[\s(),]+/)
    .filter(Boolean)
    .map(Number);
  return Number.isFinite(x) && Number.isFinite(y) && rest.length === 0 ? { x, y } : undefined;
}

/** BIF as JavaBayes, aGrUM, bnlearn and pgmpy write it. */
class BifReader {
  private readonly scanner: Scanner;
  private readonly tables: BifTableReader;
  private readonly nodes = new NodeBuilder();
  private readonly warnings = new Warnings();
  private readonly findings: Finding[] = [];
  private metadata: { title?: string; description?: string } = {};

  constructor(text: string) {
    this.scanner = new Scanner(text, BIF_SYNTAX);
    this.tables = new BifTableReader(this.scanner, this.warnings);
  }

  read(): Parsed {
    const { scanner, nodes, warnings } = this;
    const deferredOffsets: number[] = [];
    let networkStart: number | undefined;
    let hasNetwork = false;
    // Blocks may follow the network block or lie inside it.
    while (!scanner.atEnd) {
      const start = scanner.offset;
      if (scanner.takeKeyword("variable")) this.readVariable(start);
      else if (scanner.takeKeyword("probability")) {
        const header = scanner.offset;
        if (!this.readProbability(false)) deferredOffsets.push(header);
      } else if (scanner.takeKeyword("network")) {
        if (hasNetwork) {
          const message = "A second network begins here, and a file can hold only one.";
          throw scanner.createError(start, message, "duplicate-definition");
        }
        [hasNetwork, networkStart] = [true, start];
        const title = this.readBlockName();
        if (title && title !== "unknown") this.metadata = { title };
      } else if (scanner.takeKeyword("property")) {
        this.metadata = { ...this.metadata, ...this.readTextProperty(readProperty(scanner)) };
      } else if (networkStart !== undefined && scanner.take("}")) networkStart = undefined;
      else if (!scanner.take(";")) throw scanner.createSyntaxError('"network", "variable" or "probability"');
    }
    if (networkStart !== undefined)
      warnings.add("The network block is never closed", formatTextLocation(scanner.text, networkStart));
    if (!hasNetwork && nodes.declared.length === 0) throw new InputError("The file holds no network.", "no-data");
    for (const header of deferredOffsets) {
      scanner.moveTo(header);
      this.readProbability(true);
    }
    nodes.linkRemainingNodes("Variables without a probability block are left blank", warnings);
    const network = { ...this.metadata, nodes: nodes.build(), findings: this.findings, notes: [] };
    return { network, warnings: warnings.list() };
  }

  private readBlockName(): string {
    const words: string[] = [];
    while (this.scanner.atName) words.push(this.scanner.readName());
    this.scanner.expect("{");
    return words.join(" ");
  }

  private readVariable(start: number): void {
    const { scanner } = this;
    const name = this.readBlockName();
    let states: string[] | undefined;
    let appearance: Appearance = {};
    let observed: string | undefined;
    while (!scanner.take("}")) {
      if (!states && scanner.takeKeyword("type")) states = this.readStates(name);
      else if (scanner.takeKeyword("property")) {
        const property = readProperty(scanner);
        const position = property.key === "position" && parsePosition(property.value);
        if (property.key === "observed") observed = property.value;
        else appearance = { ...appearance, ...(position ? { position } : this.readTextProperty(property)) };
      } else if (!scanner.take(";")) {
        throw scanner.createSyntaxError(`${states ? "" : '"type", '}"property" or the "}" that ends ${name}`);
      }
    }
    const node = scanner.withLocation(start, () => this.nodes.declareNode(name, "chance", states ?? [], appearance));
    if (observed !== undefined) this.findings.push(...readNamedObservation(node, observed, this.warnings));
  }

  private readStates(variable: string): string[] {
    const { scanner } = this;
    const type = scanner.takeMatch(DISCRETE);
    if (!type) throw scanner.createSyntaxError(`"discrete", the only type that ${variable} can have`);
    const declared = type[1] ? Number(type[1]) : undefined;
    scanner.expect("{");
    const states = readNames(scanner, (words) => words.length === declared);
    scanner.expect("}");
    if (declared !== undefined && declared !== states.length) {
      const instance = `${variable} (declares ${declared}, lists ${states.length})`;
      this.warnings.add("The state count is wrong, so the listed states are used", instance);
    }
    return states;
  }

  /** The title or description that a property holds; any other is reported. */
  private readTextProperty(property: Property): { title?: string; description?: string } {
    if (property.key === "title" || property.key === "label") return { title: property.value };
    if (property.key === "description" || property.key === "comment") return { description: property.value };
    this.reportIgnoredProperty(property);
    return {};
  }

  private reportIgnoredProperty({ key, value }: Property): void {
    // pgmpy writes "weight = None" and aGrUM signs its files; neither describes the network.
    if (key === "" || key === "software" || value === "None") return;
    this.warnings.add("These properties are left out", key === "function" ? `function ${value}` : key);
  }

  /** Until `allDeclared`, a block that names an unknown variable is skipped, and the result is false. */
  private readProbability(allDeclared: boolean): boolean {
    const { scanner, nodes } = this;
    const start = scanner.offset;
    const areKnown = (names: readonly string[]) => names.every((name) => nodes.findNode(name));
    scanner.expect("(");
    let names = readNames(scanner, (words) => areKnown(words) && (words.length === 1 || !scanner.at("|")));
    if (names.length === 0) throw scanner.createSyntaxError("the name of a variable");
    if (scanner.take("|")) {
      if (names.length > 1) names = [names.join(" ")];
      names = names.concat(readNames(scanner, areKnown));
    }
    scanner.expect(")");
    if (!allDeclared && !areKnown(names)) {
      scanner.skipBlock();
      return false;
    }
    const [node, ...parents] = scanner.withLocation(start, () => nodes.resolveFamily(names, "probability block"));
    scanner.withLocation(start, () => nodes.setParents(node, parents));
    const cells = this.tables.read(node, parents, (property) => this.reportIgnoredProperty(property));
    nodes.setTable(node, cells);
    return true;
  }
}

export function readBif(text: string): Parsed {
  return new BifReader(text).read();
}
