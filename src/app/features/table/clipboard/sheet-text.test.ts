import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createLabelledSheet, formatSheetNumber } from "../../../../core/dataset/clipboard/table-copy.ts";
import { pasteSheet } from "../../../../core/dataset/clipboard/table-paste.ts";
import { cellValue } from "../../../../core/network/cell.ts";
import { createTestNetwork } from "../../../../core/network/network.fixture.ts";
import { getNode, getParents } from "../../../../core/network/network.ts";
import { changeRows } from "../../../../core/network/table-edits.ts";
import { countRows } from "../../../../core/network/table-layout.ts";
import { parseSheet, serializeSheet } from "./sheet-text.ts";

function getLastTable(network) {
  const node = network.nodes.at(-1);
  return { node, parents: getParents(network, node) };
}

/** Pastes into the last node's table, and gives its values. */
function pasteValues(network, text, { unit = "probability", ...selection } = {}) {
  const table = getLastTable(network);
  const rows = Array.from({ length: countRows(table.parents) }, (_, row) => row);
  const { top = 0, left = 0, bottom = top, right = left } = selection;
  const { changes } = pasteSheet(table, parseSheet(text), { rows, top, left, bottom, right }, unit);
  const { cells } = getNode(changeRows(network, table.node, changes), table.node.id).definition;
  return cells.map((cell) => (cell === null ? null : cellValue(cell)));
}

function copyTableText(network, write = (cell) => formatSheetNumber(cell, "probability")) {
  const { node, parents } = getLastTable(network);
  return serializeSheet(createLabelledSheet(node, parents, write));
}

const createMeatNetwork = (cells) =>
  createTestNetwork({ Meat: ["Infected Clean"], Test: ["Positive Negative", "Meat", cells] });
const booleans = createTestNetwork({ A: ["True False"], B: ["True False"], C: ["True False", "A B"] });
const digits = createTestNetwork({ A: ["0 1"], B: ["0 1", "A"] });
const three = createTestNetwork({ A: ["a b"], B: ["x y"], C: ["low mid high", "A B"] });

