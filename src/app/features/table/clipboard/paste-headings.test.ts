import { expect, test } from "vitest";
import { pasteSheet } from "../../../../core/dataset/clipboard/table-paste.ts";
import { LIBREOFFICE_TEXTS } from "../../../../core/dataset/libreoffice.fixture.ts";
import { cellValue } from "../../../../core/network/cell.ts";
import { createTestNetwork } from "../../../../core/network/network.fixture.ts";
import { getNode, getParents } from "../../../../core/network/network.ts";
import { changeRows } from "../../../../core/network/table-edits.ts";
import { countRows } from "../../../../core/network/table-layout.ts";
import { parseSheet } from "./sheet-text.ts";

function pasteIntoLastNode(network, text) {
  const node = network.nodes.at(-1);
  const parents = getParents(network, node);
  const target = { rows: [...Array(countRows(parents)).keys()], top: 0, left: 0, bottom: 0, right: 0 };
  const paste = pasteSheet({ node, parents }, parseSheet(text), target, "probability");
  return {
    ...paste,
    values: getNode(changeRows(network, node, paste.changes), node.id).definition.cells.map(cellValue),
  };
}

function createUtilityNetwork(unit) {
  const network = createTestNetwork({ Plan: ["a b c"], Profit: ["u", "Plan"] });
  return { ...network, nodes: [network.nodes[0], { ...network.nodes[1], kind: "utility", states: [], unit }] };
}

const booleans = createTestNetwork({ A: ["True False"], B: ["True False"], C: ["True False", "A B"] });
/** The columns are B, A, P(False) and P(True): matching by position gives other values. */
const BODY = "True\tTrue\t.9\t.1\nTrue\tFalse\t.7\t.3\nFalse\tTrue\t.8\t.2\nFalse\tFalse\t.6\t.4";

test.each([
  ["parents above states", "B\tA\tC\t\n\t\tFalse\tTrue"],
  ["merged cells that repeat their text", "B\tA\tC\tC\nB\tA\tFalse\tTrue"],
  ["states above parents", "\t\tFALSE\tTRUE\nB\tA\t\t"],
  ["states above parents, not indented", "FALSE\tTRUE\nB\tA"],
  ["states above parents and the node's name", "\t\tFALSE\tTRUE\nB\tA\tC\t"],
  ["groups above both", "Given\t\tP(C | A, B)\t\nB\tA\tFalse\tTrue"],
  ["punctuation", "B?\tA:\tFalse\tTrue"],
  ["a title and a blank line", "Table 1\n\nB\tA\n\t\tFalse\tTrue\n"],
])("matches a header with %s", (_, header) => {
  expect(pasteIntoLastNode(booleans, `${header}\n${BODY}`).values).toEqual([0.1, 0.9, 0.2, 0.8, 0.3, 0.7, 0.4, 0.6]);
});

test.each([
  ["Smoker\tAge\tFalse\tTrue", 'Unknown headings "Smoker" and "Age": the parents of C are A and B'],
  ["Smoker\tAge\tC\n\t\tFalse\tTrue", 'Unknown headings "Smoker" and "Age"'],
  ["\t\tFalse\tTrue\nSmoker\tAge", 'Unknown headings "Smoker" and "Age"'],
  ["B\tAge\tFalse\tTrue", 'Unknown heading "Age"'],
  ["B\tA\tNo\tYes", '"No" is not a state of C'],
  ["\t\tNo\tYes\nB\tA", '"No" is not a state of C'],
  ["B\tA\n\t\tNo\tYes", '"No" is not a state of C'],
  ["Smoker\tAge", '"Age"'],
])("names the unknown headings of %j", (header, message) => {
  expect(() => pasteIntoLastNode(booleans, `${header}\n${BODY}`)).toThrow(message);
});

test.each([
  "High (%)\tLow (%)\n0.5\t99.5",
  "High %\tLow [%]\n0.5\t99.5",
  "High\tLow\n%\t%\n0.5\t99.5",
  "High (%)\n0.5",
])("reads percentages under %j", (text) => {
  expect(pasteIntoLastNode(createTestNetwork({ Risk: ["Low High"] }), text).values).toEqual([0.995, 0.005]);
});

