/** Which study a set of files is for. */
import { formatNames } from "../report/format";
import { fileError, InputError } from "../report/input-error";
import type { Match } from "../studies/runner";
import { STUDY_IDS, type StudyId } from "../studies/table";
import type { IdentifiedFile } from "./identify";
import { filesThatStay } from "./replace-files";

/** A file, and how it fits into one study. */
type MatchedFile = IdentifiedFile & Match;

export interface Choice {
  study: StudyId;
  files: MatchedFile[];
}

export const MAX_FOLDER_FILES = 10_000;

const WEIGHTS = { certain: 3, likely: 2, possible: 1 };

/** JSON that no study wants can only be a Report, and is refused as one if it is not. */
export function isSavedReport({ kind, matches }: IdentifiedFile): boolean {
  return kind === "json" && matches.size === 0;
}

/** Those of the files that the study can read. */
function matchedTo(study: StudyId, files: readonly IdentifiedFile[]): MatchedFile[] {
  return files.flatMap(({ ref, kind, matches }) => {
    const match = matches.get(study);
    return match ? [{ ref, kind, matches, ...match }] : [];
  });
}

/** Files that would play the same role, where there is room for one. */
function clashAmong(files: readonly MatchedFile[]): MatchedFile[] {
  const single = files.filter(({ many }) => !many);
  const groups = single.map((file) => single.filter(({ role }) => role === file.role));
  return groups.find(({ length }) => length > 1) ?? [];
}

/** The studies that would take all these files, the surest first. */
export function choicesFor(files: readonly IdentifiedFile[]): Choice[] {
  const weight = (choice: Choice): number =>
    Math.max(0, ...choice.files.map(({ confidence }) => WEIGHTS[confidence]));
  return STUDY_IDS.map((study) => ({ study, files: matchedTo(study, files) }))
    .filter((choice) => choice.files.length === files.length)
    .toSorted(
      (a, b) => weight(b) - weight(a) || clashAmong(a.files).length - clashAmong(b.files).length,
    );
}

/** Whether each file would be studied alone in the same way, as two profiles would. */
export function areForComparing(files: readonly IdentifiedFile[]): boolean {
  const matched = choicesFor(files).at(0)?.files ?? [];
  return (
    matched.length > 1 &&
    matched.every(
      ({ role, many, confidence }) =>
        role === matched[0].role && !many && confidence !== "possible",
    )
  );
}

function refusal(files: readonly IdentifiedFile[], named?: StudyId): InputError {
  const who = named ? `the study ${named} does not read` : "no study reads";
  const unwanted = files.find(({ matches }) => (named ? !matches.has(named) : matches.size === 0));
  if (unwanted) return fileError(unwanted.ref.name, null, `${who} this kind of file.`);
  return new InputError(
    `${formatNames(files.map(({ ref }) => ref.name))}: ${who} these together. Open them one at a time.`,
  );
}

/** Whether some file is in a format that is the study's own. */
function isCertain({ files }: Choice): boolean {
  return files.some(({ confidence }) => confidence === "certain");
}

interface Context {
  /** Files that came before. They stay until a new one takes their role. */
  earlier?: readonly IdentifiedFile[];
  /** The study that they were for, if that may have been another. */
  earlierStudy?: StudyId;
  /** The study that the user asked for. */
  named?: StudyId;
  /** A study that has asked for a file. It gets any that is not plainly another's. */
  waiting?: StudyId;
}

function bestChoice(
  files: readonly IdentifiedFile[],
  { named, waiting }: Context,
): Choice | undefined {
  const choices = choicesFor(files);
  if (named) return choices.find(({ study }) => study === named);
  const awaited = choices.find(({ study }) => study === waiting);
  return awaited && (isCertain(awaited) || !isCertain(choices[0])) ? awaited : choices[0];
}

/** Index files, which people select along with their data, are passed over. */
export function chooseStudy(added: readonly IdentifiedFile[], context: Context = {}): Choice {
  const fresh = added.filter(({ kind }) => kind !== "index");
  if (fresh.length === 0 && added.length > 0) {
    const cause = "this is only an index. Use the file that it belongs to.";
    throw fileError(added[0].ref.name, null, cause);
  }
  const choice = bestChoice(fresh, context);
  if (!choice) throw refusal(fresh, context.named);
  const { study, files } = choice;

  const clash = clashAmong(files);
  if (clash.length > 0) {
    const names = formatNames(clash.map(({ ref }) => ref.name));
    throw new InputError(`${names}: only one of these can be the ${clash[0].role}.`);
  }

  // A population map makes sense of the HDF5 file before it; a VCF has no use for an earlier table.
  const { earlier = [], earlierStudy = study } = context;
  const carried =
    earlierStudy === study
      ? earlier
      : earlier.filter(({ kind }) => kind === "hdf5" && !isCertain(choice));
  const open = matchedTo(study, carried);
  const isAskedFor = [context.named, context.waiting].includes(study);
  for (const { ref, role, doubt } of files) {
    const isStray = !isAskedFor && files.length === 1;
    if (doubt && (isStray || open.some((file) => file.role === role)))
      throw fileError(ref.name, null, doubt);
  }
  return { study, files: [...filesThatStay(open, files), ...files] };
}