describe("a table as people write it", () => {
  test.each([
    ["plain", "0.9\t0.1\n0.25\t0.75"],
    ["CRLF and trailing tabs", "0.9\t0.1\t\t\r\n0.25\t0.75\t\t\r\n"],
    ["margins", "\t\t\n\t0.9\t0.1\n\t0.25\t0.75\n\t\t\n"],
    ["percent signs", "90%\t10 %\n25%\t75%"],
    ["bare percentages", "90\t10\n25\t75"],
    ["some percent signs", "90%\t0.1\n.25\t75%"],
    ["decimal commas", "0,9\t0,1\n0,25\t0,75"],
    ["semicolons", "Meat;Positive;Negative\nInfected;0,9;0,1\nClean;0,25;0,75"],
    ["commas", "Meat,Positive,Negative\nInfected,0.9,0.1\nClean,0.25,0.75"],
    ["commas and spaces", "0.9, 0.1\n0.25, 0.75"],
    ["quoted decimal commas", '"0,9","0,1"\n"0,25","0,75"'],
    ["spaces", " 0,9   0,1\n25 % 75 %"],
    ["fractions and formulas", "9/10\t1e-1\n=1/4\t'3/4"],
    ["a header", "Positive\tNegative\n0.9\t0.1\n0.25\t0.75"],
    ["columns in another order", "negative\tPOSITIVE\n0.1\t0.9\n0.75\t0.25"],
    ["row labels", "clean\t0.25\t0.75\ninfected\t0.9\t0.1"],
    ["an empty corner", "\tPositive\tNegative\nClean\t0.25\t0.75\nInfected\t0.9\t0.1"],
    ["labels last", "Positive\tNegative\tMeat\n0.25\t0.75\tClean\n0.9\t0.1\tInfected"],
    ["a title and empty rows", "P(Test | Meat)\n\nMeat\tPositive\tNegative\n\nInfected\t.9\t.1\n\t\t\nClean\t.25\t.75"],
    ["a title alone", "Table 3, by Ann\t\n0.9\t0.1\n\n0.25\t0.75"],
    ["sums and notes", "Meat\tPositive\tNegative\tSum\tSource\nInfected\t.9\t.1\t1\tlab\nClean\t.25\t.75\t1\t"],
    ["events as labels", "\tP(Test=Positive)\tP(Negative)\nMeat = Infected\t.9\t.1\nMeat=Clean\t.25\t.75"],
    ["one column", "0.9\n0.25"],
    ["one column with decimal commas", "0,9\r\n0,25\r\n"],
    ["one column under a title", "Answers\n90%\n25%"],
    ["one named column", "Meat\tP(Negative)\nClean\t0.75\nInfected\t0.1"],
    ["one labelled column", "Clean\t0.25\nInfected\t0.9"],
    ["states down the side", "Meat\tInfected\tClean\nPositive\t0.9\t0.25\nNegative\t0.1\t0.75"],
    ["states down the side alone", "Negative\t10\t75\nPositive\t90\t25"],
  ])("%s", (_, text) => {
    expect(pasteValues(createMeatNetwork(), text)).toEqual([0.9, 0.1, 0.25, 0.75]);
    expect(pasteValues(createMeatNetwork([0.5, 0.5, 0.5, 0.5]), text)).toEqual([0.9, 0.1, 0.25, 0.75]);
  });

  test.each([
    [
      "parents in another order",
      "B\tA\tTRUE\tFALSE\nTRUE\tTRUE\t.1\t.9\nTRUE\tFALSE\t.3\t.7\nFALSE\tTRUE\t.2\t.8\nFALSE\tFALSE\t.4\t.6",
    ],
    ["no header", "False\tFalse\t.4\t.6\nTrue\tTrue\t.1\t.9\nTrue\tFalse\t.2\t.8\nFalse\tTrue\t.3\t.7"],
    ["merged labels", "A\tB\tP(true)\nTrue\tTrue\t.1\n\tFalse\t.2\nFalse\tTrue\t.3\n\tFalse\t.4"],
    ["GeNIe's layout", "A\tTrue\t\tFalse\t\nB\tTrue\tFalse\tTrue\tFalse\nTrue\t.1\t.2\t.3\t.4\nFalse\t.9\t.8\t.7\t.6"],
  ])("nodes that share state names: %s", (_, text) => {
    expect(pasteValues(booleans, text)).toEqual([0.1, 0.9, 0.2, 0.8, 0.3, 0.7, 0.4, 0.6]);
  });

  test("row sums determine the orientation when the labels are ambiguous", () => {
    const network = createTestNetwork({ A: ["True False"], B: ["True False", "A"] });
    expect(pasteValues(network, "A\tTrue\tFalse\nTrue\t.9\t.1\nFalse\t.2\t.8")).toEqual([0.9, 0.1, 0.2, 0.8]);
    expect(pasteValues(network, "A\tTrue\tFalse\nTrue\t.9\t.2\nFalse\t.1\t.8")).toEqual([0.9, 0.1, 0.2, 0.8]);
  });

  test.each([
    "0\t1\n.3\t.7",
    "0\t1\n0\t1\n.3\t.7",
    "1\t0\n1\t0\n.7\t.3",
    "A\t1\t0\n1\t.7\t.3\n0\t1\t0",
    "\t0\t1\n1\t.3\t.7\n0\t0\t1",
    "1\t.3\t.7\n0\t0\t1",
  ])("states named by digits: %j", (text) => {
    expect(pasteValues(digits, text)).toEqual([0, 1, 0.3, 0.7]);
  });

  test("unnamed parents are identified by their states", () => {
    expect(pasteValues(three, "y\ta\t.2\t.3\t.5").slice(0, 6)).toEqual([null, null, null, 0.2, 0.3, 0.5]);
  });

  test.each([".2\t.3\t.5", ".2\n.3\n.5", "high\t50\nlow\t20\nmid\t30", "mid\tlow\n.3\t.2"])(
    "no parents: %j",
    (text) => {
      expect(pasteValues(createTestNetwork({ C: ["low mid high"] }), text)).toEqual([0.2, 0.3, 0.5]);
    },
  );

  test("utilities", () => {
    const [a, b] = createTestNetwork({ A: ["a b"], U: ["u", "A"] }).nodes;
    const network = { nodes: [a, { ...b, kind: "utility", states: [] }] };
    for (const text of ["-20\n100", "A\tUtility\nb\t100\na\t-20", "A\tEuros\nb\t100\na\t-20", "b\t100\na\t-20"]) {
      expect(pasteValues(network, text, { unit: "percent" })).toEqual([-20, 100]);
    }
    expect(pasteValues(network, "-1,500,000\t\n$20\t")).toEqual([-1_500_000, 20]);
  });
});

