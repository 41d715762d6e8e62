/** Which study a set of files is for. */
import { formatNames } from "../report/format";
import { fileError, InputError } from "../report/input-error";
import { STUDIES } from "../studies/table";
import type { ClaimedFile, StudyFile } from "./identify";

export interface Choice {
  study: string;
  files: StudyFile[];
}

export const MAX_FOLDER_FILES = 10_000;

const WEIGHTS = { certain: 3, likely: 2, possible: 1 };

/** JSON that no study wants can only be a Report, and is refused as one if it is not. */
export function isSavedReport({ kind, claims }: ClaimedFile): boolean {
  return kind === "json" && Object.keys(claims).length === 0;
}

/** Files that would play the same role in a study that has room for one. */
function clashIn(study: string, files: readonly ClaimedFile[]): ClaimedFile[] {
  const single = files.filter(({ claims }) => !claims[study].many);
  const groups = single.map((file) =>
    single.filter(({ claims }) => claims[study].role === file.claims[study].role),
  );
  return groups.find(({ length }) => length > 1) ?? [];
}

/** The studies that would take all these files, the surest first. */
export function studiesFor(files: readonly ClaimedFile[]): string[] {
  const weight = (id: string): number =>
    Math.max(...files.map(({ claims }) => WEIGHTS[claims[id].strength]));
  return Object.keys(STUDIES)
    .filter((id) => files.every(({ claims }) => id in claims))
    .toSorted(
      (a, b) => weight(b) - weight(a) || clashIn(a, files).length - clashIn(b, files).length,
    );
}

/** Files that would each be studied alone in the same way, such as two profiles, are for comparing. */
export function areRivals(files: readonly ClaimedFile[]): boolean {
  const [study] = studiesFor(files);
  const claims = study === undefined ? [] : files.map((file) => file.claims[study]);
  return (
    claims.length > 1 &&
    claims.every(
      ({ role, many, strength }) => role === claims[0].role && !many && strength !== "possible",
    )
  );
}

function refusal(files: readonly ClaimedFile[], named?: string): InputError {
  const who = named ? `the study ${named} does not read` : "no study reads";
  const unwanted = files.find(({ claims }) =>
    named ? !(named in claims) : Object.keys(claims).length === 0,
  );
  if (unwanted) return fileError(unwanted.ref.name, null, `${who} this kind of file.`);
  return new InputError(
    `${formatNames(files.map(({ ref }) => ref.name))}: ${who} these together. Open them one at a time.`,
  );
}

interface Context {
  /** Files that came before. They stay until a new one takes their role. */
  earlier?: readonly ClaimedFile[];
  /** The study that they were for, if that may have been another. */
  earlierStudy?: string;
  /** The study that the user asked for, or else one that is waiting for a file. */
  named?: string;
  waiting?: string;
}

/** Index files, which people select along with their data, are passed over. */
export function chooseStudy(
  added: readonly ClaimedFile[],
  { earlier = [], earlierStudy, named, waiting }: Context = {},
): Choice {
  const fresh = added.filter(({ kind }) => kind !== "index");
  if (fresh.length === 0 && added.length > 0) {
    throw fileError(
      added[0].ref.name,
      null,
      "this is only an index. Use the file that it belongs to.",
    );
  }
  const candidates = studiesFor(fresh);
  const isOwn = (id: string): boolean =>
    fresh.some(({ claims }) => claims[id].strength === "certain");
  const awaited =
    waiting && candidates.includes(waiting) && (isOwn(waiting) || !isOwn(candidates[0]));
  const study = named ?? (awaited ? waiting : candidates[0]);
  if (!candidates.includes(study)) throw refusal(fresh, named);

  const withRoles = (files: readonly ClaimedFile[]): StudyFile[] =>
    files
      .filter(({ claims }) => study in claims)
      .map((file) => ({ ...file, role: file.claims[study].role }));
  const files = withRoles(fresh);
  const clash = clashIn(study, fresh);
  if (clash.length > 0) {
    const names = formatNames(clash.map(({ ref }) => ref.name));
    throw new InputError(`${names}: only one of these can be the ${clash[0].claims[study].role}.`);
  }
  // A population map makes sense of the HDF5 file before it; a VCF has no use for an earlier table.
  const carried =
    (earlierStudy ?? study) === study
      ? earlier
      : earlier.filter(({ kind }) => kind === "hdf5" && !isOwn(study));
  const kept = withRoles(carried).filter(({ role }) => !files.some((file) => file.role === role));
  return { study, files: [...kept, ...files] };
}