test("matches row labels by range and by number, in the parent's unit only", () => {
  const network = createTestNetwork({ Nitrate: ["low high"], Algae: ["yes no", "Nitrate"] });
  const states = network.nodes[0].states.map((state, index) => ({ ...state, range: [5 * index, 5 * index + 5] }));
  network.nodes[0] = { ...network.nodes[0], unit: "mg/L", states };
  const body = "\tyes\tno\n7.5 mg/l\t.8\t.2\n0-5\t.1\t.9";
  expect(pasteIntoLastNode(network, `Nitrate (mg/l)${body}`).values).toEqual([0.1, 0.9, 0.8, 0.2]);
  expect(() => pasteIntoLastNode(network, `Nitrate (g/l)${body}`)).toThrow(/"Nitrate \(g\/l\)".*Nitrate in mg\/L/);
});

test("checks the unit and the headings of utilities", () => {
  const network = createUtilityNetwork("kg");
  expect(pasteIntoLastNode(network, "Plan\tProfit (kg)\nc\t3 kg\nb\t2 kg\na\t1 kg").values).toEqual([1, 2, 3]);
  expect(() => pasteIntoLastNode(network, "Plan\tProfit (t)\nc\t3\nb\t2\na\t1")).toThrow("states the unit t");
  expect(() => pasteIntoLastNode(network, "Site\tEuros\nc\t3\nb\t2\na\t1")).toThrow('Unknown heading "Site"');
});

test.each(Object.entries(LIBREOFFICE_TEXTS))("reads LibreOffice's text in %s", (_, { table, utilities }) => {
  expect(pasteIntoLastNode(booleans, `${table}Total\t\t3\t1`)).toMatchObject({
    values: [0.125, 0.875, 0.2, 0.8, 0.3, 0.7, 0.4, 0.6],
    skippedRows: ["Table 2", "Source: survey", "Total"],
    skippedColumns: ["Sum"],
  });
  expect(pasteIntoLastNode(createUtilityNetwork(), utilities).values).toEqual([2500, 900, 1200.5]);
});

test("matches three Yes/No parents in another order under a two-row header", () => {
  const network = createTestNetwork({
    Rain: ["Yes No"],
    Frost: ["Yes No"],
    Pests: ["Yes No"],
    Loss: ["None Low Medium High", "Rain Frost Pests"],
  });
  const { values } = pasteIntoLastNode(
    network,
    [
      "Pests\tFrost\tRain\tLoss\t\t\t",
      "\t\t\tNone\tLow\tMedium\tHigh",
      "Yes\tYes\tYes\t12,5%\t10,0%\t10,0%\t67,5%",
      "Yes\tYes\tNo\t17,5%\t10,0%\t10,0%\t62,5%",
      "Yes\tNo\tYes\t22,5%\t10,0%\t10,0%\t57,5%",
      "Yes\tNo\tNo\t27,5%\t10,0%\t10,0%\t52,5%",
      "No\tYes\tYes\t62,5%\t10,0%\t10,0%\t17,5%",
      "No\tYes\tNo\t67,5%\t10,0%\t10,0%\t12,5%",
      "No\tNo\tYes\t72,5%\t10,0%\t10,0%\t7,5%",
      "No\tNo\tNo\t77,5%\t10,0%\t10,0%\t2,5%",
    ].join("\n"),
  );
  expect(values.filter((_, index) => index % 4 === 3)).toEqual([
    0.675, 0.175, 0.575, 0.075, 0.625, 0.125, 0.525, 0.025,
  ]);
});

test.each([
  ["Smoker\tTrue\t\tFalse\t\nAge\tTrue\tFalse\tTrue\tFalse\nTrue\t.1\t.2\t.3\t.4\nFalse\t.9\t.8\t.7\t.6", "Smoker"],
  ["Smoker\tAge\tP(True)\nTrue\tTrue\t.1\n\tFalse\t.2\nFalse\tTrue\t.3\n\tFalse\t.4", "Smoker"],
  ["Yes\tNo\nTable 1\n.1\t.9\n.2\t.8\n.3\t.7\n.4\t.6", "No"],
])("never places %j by position", (text, heading) => {
  expect(() => pasteIntoLastNode(booleans, text)).toThrow(heading);
});

test.each([
  "FALSE\tTRUE\nA\nTrue\t.9\t.1\nFalse\t.8\t.2",
  "\tFALSE\tTRUE\nA\t\t\nTrue\t.9\t.1\nFalse\t.8\t.2",
  "\tB\nA\tFALSE\tTRUE\nTrue\t.9\t.1\nFalse\t.8\t.2",
])("matches the columns of %j with one parent", (text) => {
  expect(pasteIntoLastNode(createTestNetwork({ A: ["True False"], B: ["True False", "A"] }), text).values).toEqual([
    0.1, 0.9, 0.2, 0.8,
  ]);
});
