/** Which of the open files stay when new ones arrive for the same study. */
import type { Match } from "../studies/runner";

/** New companions either belong to the open data by name, or are what it still lacks. */
function completes(open: readonly Match[], added: readonly Match[]): boolean {
  return added.every(
    ({ stem, role, isCompanion }) =>
      stem === undefined ||
      (isCompanion &&
        (open.some((file) => file.stem === stem) || !open.some((file) => file.role === role))),
  );
}

function replaces(file: Match, old: Match): boolean {
  return file.role === old.role && (!old.isCompanion || file.stem === old.stem);
}

/** A new data set keeps nothing of another name: a borrowed .fam would give a wrong answer silently. */
export function filesThatStay<File extends Match>(
  open: readonly File[],
  added: readonly Match[],
): File[] {
  const isSameData = completes(open, added);
  return open.filter(
    (old) =>
      !added.some((file) => replaces(file, old)) &&
      (isSameData || old.stem === undefined || added.some(({ stem }) => stem === old.stem)),
  );
}
