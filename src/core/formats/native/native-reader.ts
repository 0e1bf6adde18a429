import type { NetworkDocument } from "../../document/document.ts";
import { normaliseName } from "../../network/names.ts";
import { InputError } from "../../text/input-error.ts";
import { Warnings } from "../common/messages.ts";
import type { Parsed } from "../format.ts";
import { isJsonObject, parseJson } from "./json.ts";
import { readChoices } from "./native-choices.ts";
import { readFindings } from "./native-findings.ts";
import { readGroups } from "./native-groups.ts";
import { readLesson } from "./native-lesson.ts";
import { readNodes } from "./native-nodes.ts";
import { FILE, NOTE, readFields, SCENARIO } from "./native-schema.ts";
import { NATIVE_FORMAT, NATIVE_VERSION } from "./native-version.ts";

type Json = Record<string, unknown>;

/** Step i takes a file from version i + 1 to version i + 2. */
const MIGRATIONS: readonly ((file: Json) => Json)[] = [
  // Version 2 only adds optional fields.
  (file) => ({ ...file, version: 2 }),
];

export function isNativeText(text: string): boolean {
  return /^\s*\{|"format"\s*:\s*"bayesboard"/.test(text.slice(0, 10_000));
}

function isNativeFile(file: Json): boolean {
  return typeof file.format === "string" ? normaliseName(file.format) === NATIVE_FORMAT : "nodes" in file;
}

function migrate(file: unknown): Json {
  if (!isJsonObject(file) || !isNativeFile(file)) {
    throw new InputError(
      `This JSON is not a network: one has "format": "${NATIVE_FORMAT}" and a list of "nodes".`,
      "unknown-format",
    );
  }
  const input = file.version ?? 1;
  const version = typeof input === "object" ? Number.NaN : Number(input);
  if (version > NATIVE_VERSION) {
    const message = `This file is version ${version}, from a newer Bayesboard; this one reads up to version ${NATIVE_VERSION}. Update Bayesboard to open it.`;
    throw new InputError(message, "unsupported-version", { version, maxVersion: NATIVE_VERSION });
  }
  if (!Number.isInteger(version) || version < 1)
    throw new InputError('The "version" must be a whole number from 1.', "invalid-field", { field: "version" });
  return MIGRATIONS.slice(version - 1).reduce((older, step) => step(older), file);
}

export function readNative(text: string): Parsed {
  const warnings = new Warnings();
  return readNativeObject(parseJson(text, warnings), warnings);
}

/** Reads a native file that is already parsed as JSON. The caller validates the result. */
export function readNativeObject(json: unknown, warnings = new Warnings()): Parsed {
  const file = readFields(FILE, migrate(json), "the network", warnings);
  const { $schema, format, version, nodes, groups, findings, scenarios, choices, notes, lesson, ...metadata } = file;
  const network: NetworkDocument = {
    ...metadata,
    nodes: readNodes(nodes, warnings),
    findings: [],
    notes: notes.map((note, index) => ({
      id: `note${index}`,
      ...readFields(NOTE, note, `note ${index + 1}`, warnings),
    })),
  };
  const parsedScenarios = scenarios.map((entry, index) => {
    const { name, findings: input } = readFields(SCENARIO, entry, `scenario ${index + 1}`, warnings);
    return { id: `scenario${index}`, name, findings: readFindings(input, network, `the scenario ${name}`, warnings) };
  });
  const document = {
    ...readGroups(groups, network, warnings),
    findings: readFindings(findings, network, "the findings", warnings),
    ...(parsedScenarios.length > 0 && { scenarios: parsedScenarios }),
    ...(lesson.length > 0 && { lesson: readLesson(lesson, network.nodes, warnings) }),
  };
  const choicesField = choices !== undefined && { choices: readChoices(choices, document, warnings) };
  return { network: { ...document, ...choicesField }, warnings: warnings.list() };
}
