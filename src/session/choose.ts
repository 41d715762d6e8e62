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

const WEIGHTS = { certain: 3, likely: 2, possible: 1, "if asked": 0 };

/** JSON that no study wants can only be a Report, and is refused as one if it is not. */
export function isSavedReport({ kind, matches }: IdentifiedFile): boolean {
  return kind === "json" && matches.size === 0;
}

/** Those of the files that the study can read. */
function matchedTo(study: StudyId, files: readonly IdentifiedFile[]): MatchedFile[] {
  return files.flatMap(({ ref, kind, matches, advice }) => {
    const match = matches.get(study);
    return match ? [{ ref, kind, matches, advice, ...match }] : [];
  });
}

/** Files that would play the same role, where there is room for one. */
function clashAmong(files: readonly MatchedFile[]): MatchedFile[] {
  const single = files.filter(({ many }) => !many);
  const groups = single.map((file) => single.filter(({ role }) => role === file.role));
  return groups.find(({ length }) => length > 1) ?? [];
}

function weightOf({ files }: Choice): number {
  return Math.max(0, ...files.map(({ confidence }) => WEIGHTS[confidence]));
}

/** The studies that would take all these files if asked, the surest first. */
function willingFor(files: readonly IdentifiedFile[]): Choice[] {
  return STUDY_IDS.map((study) => ({ study, files: matchedTo(study, files) }))
    .filter((choice) => choice.files.length === files.length)
    .toSorted(
      (a, b) =>
        weightOf(b) - weightOf(a) || clashAmong(a.files).length - clashAmong(b.files).length,
    );
}

/** Those of them that something in the files points to. */
export function choicesFor(files: readonly IdentifiedFile[]): Choice[] {
  return willingFor(files).filter((choice) => files.length === 0 || weightOf(choice) > 0);
}

/** Whether each file would be studied alone in the same way, as two profiles would. */
export function areForComparing(files: readonly IdentifiedFile[]): boolean {
  const matched = choicesFor(files).at(0)?.files ?? [];
  return (
    matched.length > 1 &&
    matched.every(
      ({ role, many, confidence }) =>
        role === matched[0].role && !many && WEIGHTS[confidence] > WEIGHTS.possible,
    )
  );
}

function refusal(files: readonly IdentifiedFile[], named?: StudyId): InputError {
  const who = named ? `the study ${named} does not read` : "no study reads";
  const unclaimed = files.find(({ advice }) => advice);
  if (unclaimed?.advice && !named) return fileError(unclaimed.ref.name, null, unclaimed.advice);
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
  { named, waiting, earlier = [] }: Context,
): Choice | undefined {
  const choiceOf = (id?: StudyId): Choice | undefined =>
    willingFor(files).find(({ study }) => study === id);
  if (named) return choiceOf(named);
  const best = choicesFor(files).at(0);
  const awaited = choiceOf(waiting);
  if (!awaited || (best && isCertain(best) && !isCertain(awaited))) return best;
  // A file that points to no study may fill a gap among the open files, but replaces none.
  const isTaken = matchedTo(awaited.study, earlier).some(
    ({ role }) => role === awaited.files[0]?.role,
  );
  return weightOf(awaited) === 0 && isTaken ? best : awaited;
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
  return { study, files: [...filesThatStay(open, files), ...files] };
}
