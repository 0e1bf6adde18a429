import { InputError, withErrorLocation } from "../../text/input-error.ts";
import { checkLimit } from "../../text/limits.ts";
import { formatList } from "../../text/list-format.ts";
import type { Warnings } from "../common/messages.ts";
import { decodeFile } from "../file-text.ts";
import type { ParseOptions } from "../format.ts";
import { getFileStem, scanClassNames } from "./class-names.ts";
import { type HuginClass, readHuginClasses, withClassLocation } from "./hugin-syntax.ts";

export type ClassTable = ReadonlyMap<string, HuginClass>;

/** The last class that no other instantiates, preferring one with instances. In a recursive file, the last class. */
export function selectMainClass(classes: readonly HuginClass[]): HuginClass {
  const instantiated = new Set(classes.flatMap(({ instances }) => instances.map(({ className }) => className)));
  const roots = classes.filter(({ className = "" }) => !instantiated.has(className));
  return roots.findLast(({ instances }) => instances.length > 0) ?? roots.at(-1) ?? classes[classes.length - 1];
}

/** Returns a lookup that parses only the files whose classes are used, so that an unrelated file causes no error. */
function createClassFileLookup(classFiles: ParseOptions["classFiles"] = {}) {
  const files = Object.entries(classFiles).map(([filename, source]) => {
    const withFilename = <T>(action: () => T) => withErrorLocation(() => filename, action);
    const text = withFilename(() => decodeFile(source));
    let classes: HuginClass[] | undefined;
    const getClasses = () => (classes ??= withFilename(() => readHuginClasses(text, filename)));
    return { filename, declared: scanClassNames(text).declared, getClasses };
  });
  return (name: string): HuginClass | undefined => {
    const declaring = files.filter(({ declared }) => declared.has(name));
    const named = declaring.filter(({ filename }) => getFileStem(filename) === name.toLowerCase());
    const candidates = named.length > 0 ? named : declaring;
    if (candidates.length > 1) {
      const filenames = candidates.map(({ filename }) => filename);
      const message = `The class ${name} is defined in ${formatList(filenames)}. Keep only one of these files.`;
      throw new InputError(message, "ambiguous-name", { name, filenames });
    }
    return candidates[0]?.getClasses().find(({ className }) => className === name);
  };
}

/** The classes that `main` instantiates at any depth. `ownClasses`, of the same file, take precedence over `classFiles`. */
export function resolveClasses(
  main: HuginClass,
  ownClasses: readonly HuginClass[],
  { classFiles }: ParseOptions,
  warnings: Warnings,
): ClassTable {
  const ownByName = new Map(ownClasses.map((each) => [each.className, each]));
  const findInFiles = createClassFileLookup(main.instances.length > 0 ? classFiles : {});
  const table = new Map<string, HuginClass>();
  const missingNames = new Set<string>();
  const usedClasses = new Set([main]);
  for (const { instances } of usedClasses) {
    for (const { className } of instances) {
      if (table.has(className) || missingNames.has(className)) continue;
      const found = ownByName.get(className) ?? findInFiles(className);
      if (found) {
        table.set(className, found);
        usedClasses.add(found);
      } else missingNames.add(className);
    }
  }
  if (missingNames.size > 0) {
    const classes = [...missingNames];
    const filenames = formatList(classes.map((name) => `${name}.oobn`));
    const message = `The file has instances of classes that it does not define. Supply their files: ${filenames}.`;
    throw new InputError(message, "missing-classes", { classes });
  }
  for (const unused of ownClasses.filter((each) => !usedClasses.has(each)))
    warnings.add(`Classes that ${main.className} does not use are left out`, unused.className ?? "");
  return table;
}

/** Refuses recursion, and a class whose expansion would exceed a limit, without expanding it. */
export function checkExpansion(main: HuginClass, classes: ClassTable): void {
  type Counts = Record<"nodes" | "items" | "instances" | "depth", number>;
  const cache = new Map<HuginClass, Counts>();
  const countExpansion = (owner: HuginClass, path: readonly HuginClass[]): Counts => {
    checkLimit("groupDepth", path.length, "levels of nested instances");
    const { declarations, potentials, instances } = owner;
    const lists = [
      ...declarations.flatMap(({ fields }) => [...fields.values()].map(({ items }) => items)),
      ...potentials.map(({ parents }) => parents),
      ...instances.flatMap(({ inputs, outputs }) => [inputs, outputs]),
    ];
    const items = lists.reduce((sum, { length }) => sum + length, potentials.length);
    const counts = { nodes: declarations.length, items, instances: instances.length, depth: 0 };
    const enclosing = [...path, owner];
    for (const { name, className, offset } of instances) {
      const inner = classes.get(className) as HuginClass;
      if (enclosing.includes(inner)) {
        const cycle = [...enclosing.slice(enclosing.indexOf(inner)), inner].map((each) => each.className);
        withClassLocation(owner, offset, () => {
          const message = `The instance ${name} makes the class ${className} recursive: ${cycle.join(" contains ")}.`;
          throw new InputError(message, "cycle", { classes: cycle });
        });
      }
      const innerCounts = cache.get(inner) ?? countExpansion(inner, enclosing);
      for (const key of ["nodes", "items", "instances"] as const) counts[key] += innerCounts[key];
      counts.depth = Math.max(counts.depth, innerCounts.depth + 1);
    }
    cache.set(owner, counts);
    return counts;
  };
  if (main.instances.length === 0) return;
  const { nodes, items, instances, depth } = countExpansion(main, []);
  checkLimit("groupDepth", depth, "levels of nested instances");
  checkLimit("groups", instances, "instances");
  checkLimit("nodes", nodes, "nodes in the instances");
  checkLimit("networkCells", items, "states, links and attributes in the instances");
}