describe("the selection", () => {
  test("takes a part of a table, and repeats what fits it several times", () => {
    expect(pasteValues(createMeatNetwork(), ".2\t.8", { top: 1, left: 1 })).toEqual([null, null, 0.2, 0.8]);
    expect(pasteValues(createMeatNetwork(), ".2\t.8", { bottom: 1 })).toEqual([0.2, 0.8, 0.2, 0.8]);
    expect(pasteValues(createMeatNetwork(), ".5", { bottom: 1, right: 1 })).toEqual([0.5, 0.5, 0.5, 0.5]);
  });

  test("does not shift a whole table", () => {
    expect(pasteValues(createMeatNetwork(), "1\t0\n0\t1", { top: 1, left: 1 })).toEqual([1, 0, 0, 1]);
  });

  test("blank cells keep their positions", () => {
    expect(pasteValues(booleans, ".1\n\n.3\n.4")).toEqual([0.1, 0.9, null, null, 0.3, 0.7, 0.4, 0.6]);
    expect(pasteValues(createMeatNetwork(), "\t.1\n\t.75")).toEqual([0.9, 0.1, 0.25, 0.75]);
  });

  test("the header's unit holds unless whole rows say otherwise", () => {
    expect(pasteValues(createMeatNetwork(), "90\n0.5", { unit: "percent" })).toEqual([0.9, 0.1, 0.005, 0.995]);
    expect(pasteValues(createMeatNetwork(), ".9\t.1\n.25\t.75", { unit: "percent" })).toEqual([0.9, 0.1, 0.25, 0.75]);
  });
});

