import { expect, test } from "vitest";
import { createTestNetwork } from "../../network/network.fixture.ts";
import { parseNetwork } from "../parse.ts";
import { getCells } from "../samples.fixture.ts";
import { writeXdsl } from "../xdsl/xdsl-writer.ts";
import { GARDEN_XMLBIF, getNodeByName, ORCHARD_XDSL, parseSource } from "../xml/xml.fixture.ts";
import { writeXmlbif } from "./xmlbif-writer.ts";

const RAIN = [0.6, 0.4, 0.1, 0.9, 0.7, 0.3];

const OLD = GARDEN_XMLBIF.replace(/<\?xml.*/, '<?XML VERSION="1.0"?>')
  .replace(' VERSION="0.3"', "")
  .replaceAll(' TYPE="nature">', "><TYPE>discrete</TYPE>")
  .replaceAll("OUTCOME", "VALUE")
  .replaceAll("DEFINITION", "PROBABILITY");

/** Second follows First, but has no link from the Season that First knew. */
const FORGETFUL = GARDEN_XMLBIF.replace(
  "</NETWORK>",
  `<VARIABLE TYPE="decision"><NAME>First</NAME><OUTCOME>a</OUTCOME><OUTCOME>b</OUTCOME></VARIABLE>
  <VARIABLE TYPE="decision"><NAME>Second</NAME><OUTCOME>a</OUTCOME><OUTCOME>b</OUTCOME></VARIABLE>
  <DEFINITION><FOR>First</FOR><GIVEN>Season</GIVEN></DEFINITION>
  <DEFINITION><FOR>Second</FOR><GIVEN>First</GIVEN></DEFINITION></NETWORK>`,
);

test("reads version 0.3, and writes the same text", () => {
  const network = parseSource(GARDEN_XMLBIF);
  expect(getCells(network, "Rain")).toEqual(RAIN);
  expect(network.nodes[0].position).toEqual({ x: 40, y: -20.5 });
  expect(network.findings).toEqual([{ node: "n1", kind: "observed", state: "s1" }]);
  expect(writeXmlbif(network)).toEqual({ text: GARDEN_XMLBIF, warnings: [] });
});

test.each([
  "<TABLE>0.6 0.1 0.7 <!-- no --> 0.4 0.9 0.3</TABLE>",
  `<DEFAULT><TABLE>0.1 0.9</TABLE></DEFAULT><ENTRY><VALUE>autumn</VALUE><TABLE>0.7 0.3</TABLE></ENTRY>
   <ENTRY><VALUE>spring</VALUE><TABLE>0.6 0.4</TABLE></ENTRY>`,
])("reads a table of version 0.2: %s", (table) => {
  expect(getCells(parseSource(OLD.replace(/<TABLE>0.6.*/, table)), "Rain")).toEqual(RAIN);
});

test("reads aGrUM's intervals", () => {
  const { nodes } = parseSource(GARDEN_XMLBIF.replace("observed no", "fast = Rain[0,2.5,9]"));
  expect(nodes[1].states.map((state) => state.range)).toEqual([
    [0, 2.5],
    [2.5, 9],
  ]);
});

test("decisions know only their parents, as in aGrUM, which GeNIe cannot express", () => {
  const { network, warnings } = parseNetwork(FORGETFUL);
  expect(network.decisionMemory).toBe("limited");
  expect(warnings).toContainEqual(expect.stringMatching(/knows only its own parents/));
  expect(parseSource(writeXmlbif(network).text)).toEqual(network);
  expect(() => writeXdsl(network)).toThrow(/limited-memory/);
  expect(
    parseSource(FORGETFUL.replace("<FOR>First</FOR><GIVEN>Season</GIVEN>", "<FOR>First</FOR>")).decisionMemory,
  ).toBeUndefined();
});

test("writes what a decision remembers as links, which the reader removes", () => {
  const { decisionMemory, ...network } = parseSource(FORGETFUL);
  const { text } = writeXmlbif(network);
  expect(text.replace(/\s/g, "")).toContain("<FOR>Second</FOR><GIVEN>First</GIVEN><GIVEN>Season</GIVEN>");
  expect(parseSource(text)).toEqual(network);
});

test("writes sums and noisy-MAX as the equivalent tables, with a warning", () => {
  const { text, warnings } = writeXmlbif(parseSource(ORCHARD_XDSL));
  const network = parseSource(text);
  expect(getNodeByName(network, "Profit")).toBeUndefined();
  expect(getCells(network, "Cost")).toEqual([-10, 0]);
  expect(getCells(network, "Loss").slice(0, 3)).toEqual([0.55, 0.36, 0.09]);
  expect(warnings.join(" ")).toMatch(/Sums of utilities.*notes.*Noisy-MAX/);
});

test("keeps any name that XML can hold, and respells the rest", () => {
  const names = ["<script>", '1st, "best" & ]]>', "雨😀", "__proto__", "two\nlines", "bell\u0007!"];
  const { text, warnings } = writeXmlbif(
    createTestNetwork(Object.fromEntries(names.map((name) => [name, ["y n", "", [1, 0]]]))),
  );
  expect(parseSource(text).nodes.map((node) => node.title ?? node.name)).toEqual([...names.slice(0, -1), "bell !"]);
  expect(warnings).toEqual([expect.stringMatching(/respelled/), expect.stringMatching(/U\+0007/)]);
});
