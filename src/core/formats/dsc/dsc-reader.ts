import type { Point } from "../../network/network.ts";
import { formatCountWithNoun } from "../../text/list-format.ts";
import { quoteText } from "../../text/quote.ts";
import { addField, type Field, type Fields, getFieldPoint, getFieldText } from "../common/fields.ts";
import { Warnings } from "../common/messages.ts";
import { NodeBuilder } from "../common/node-builder.ts";
import { createNamedStates } from "../common/numeric-states.ts";
import { Scanner, type Syntax } from "../common/scanner.ts";
import type { Parsed } from "../format.ts";
import { readDscDefinition } from "./dsc-table.ts";

const DSC_SYNTAX: Syntax = {
  punctuation: "{}()[],;|:=",
  lineComment: "//",
  unescape: (text) => text.replace(/\\([n"\\])/g, (_, letter) => (letter === "n" ? "\n" : letter)),
};
const HEADER = /(?:\w+[ \t]+)?network\b/iy;
const KNOWN_ATTRIBUTES = new Set(["name", "position", "description"]);
/** Blocks of MSBN that hold no probabilities. */
const SKIPPED_BLOCKS = ["properties", "service", "partitions"];
const TWIPS_PER_PIXEL = 15;

interface Declaration {
  readonly name: string;
  readonly offset: number;
  readonly states: readonly string[];
  readonly fields: Fields;
}

export function isDscText(text: string): boolean {
  const start = text.slice(0, 100_000);
  return !/^\s*[{<]/.test(start) && /^[ \t]*(belief|diagnostic|trouble)[ \t]+network[ \t]*"/im.test(start);
}

/** MSBN separates an attribute from its value by ":", "=" or "is". */
function takeSeparator(scanner: Scanner): boolean {
  return scanner.take(":") || scanner.take("=") || scanner.takeKeyword("is");
}

/** `discrete [ 2 ] = { "a", "b" }`, after the keyword `type`. */
function readStateNames(scanner: Scanner, nodeName: string): string[] {
  takeSeparator(scanner);
  if (!scanner.takeKeyword("discrete"))
    throw scanner.createSyntaxError(`"discrete", the only type that ${nodeName} can have`);
  scanner.expect("[");
  const { offset } = scanner;
  const declaredCount = scanner.readName("the number of states");
  scanner.expect("]");
  takeSeparator(scanner);
  scanner.expect("{");
  const names: string[] = [];
  while (!scanner.take("}")) if (!scanner.take(",")) names.push(scanner.readName('a state or "}"'));
  if (Number(declaredCount) === names.length) return names;
  throw scanner.createError(
    offset,
    `${nodeName} lists ${formatCountWithNoun(names.length, "state", "states")}, but declares ${declaredCount}.`,
    "count-mismatch",
    { node: nodeName, actual: names.length, expected: Number(declaredCount) },
  );
}

/** The words and strings of an attribute's value, without its punctuation. */
function readAttribute(scanner: Scanner, nodeName: string): Field {
  const { offset } = scanner;
  const name = scanner.readName(`an attribute or the "}" that ends ${nodeName}`);
  if (!takeSeparator(scanner)) throw scanner.createSyntaxError(`":" after ${quoteText(name)}`);
  const items: string[] = [];
  while (!scanner.take(";") && !scanner.at("}")) {
    if (scanner.atEnd) throw scanner.createSyntaxError(`the ";" that ends ${quoteText(name)}`);
    if (scanner.atName) items.push(scanner.readName());
    else if (scanner.at("{")) scanner.skipBlock();
    else scanner.moveTo(scanner.offset + 1);
  }
  return { name, offset, end: scanner.offset, items };
}

/** bnlearn leaves a name with spaces unquoted. */
function readName(scanner: Scanner): string {
  const words = [scanner.readName("the name of a node")];
  while (scanner.atName) words.push(scanner.readName());
  return words.join(" ");
}

function readDeclaration(scanner: Scanner, offset: number): Declaration {
  const name = readName(scanner);
  const fields = new Map<string, Field>();
  let states: string[] | undefined;
  scanner.expect("{");
  while (!scanner.take("}")) {
    if (scanner.take(";")) continue;
    if (!scanner.takeKeyword("type")) addField(scanner, fields, readAttribute(scanner, name));
    else if (states)
      throw scanner.createError(scanner.offset, `${name} has a second "type".`, "duplicate-definition", { node: name });
    else states = readStateNames(scanner, name);
  }
  return { name, offset, states: states ?? [], fields };
}

/** MSBN stores twips, around a centre far from the origin; GeNIe stores pixels. */
function getPositions(declarations: readonly Declaration[]): (Point | undefined)[] {
  const points = declarations.map(({ fields }) => getFieldPoint(fields, "position"));
  const scale = points.every((point) => !point || Math.min(point.x, point.y) > 2000) ? TWIPS_PER_PIXEL : 1;
  return points.map((point) => point && { x: Math.round(point.x / scale), y: Math.round(point.y / scale) });
}

function declareNodes(scanner: Scanner, declarations: readonly Declaration[], warnings: Warnings): NodeBuilder {
  const builder = new NodeBuilder();
  for (const [index, position] of getPositions(declarations).entries()) {
    const { name, offset, states, fields } = declarations[index];
    const [title, description] = ["name", "description"].map((key) => getFieldText(fields, key).trim());
    for (const [key, field] of fields) {
      if (!KNOWN_ATTRIBUTES.has(key)) warnings.add("These attributes are left out", field.name);
    }
    const appearance = {
      ...(title && title !== name && { title }),
      ...(description && { description }),
      ...(position && { position }),
    };
    scanner.withLocation(offset, () =>
      builder.declareNode(name, "chance", createNamedStates(name, states, [], warnings), appearance),
    );
  }
  return builder;
}

/** `( Child | Parent, Parent )`, after the keyword `probability`. */
function readFamilyNames(scanner: Scanner): string[] {
  scanner.expect("(");
  const names = [readName(scanner)];
  if (scanner.take("|")) while (scanner.atName || scanner.take(",")) names.push(readName(scanner));
  scanner.expect(")");
  return names;
}

/** The DSC format of Microsoft's MSBN, as MSBN, GeNIe and bnlearn write it. */
export function readDsc(text: string): Parsed {
  const scanner = new Scanner(text, DSC_SYNTAX);
  const warnings = new Warnings();
  if (!scanner.takeMatch(HEADER)) throw scanner.createSyntaxError('"belief network"');
  const title = scanner.at('"') ? scanner.readName() : "";
  if (scanner.at("{")) scanner.skipBlock();
  const declarations: Declaration[] = [];
  const blocks: { names: string[]; offset: number; bodyOffset: number }[] = [];
  while (!scanner.atEnd) {
    const { offset } = scanner;
    if (scanner.takeKeyword("node")) declarations.push(readDeclaration(scanner, offset));
    else if (scanner.takeKeyword("probability")) {
      blocks.push({ names: readFamilyNames(scanner), offset, bodyOffset: scanner.offset });
      scanner.skipBlock();
    } else if (!scanner.take(";")) {
      const keyword = SKIPPED_BLOCKS.find((each) => scanner.takeKeyword(each));
      if (!keyword) throw scanner.createSyntaxError('"node" or "probability"');
      warnings.add("These blocks are left out", keyword);
      scanner.skipBlock();
    }
  }
  const builder = declareNodes(scanner, declarations, warnings);
  for (const { names, offset, bodyOffset } of blocks) {
    const [node, ...parents] = scanner.withLocation(offset, () => builder.resolveFamily(names, "probability block"));
    scanner.moveTo(bodyOffset);
    readDscDefinition(scanner, builder, node, parents, warnings);
  }
  builder.linkRemainingNodes("Nodes without a table are left blank", warnings);
  const metadata = title && title !== "unknown" ? { title } : {};
  return { network: { ...metadata, nodes: builder.build(), findings: [], notes: [] }, warnings: warnings.list() };
}
