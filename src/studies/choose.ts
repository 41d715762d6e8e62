/** Which study a set of files is for. */
import type { InputFile } from "../io/sniff";
import { formatNames } from "../report/format";
import { fileError, InputError } from "../report/input-error";
import { STUDIES, type Entry } from "./registry";

export interface Choice {
  study: string;
  files: InputFile[];
}

function suits({ takes, companion }: Entry, { kind }: InputFile): boolean {
  return takes.includes(kind) || kind === companion;
}

function atMostOne(files: readonly InputFile[], why: string): InputFile[] {
  if (files.length <= 1) return [...files];
  throw new InputError(`${formatNames(files.map(({ ref }) => ref.name))}: ${why}`);
}

/**
 * Files may come one after the other, so `earlier` ones stay until a new one takes their role.
 * Index files, which people select along with their data, are passed over.
 */
export function chooseStudy(
  added: readonly InputFile[],
  { earlier = [], named }: { earlier?: readonly InputFile[]; named?: string } = {},
): Choice {
  const files = added.filter(({ kind }) => kind !== "index");
  if (files.length === 0) {
    throw fileError(
      added[0].ref.name,
      null,
      "this is only an index. Use the file that it belongs to.",
    );
  }
  const study = (named ? [named] : Object.keys(STUDIES)).find((id) =>
    files.every((file) => suits(STUDIES[id], file)),
  );
  if (study === undefined) {
    const names = formatNames(files.map(({ ref }) => ref.name));
    throw new InputError(
      `${names}: ${named ? `the study ${named} does not read` : "no study reads"} ${files.length > 1 ? "these together" : "this kind of file"}.`,
    );
  }

  const { takes, companion } = STUDIES[study];
  const inRole = (fits: (file: InputFile) => boolean, why: string): InputFile[] =>
    atMostOne(files.some(fits) ? files.filter(fits) : earlier.filter(fits), why);
  return {
    study,
    files: [
      ...inRole(({ kind }) => takes.includes(kind), "whyslow studies one such file at a time."),
      ...inRole(({ kind }) => kind === companion, "only one of these can be the population map."),
    ],
  };
}
