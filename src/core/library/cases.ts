import type { CaseSheet, Cases } from "../dataset/cases/cases.ts";
import * as matching from "../dataset/cases/column-matching.ts";
import { type MatchOptions, matchCases } from "../dataset/cases/match-cases.ts";
import { type CaseRecord, convertRecordsToSheet } from "../dataset/cases/records.ts";
import * as conversion from "../dataset/cases/sheet-conversion.ts";
import * as reader from "../formats/cases/read-cases.ts";
import { writeCasesCsv } from "../formats/cases/write-cases.ts";
import * as runner from "../learning/batch/case-runner.ts";
import * as simulation from "../learning/batch/simulate.ts";
import { findNode, getNode } from "../network/network.ts";
import type { ProgressCallback } from "../query/results/results.ts";
import { InputError } from "../text/input-error.ts";
import { type Network, toValidDocument } from "./public-network.ts";
import { type NodeReference, resolveNode, resolveNodeIds, resolveState } from "./references.ts";

/** Cases together with their source. */
export interface Dataset extends Cases {
  /** Identifies the cases after edits of the network, and gives the row numbers for warnings. */
  readonly sheet: CaseSheet;
  /** Names every row, column and value that is not used. */
  readonly remarks: readonly string[];
}

/** Validates `network`, and checks that `cases` were matched to its nodes. */
export function checkCases(network: Network, cases: Cases) {
  const document = toValidDocument(network);
  if (!cases?.states || !cases.nodes) {
    throw new InputError(
      "cases must be a result of createCases, simulateCases, casesOf or `await loadCases`.",
      "invalid-argument",
      { argument: "cases" },
    );
  }
  const id = cases.nodes.find((each) => !findNode(document, each));
  if (id === undefined) return document;
  throw new InputError(
    `The cases have a column for the node id "${id}", which is not in the network. Create them again for this network.`,
    "unknown-node",
    { id },
  );
}

function createDataset(network: Network, sheet: CaseSheet, options: MatchOptions): Dataset {
  const { cases, remarks } = matchCases(network, sheet, options);
  return { ...cases, sheet, remarks };
}

/**
 * Creates cases from records, matching keys and values as those of a case file are matched.
 * @param network The network that has the nodes and states.
 * @param records One object for each case, such as `{ Test: "Positive", Depth: 7.5 }`. An absent, null or NaN value is missing.
 * @param options The key of the case weights, and what to do with values that match no state.
 * @returns The cases, with `remarks` on unused keys and values.
 */
export function createCases(network: Network, records: readonly CaseRecord[], options: MatchOptions = {}): Dataset {
  return createDataset(toValidDocument(network), convertRecordsToSheet(records), options);
}

/**
 * Reads a case file and matches it to a network: `readCases`, `matchSheet` and `casesOf` in one call.
 * @param network The network that has the nodes and states.
 * @param source The text or bytes of a CSV, TSV, .cas or .xlsx file.
 * @param filename Is named in errors, and identifies a .cas file.
 * @param options A workbook's `sheet`, the column of `weights`, and what to do with `unmatched` values.
 * @returns The cases, with `remarks` on unused rows, columns and values.
 */
export async function loadCases(
  network: Network,
  source: string | Uint8Array,
  filename = "cases",
  options: MatchOptions & reader.ReadOptions = {},
): Promise<Dataset> {
  return createDataset(network, await readCases(source, filename, network, options), options);
}

/**
 * Serializes cases as CSV that `loadCases` reads back, with their weights and uncertain values.
 * @param network The network that has the nodes and states.
 * @param cases The cases.
 * @returns The text, with * for a missing value.
 */
export function writeCases(network: Network, cases: Cases): string {
  return [...writeCasesCsv(checkCases(network, cases), cases)].join("");
}

/**
 * Reads a case file as text, without matching it.
 * @param source The text or bytes of a CSV, TSV, .cas or .xlsx file.
 * @param filename Is named in errors, and identifies a .cas file.
 * @param network Its node names identify the header row.
 * @param options A workbook's `sheet`, and a progress callback.
 * @returns The sheet, for `matchSheet`.
 */
export async function readCases(
  source: string | Uint8Array,
  filename: string,
  network: Network,
  options?: reader.ReadOptions,
): Promise<CaseSheet> {
  return reader.readCases(source, filename, toValidDocument(network), options);
}

/**
 * Matches the columns and values of a sheet to nodes and states.
 * @param network The network that has the nodes and states.
 * @param sheet A result of `readCases`.
 * @param overrides Corrections by column index. A column's `role.node` and its values' states may be names.
 * @returns The match, for `casesOf`, with `remarks` on skipped rows and columns.
 */
export function matchSheet(
  network: Network,
  sheet: CaseSheet,
  overrides: matching.MatchOverrides = {},
): matching.MatchedSheet {
  const document = toValidDocument(network);
  const columns = new Map(overrides.columns);
  for (const [column, override] of columns) {
    if (typeof override.role !== "object") continue;
    const { node } = override.role;
    const values = new Map(override.values);
    for (const [text, mapping] of values)
      if (typeof mapping === "object") values.set(text, { state: resolveState(document, { node, ...mapping }).id });
    columns.set(column, { ...override, role: { node: resolveNode(document, node).id }, values });
  }
  return matching.matchSheet(document, sheet, { ...overrides, columns });
}

/**
 * Converts a matched sheet to cases. A value that matches no state throws, unless the match has `unmatched`.
 * @param network The network that the sheet was matched to.
 * @param matched A result of `matchSheet`.
 * @returns The cases.
 */
export function casesOf(network: Network, matched: matching.MatchedSheet): Cases {
  return conversion.casesOf(toValidDocument(network), matched);
}

/**
 * Samples cases from the joint distribution. Findings are ignored, and decisions are uniform.
 * @param network A network with complete tables.
 * @param options The `count` of cases, the fraction of `missing` values, and the `seed`.
 * @param onProgress Receives the completed fraction, from 0 to 1.
 * @returns The cases.
 */
export function simulateCases(
  network: Network,
  options: simulation.SimulationOptions,
  onProgress?: ProgressCallback,
): Cases {
  return simulation.simulateCases(toValidDocument(network), options, onProgress);
}

/**
 * Prepares inference on many cases.
 * @param network Its findings hold for every case, except on nodes that have a column.
 * @param cases The cases.
 * @param targets The nodes whose beliefs are computed.
 * @param onProgress Receives the completed fraction, from 0 to 1.
 * @returns A function from a case's index to its `status` and `numbers`: each target's beliefs in turn.
 */
export function caseRunner(
  network: Network,
  cases: Cases,
  targets: readonly NodeReference[],
  onProgress?: ProgressCallback,
): (index: number) => runner.CaseAnswer {
  const document = checkCases(network, cases);
  const nodes = (resolveNodeIds(document, targets) ?? []).map((id) => getNode(document, id));
  const runCase = runner.caseRunner(document, cases, nodes, onProgress);
  const count = cases.weights.length;
  return (index) => {
    if (Number.isInteger(index) && index >= 0 && index < count) return runCase(index);
    throw new InputError(`index must be an integer in [0, ${count - 1}]; got ${index}.`, "invalid-argument", { index });
  };
}
