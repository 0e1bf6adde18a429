import { placeNodes } from "../../layout/layout.ts";
import { createTestNetwork } from "../../network/network.fixture.ts";

/** A row A, B, C, in which the link from A to C must avoid B, above D and E. C and E are in nested groups. */
export function createGroupedNetwork({ isCollapsed = false } = {}) {
  const noisyCopy = [0.9, 0.1, 0.2, 0.8];
  const network = createTestNetwork({
    A: ["y n", "", [0.3, 0.7]],
    B: ["y n", "A", noisyCopy],
    C: ["y n", "A", noisyCopy],
    D: ["y n", "B", noisyCopy],
    E: ["y n", "A", noisyCopy],
  });
  const corners = { A: [0, 0], B: [300, 0], C: [640, 0], D: [300, 240], E: [640, 240] };
  return {
    ...network,
    nodes: network.nodes.map((node) => ({ ...node, position: { x: corners[node.id][0], y: corners[node.id][1] } })),
    groups: [
      { id: "outer", name: "Outer", color: "blue", nodes: ["C"], isCollapsed },
      { id: "inner", name: "Inner", color: "green", nodes: ["E"], parent: "outer" },
    ],
  };
}

/** Text that is markup in LaTeX, DOT or XML. */
export const MARKUP_NAMES = [
  "\\input{x} \\end{document}",
  "50% & $5 #1 a_b ^~",
  '<b>"q"</b> |a| &amp;',
  "} { ]; -> \\N \\G\\",
  "^^41 a--b ''c'' !` ,,",
  "Größe façade Łódź ≥ α µg/m³ 20°",
  "£ € ¥ § ą ð «x» 雨 дождь 😀",
  "two\n\nlines\t\u0000",
];

/** A chain in which each of `MARKUP_NAMES` is a node's name, a state's name, a group's name and part of a note. */
export function createMarkupNetwork() {
  const nodes = MARKUP_NAMES.map((name, index) => ({
    id: `n${index}`,
    name,
    kind: "chance",
    states: [
      { id: "y", name },
      { id: "n", name: "no" },
    ],
    parents: index > 0 ? [`n${index - 1}`] : [],
    definition: { type: "table", cells: index > 0 ? [0.9, 0.1, 0.2, 0.8] : [0.3, 0.7] },
    position: { x: 420 * (index % 3), y: 200 * Math.floor(index / 3) },
  }));
  const text = MARKUP_NAMES.join(" ");
  return placeNodes({
    title: text,
    nodes,
    findings: [
      { node: "n0", kind: "observed", state: "y" },
      { node: "n2", kind: "intervention", state: "y" },
      { node: "n4", kind: "ruled-out", states: ["y"] },
    ],
    notes: [{ id: "note", text, position: { x: 840, y: 400 }, size: { width: 320, height: 160 } }],
    groups: nodes.map(({ id, name }) => ({ id: `group-${id}`, name, nodes: [id] })),
  });
}