test.each([
  [createMeatNetwork(), ".9\t.1\n.2\t.8\n.3\t.7", /3 rows.*shows 2/],
  [createMeatNetwork(), ".2\t.3\t.5\n.2\t.3\t.5", /3 columns.*shows 2/],
  [createMeatNetwork(), ".9\t.1\n.2", /Row 2.*1 cell/],
  [createMeatNetwork(), ".9\t.1\n.2\tabc", /Row 2, column 2.*Negative.*Clean.*"abc"/],
  [createMeatNetwork(), "abc\t.1\n.2\t.8", /Row 1, column 1.*"abc"/],
  [createMeatNetwork(), "abc\n.2", /Row 1, column 1.*"abc"/],
  [createMeatNetwork(), "hello", /"hello" is not a number/],
  [createMeatNetwork(), "1.1\t-0.1\n.2\t.8", /negative/],
  [createMeatNetwork(), "Yes\tNo\n.9\t.1\n.2\t.8", /"No" is not a state of Test/],
  [createMeatNetwork(), "Positive\tNegatve\n.9\t.1\n.2\t.8", /"Negatve" is not a state of Test/],
  [createMeatNetwork(), "Infected\t.9\t.1\nClaen\t.2\t.8", /"Claen" is not a state of Meat/],
  [createMeatNetwork(), "Infcted\t.9\t.1\nClean\t.2\t.8", /"Infcted" is not a state of Meat/],
  [createMeatNetwork(), "Clean\t.9\t.1\nClean\t.2\t.8", /Meat = Clean comes twice/],
  [createMeatNetwork(), "Meat\tInfected\tClean\nPositive\t.9\tabc\nNegative\t.1\t.8", /"abc"/],
  [createMeatNetwork(), ".9\t.1\n20\t80", /probabilities or percentages/],
  [createMeatNetwork(), "90\n25", /more than 1/],
  [createMeatNetwork(), "0,1\n1,0", /decimals or separate/],
  [createMeatNetwork(), "\t\n", /no numbers/],
  [digits, "0\t.3\n1\t.8", /first column/],
  [booleans, "True\tFalse\n.1\t.9\n.2\t.8\n.3\t.7", /followed by 3 rows.*shows 4/],
  [booleans, ".1\n\n.3", /empty lines/],
  [three, "A\tlow\tmid\thigh\na\t.2\t.3\t.5", /No column holds the states of B/],
])("rejects invalid paste %#", (network, text, message) => {
  expect(() => pasteValues(network, text)).toThrow(message);
});

describe("a copied table", () => {
  test("has labels that stay text, and no fraction", () => {
    const network = createTestNetwork({ A: ["=1+1 1-5"], B: ["@x 2", "A", ["1/4", "3/4", null, null]] });
    expect(copyTableText(network)).toBe("A\t'@x\t2\n'=1+1\t0.25\t0.75\n'1-5\t\t");
    expect(pasteValues(network, "A\t@x\t2\n'1-5\t.1\t.9\n=1+1\t1\t0")).toEqual([1, 0, 0.1, 0.9]);
  });

  test("keeps an edited row as it comes back, and takes a small change", () => {
    const network = createMeatNetwork([0.9, { remainder: 0.1 }, 0.1234, 0.8766]);
    expect(pasteValues(network, ".5\t.1\n.123\t.877")).toEqual([0.5, 0.1, 0.123, 0.877]);
  });

  const names = [
    "True",
    "False",
    "0",
    "1",
    "2",
    "=1+1",
    "-5",
    "1/2",
    "a,b",
    "x;y",
    'q"q',
    "A",
    "B",
    "__proto__",
    "0.5",
  ];
  const states = fc.shuffledSubarray(names, { minLength: 1, maxLength: 3 }).map((list) => list.join(" "));
  const cell = fc.constantFrom(null, 0, 1, 0.5, 50, "1/3", "1/600", 0.1234567890123, 1.23456789e-12);
  const networks = fc
    .tuple(states, states, states, fc.constantFrom("", "A", "B A"), fc.array(cell, { minLength: 27, maxLength: 27 }))
    .map(([a, b, c, parents, cells]) => {
      const lines = { A: [a], B: [b], C: [c, parents] };
      return createTestNetwork({
        ...lines,
        C: [c, parents, cells.slice(0, createTestNetwork(lines).nodes[2].definition.cells.length)],
      });
    });

  test("changes no cell when it comes back untouched, even rounded by the spreadsheet", () => {
    const formatRounded = (each) =>
      each === null ? "" : String(Number(cellValue(each).toPrecision(9))).replace(".", ",");
    fc.assert(
      fc.property(networks, (network) => {
        const table = getLastTable(network);
        fc.pre(table.parents.length + table.node.states.length > 1);
        const rows = Array.from({ length: countRows(table.parents) }, (_, row) => row);
        const target = { rows, top: 0, left: 0, bottom: 0, right: 0 };
        for (const text of [copyTableText(network), copyTableText(network, formatRounded)]) {
          expect(pasteSheet(table, parseSheet(`${text}\r\n`), target, "probability").changes.size, text).toBe(0);
        }
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});
