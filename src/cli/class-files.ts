import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { CLASS_FILE_PATTERN, getFileStem } from "../core/formats/hugin/class-names.ts";
import { wrapSystemError } from "./system-error.ts";

/** The unread files beside `path` that are named for `classNames` or, if there are none, all unread .oobn files. */
export async function findClassFiles(
  path: string,
  classNames: readonly string[],
  readPaths: readonly string[],
): Promise<string[]> {
  const directory = dirname(path);
  const entries = await readdir(directory, { withFileTypes: true }).catch((error) => {
    throw wrapSystemError(error, `Cannot list ${directory} for the classes of ${path}`);
  });
  const unreadPaths = entries
    .filter((entry) => !entry.isDirectory() && entry.name !== basename(path) && CLASS_FILE_PATTERN.test(entry.name))
    .map(({ name }) => join(directory, name))
    .filter((each) => !readPaths.includes(each));
  const stems = new Set(classNames.map((name) => name.toLowerCase()));
  const namedPaths = unreadPaths.filter((each) => stems.has(getFileStem(each)));
  return namedPaths.length > 0 ? namedPaths : unreadPaths.filter((each) => /\.oobn$/i.test(each));
}
