/**
 * In menu order, and apart from `format-table.ts`, so that a menu can list the formats without loading them.
 * `extensions` are in lower case, with the usual one first.
 */
const ENTRIES = [
  { name: "Bayesboard", extensions: [".bayes.json", ".json"], canWrite: true },
  { name: "Netica", extensions: [".dne", ".dnet"], canWrite: true },
  { name: "GeNIe", extensions: [".xdsl"], canWrite: true },
  { name: "Hugin", extensions: [".net", ".oobn"], canWrite: true },
  { name: "XMLBIF", extensions: [".xmlbif", ".bifxml", ".xml"], canWrite: true },
  { name: "BIF", extensions: [".bif"], canWrite: true },
  { name: "UAI", extensions: [".uai"], canWrite: true },
  { name: "OpenMarkov", extensions: [".pgmx"], canWrite: false },
  { name: "MSBN", extensions: [".dsc"], canWrite: false },
] as const;

export type FormatName = (typeof ENTRIES)[number];

export const FORMAT_NAMES: readonly (FormatName & { readonly extensions: readonly string[] })[] = ENTRIES;
