import type { Page } from "@playwright/test";
import { computeReport } from "../../src/core/export/report/report-content.ts";
import { writeReport } from "../../src/core/export/report/report-html.ts";
import * as library from "../../src/index.ts";

export interface Subject {
  /** With its findings, laid out. */
  readonly network: library.NetworkDocument;
  /** The same without positions, as a native file. */
  readonly text: string;
  readonly target: library.Node;
  readonly cases: library.Cases;
  readonly casesFile: string;
}

export interface Feature {
  readonly name: string;
  readonly library: (subject: Subject) => unknown;
  /** The command, and what follows the network's file. */
  readonly command?: (subject: Subject) => readonly string[];
  /** Performs the set-up, and returns the action to time. */
  readonly editor: (page: Page, subject: Subject) => Promise<() => Promise<unknown>>;
}

const getEvidenceOptions = ({ network }: Subject) => library.namedCase(network, network.findings);
const createQuestion = ({ target }: Subject) => `P(${target.name} | findings)`;
const createButtonAction = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

function createPaletteAction(name: string) {
  return async (page: Page) => {
    await page.keyboard.press("Control+k");
    await page.getByRole("dialog").getByRole("combobox").fill(name);
    return () => page.keyboard.press("Enter");
  };
}

/** Times a button of a view, once that view is visible. */
function createViewAction(view: string, name: string, prepare?: (page: Page, subject: Subject) => Promise<unknown>) {
  return async (page: Page, subject: Subject) => {
    await (await createPaletteAction(view)(page))();
    await prepare?.(page, subject);
    await createButtonAction(page, name).waitFor();
    return () => createButtonAction(page, name).dispatchEvent("click");
  };
}

export const FEATURES: readonly Feature[] = [
  {
    name: "Open, lay out, answer",
    library: (subject) =>
      library
        .compile(library.placeNodes(library.parseNetwork(subject.text).network))
        .infer(getEvidenceOptions(subject)),
    command: () => ["query"],
    editor:
      async (page, { text }) =>
      () =>
        page
          .getByLabel("Open network")
          .setInputFiles({ name: "n.json", mimeType: "text/plain", buffer: Buffer.from(text) }),
  },
  {
    name: "Working, by elimination",
    library: (subject) => library.ask(subject.network, createQuestion(subject), { method: "elimination" }),
    command: (subject) => ["working", createQuestion(subject), "--method", "elimination"],
    editor: async (page, subject) => {
      await page.keyboard.press("Control+f");
      await page.getByRole("dialog").getByRole("combobox").fill(subject.target.name);
      await page.keyboard.press("Enter");
      return createViewAction("Show working", "Elimination")(page, subject);
    },
  },
  {
    name: "Why did this move?",
    library: ({ network, target }) =>
      library.influence(network, network.findings, { node: target.id, state: target.states[0].id }),
    editor: createPaletteAction("Why did this move"),
  },
  {
    name: "Most probable explanation",
    library: (subject) => library.mpe(subject.network, getEvidenceOptions(subject)),
    command: () => ["mpe"],
    editor: createPaletteAction("Most probable explanation"),
  },
  {
    name: "Sensitivity to findings",
    library: (subject) =>
      library.sensitivityToFindings(subject.network, subject.target.name, getEvidenceOptions(subject)),
    command: ({ target }) => ["sensitivity", "--target", target.name],
    editor: createPaletteAction("What should I find out"),
  },
  {
    name: "Tornado",
    library: (subject) =>
      library.sensitivityToParameters(subject.network, subject.target.name, "s0", getEvidenceOptions(subject)),
    command: ({ target }) => ["sensitivity", "--target", target.name, "--entries", "s0"],
    editor: createPaletteAction("Which numbers matter"),
  },
  {
    name: "Run 50 cases",
    library: ({ network, cases, target }) => {
      const answer = library.caseRunner({ ...network, findings: [] }, cases, [target]);
      return Array.from(cases.sheetIndices, (_, index) => answer(index));
    },
    command: ({ casesFile, target }) => ["run", casesFile, "--clear", "--target", target.name],
    editor: createViewAction("Cases", "Run and save results", (page, { casesFile }) =>
      page.getByLabel("File of cases").setInputFiles(casesFile),
    ),
  },
  {
    name: "Learn from them by EM",
    library: ({ network, cases }) => library.learnTables(network, cases),
    command: ({ casesFile }) => ["learn", casesFile, "-o", "learned.json"],
    editor: createViewAction("Learn tables", "Learn and preview"),
  },
  {
    name: "Report",
    library: ({ network, target }) =>
      writeReport(computeReport({ ...network, choices: { target: { node: target.id } } })),
    command: () => ["convert", "report.html"],
    editor: createViewAction("Report", "Download the report"),
  },
  {
    name: "SVG figure",
    library: ({ network }) => library.drawSvg(network),
    command: () => ["convert", "figure.svg"],
    editor: createPaletteAction("Download as SVG"),
  },
  {
    name: "Export to Netica",
    library: ({ network }) => library.writeNetwork(network, "n.dne"),
    command: () => ["convert", "n.dne"],
    editor: createViewAction("Export…", "Netica .dne"),
  },
];
