import fc from "fast-check";
import { markDeterministic } from "../network/table-layout.ts";

const specialNames = [
  "__proto__",
  "constructor",
  "2",
  "a",
  "A",
  "node",
  "a b",
  "a_b",
  'say "x"',
  "C:\\new\\",
  "\\u0041",
  "% //",
  "/*",
  "é",
  "雨",
  "#1",
  "x".repeat(40),
  `${"x".repeat(40)}y`,
  "a,b;",
  "-1",
];

export const arbitraryName = fc.oneof(
  fc.constantFrom(...specialNames),
  fc
    .string({ unit: "grapheme", minLength: 1, maxLength: 6 })
    .filter((text) => text === text.trim() && !text.includes("\uFF02")),
);

const arbitraryNames = (length) => fc.uniqueArray(arbitraryName, { minLength: length, maxLength: length });
const arbitraryArray = (length, item) => fc.array(item, { minLength: length, maxLength: length });
const arbitraryPartial = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const point = fc.record({ x: fc.integer({ min: -999, max: 999 }), y: fc.integer({ min: -999, max: 999 }) });
const plain = fc.oneof(fc.double({ min: 0, max: 1, noNaN: true }), fc.constantFrom(0, 1, "1/3"));
const cell = fc.oneof(
  plain,
  fc.constant(null),
  plain.map((remainder) => ({ remainder })),
);
const range = fc.constantFrom([-Infinity, 0], [0, 2.5], [2.5, Infinity], [1, 1]);
const appearance = arbitraryPartial({
  title: arbitraryName,
  description: fc.string({ unit: "binary", maxLength: 5 }),
  source: arbitraryName,
  unit: arbitraryName,
  color: fc.constantFrom("red", "teal"),
  position: point,
  display: fc.constantFrom("collapsed", "expanded"),
});

function arbitraryDefinition({ kind, size }, parents) {
  const rows = parents.reduce((count, parent) => count * parent.size, 1);
  const table = (cells) => ({ definition: { type: "table", cells } });
  if (kind === "decision") return fc.constant({});
  if (kind === "sum")
    return arbitraryArray(parents.length, number).map((weights) => ({ definition: { type: "sum", weights } }));
  if (kind === "utility") return arbitraryArray(rows, fc.option(number)).map(table);
  const noisyMax = fc.record({
    type: fc.constant("noisy-max"),
    ranking: fc.shuffledSubarray(["s0", "s1", "s2"].slice(0, size), { minLength: size }),
    effects: fc.tuple(...parents.map((parent) => arbitraryArray(parent.size, arbitraryArray(size, cell)))),
    leak: arbitraryArray(size, cell),
  });
  return fc.oneof(
    arbitraryArray(rows * size, cell).map(table),
    arbitraryArray(rows * size, fc.constantFrom(0, 1, null)).map((cells) => ({
      definition: markDeterministic(cells, true),
    })),
    noisyMax.map((definition) => ({ definition })),
  );
}

function arbitraryNode(shapes, index, name) {
  const shape = shapes[index];
  const isUtility = ({ kind }) => kind === "utility" || kind === "sum";
  const indices = [...new Set(shape.links)].filter(
    (at) => at < index && isUtility(shapes[at]) === (shape.kind === "sum"),
  );
  const size = isUtility(shape) ? 0 : shape.size;
  const parents = indices.map((at) => shapes[at]);
  return fc
    .tuple(
      arbitraryNames(size),
      arbitraryArray(size, arbitraryPartial({ value: number, range })),
      arbitraryDefinition(shape, parents),
      appearance,
    )
    .map(([states, numbers, definition, looks]) => ({
      id: `n${index}`,
      name,
      kind: isUtility(shape) ? "utility" : shape.kind,
      states: states.map((state, s) => ({ id: `s${s}`, name: state, ...numbers[s] })),
      parents: indices.map((at) => `n${at}`),
      ...definition,
      ...looks,
    }));
}

function arbitraryFindings(nodes) {
  const node = nodes.find((each) => each.states.length > 0);
  if (!node) return fc.constant([]);
  const weights = Object.fromEntries(node.states.map(({ id }) => [id, 1 / node.states.length]));
  const findings = [
    { kind: "intervention", state: "s0" },
    { kind: "observed", state: "s0" },
    { kind: "ruled-out", states: ["s0"] },
    { kind: "likelihood", weights },
    { kind: "fixed", weights },
  ];
  return fc.subarray(findings.map((finding) => ({ node: node.id, ...finding })));
}

const shape = fc.record({
  kind: fc.constantFrom("chance", "chance", "chance", "decision", "utility", "sum"),
  size: fc.integer({ min: 1, max: 3 }),
  links: fc.array(fc.nat(5), { maxLength: 4 }),
});
const note = fc.record({
  id: fc.constant("note0"),
  text: arbitraryName,
  position: point,
  size: fc.constant({ width: 90, height: 45.5 }),
});

/** Networks that use every part of the model, complete or not, with the ids that a reader would give. */
export const arbitraryNetwork = fc
  .array(shape, { maxLength: 6 })
  .chain((shapes) =>
    arbitraryNames(shapes.length).chain((all) =>
      fc.tuple(...all.map((name, index) => arbitraryNode(shapes, index, name))),
    ),
  )
  .chain((nodes) =>
    fc
      .tuple(
        arbitraryFindings(nodes),
        fc.array(note, { maxLength: 1 }),
        arbitraryPartial({ title: arbitraryName, description: arbitraryName, decisionMemory: fc.constant("limited") }),
      )
      .map(([findings, notes, about]) => ({ ...about, nodes, findings, notes })),
  );
