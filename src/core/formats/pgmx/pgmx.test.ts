import { expect, test } from "vitest";
import { getTable } from "../../network/table.ts";
import { getCells } from "../samples.fixture.ts";
import {
  createBranchXml,
  createPgmx,
  createPotentialXml,
  createTableXml,
  createTreeXml,
  createVariableXml,
  getNodeByName,
  parseSource,
  TREE_PGMX,
} from "../xml/xml.fixture.ts";

const C = createVariableXml("C", "chance", "no yes");

const createIciModel = (model) =>
  createPgmx(
    C,
    createPotentialXml(
      "ICIModel",
      "C B",
      `<Model>${model}</Model><Subpotentials>${createTableXml("C", "0.9 0.1")}${createTableXml("C B", "1 0 0.2 0.8")}</Subpotentials>`,
    ),
  );

const createCriteria = (analysis) =>
  createPgmx(
    createVariableXml("Cost", "utility", "", '<Criterion name="euros"/>') +
      createVariableXml("Life", "utility", "", '<Criterion name="years"/>'),
    createTableXml("Cost B", "1 2") + createTableXml("Life B", "3 4"),
    `<InferenceOptions><MulticriteriaOptions><SelectedAnalysisType>${analysis}</SelectedAnalysisType><Unicriterion><Scales>
    <Scale Criterion="euros" Value="-1"/><Scale Criterion="years" Value="100"/></Scales></Unicriterion></MulticriteriaOptions></InferenceOptions>`,
  );

const POLICY = `<Policies>${createTableXml("D", "0.15 0.85")}</Policies>`;

test("a table has its first parent fastest", () => {
  const network = parseSource(
    createPgmx(C, createTableXml("C A B", "0.1 0.9 0.2 0.8 0.3 0.7 0.4 0.6 0.5 0.5 0.6 0.4")),
  );
  expect(getNodeByName(network, "C").parents).toEqual(["n0", "n1"]);
  expect(getCells(network, "C")).toEqual([0.1, 0.9, 0.4, 0.6, 0.2, 0.8, 0.5, 0.5, 0.3, 0.7, 0.6, 0.4]);
  expect(getCells(network, "B")).toEqual([0.5, 0.5]);
});

test("a tree becomes a table, following references", () => {
  expect(getCells(parseSource(TREE_PGMX), "C")).toEqual([0.9, 0.1, 0, 1, 0.9, 0.1, 0.4, 0.6, 0, 1, 0.4, 0.6]);
});

test.each([
  ["OR / MAX", [0.9, 0.1, 0.18, 0.82]],
  ["AND / MIN", [1, 0, 0.92, 0.08]],
])("%s stays a noisy-MAX", (model, cells) => {
  const node = getNodeByName(parseSource(createIciModel(model)), "C");
  expect(node.definition.type).toBe("noisy-max");
  expect(getTable(node).cells).toEqual(cells);
});

test("reads utilities as both versions write them, and their sum", () => {
  const network = parseSource(
    createPgmx(
      ["U", "V", "Total"].map((name) => createVariableXml(name, "utility")).join(""),
      createPotentialXml("Table", "A", '<UtilityVariable name="U"/><Values>1 2 3</Values>') +
        createPotentialXml('UnivariateDistr" distribution="Exact', "V B", "<Parameters>-4 5</Parameters>") +
        createPotentialXml("Sum", "Total U V"),
    ),
  );
  expect([getCells(network, "U"), getCells(network, "V")]).toEqual([
    [1, 2, 3],
    [-4, 5],
  ]);
  expect(getNodeByName(network, "Total").definition).toEqual({ type: "sum", weights: [1, 1] });
});

test("criteria are added with the file's scales", () => {
  const network = parseSource(createCriteria("UNICRITERION"));
  expect([getCells(network, "Cost"), getCells(network, "Life")]).toEqual([
    [-1, -2],
    [300, 400],
  ]);
});

test("an imposed policy becomes a nature node's table", () => {
  expect(
    getNodeByName(parseSource(createPgmx(createVariableXml("D", "decision", "no yes"), "", POLICY)), "D"),
  ).toMatchObject({
    kind: "chance",
    definition: { cells: [0.15, 0.85] },
  });
});

test("keeps ranges, comments, evidence and limited memory", () => {
  const more = `<Comment><![CDATA[<html><p>Presi&#243;n</p><p>a &lt; b</p></html>]]></Comment><Coordinates x="3" y="4"/>
    <Thresholds><Threshold value="-Infinity"/><Threshold value="1"/><Threshold value="2"/></Thresholds>`;
  const cases = ['A" state="b', 'P" numericValue="1.5'].map(
    (each) => `<EvidenceCase><Finding variable="${each}"/></EvidenceCase>`,
  );
  const text = createPgmx(
    createVariableXml('P" type="discretized', "chance", "low high", more),
    "",
    `<Evidence>${cases.join("")}</Evidence>`,
  );
  const network = parseSource(text.replace("InfluenceDiagram", "LIMID"));
  expect(getNodeByName(network, "P")).toMatchObject({
    description: "Presión\na < b",
    position: { x: 3, y: 4 },
    states: [{ range: [-Infinity, 1] }, { range: [1, 2] }],
  });
  expect(network).toMatchObject({
    decisionMemory: "limited",
    findings: [{ node: "n0", state: "s1" }],
    scenarios: [{ findings: [{ node: "n0" }, { node: "n2", state: "s1" }] }],
  });
});

test.each([
  [/Tuning model/, createIciModel("Tuning")],
  [/several criteria/, createCriteria("COST_EFFECTIVENESS")],
  [/temporal network/, TREE_PGMX.replace("InfluenceDiagram", "DBN")],
  [/continuous/, createPgmx(createVariableXml('C" type="numeric', "chance"), "")],
  [/"Exponential"/, createPgmx(C, createPotentialXml("Exponential", "C A"))],
  [
    /as a Product/,
    createPgmx(
      createVariableXml("U", "utility") + createVariableXml("V", "utility"),
      createPotentialXml("Product", "V U"),
    ),
  ],
  [
    /imposed policies and E has none/,
    createPgmx(createVariableXml("D", "decision", "no yes") + createVariableXml("E", "decision", "no yes"), "", POLICY),
  ],
  [
    /no branch for B = yes/,
    createPgmx(C, createTreeXml("C B", "B", createBranchXml("no", createTableXml("C", "1 0")))),
  ],
  [
    /refers to itself/,
    createPgmx(C, createTreeXml("C B", "B", createBranchXml("no yes", "<Label>x</Label><Reference>x</Reference>"))),
  ],
])("refuses with %s", (message, text) => {
  expect(() => parseSource(text)).toThrow(message);
});
