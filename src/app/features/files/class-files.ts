import { CLASS_FILE_PATTERN, scanClassNames } from "../../../core/formats/hugin/class-names.ts";
import { LIMITS } from "../../../core/text/limits.ts";

/** Those of `files` that define a Hugin class which another of them needs. Empty if that is true of all of them. */
export async function findClassFiles(files: readonly File[]): Promise<File[]> {
  const candidates = files.filter(({ name, size }) => CLASS_FILE_PATTERN.test(name) && size <= LIMITS.fileBytes);
  const scans = await Promise.all(candidates.map(async (file) => scanClassNames(await file.text())));
  const externalNames = new Set(
    scans.flatMap(({ declared, instantiated }) => [...instantiated].filter((name) => !declared.has(name))),
  );
  const classFiles = candidates.filter((_, index) =>
    [...scans[index].declared].some((name) => externalNames.has(name)),
  );
  return classFiles.length < candidates.length ? classFiles : [];
}
