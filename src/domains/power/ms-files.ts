/** Replicates in ms files: which are the null, which haplotypes are which population, who reads what. */
import { sum } from "../../analysis/statistics";
import type { FileRef } from "../../io/source";
import { formatCount, formatNames, plural, quote } from "../../report/format";
import { fileError, InputError } from "../../report/input-error";
import { designOf, MAX_PAIRS, type Design, type MsHeader } from "../genetics/replicates";
import type { Input } from "./answer";
import { parameter, type Params } from "./params";
import { ARMS, recordOf, type Arm } from "./quantities";

const MIN_PIECE_BYTES = 2 ** 20;
const MAX_PIECE_BYTES = 2 ** 26;

export interface MsFile {
  ref: FileRef;
  header: MsHeader;
  arm: Arm;
}

/** The replicates whose `//` lies in these bytes of a file. */
export interface Piece {
  /** Tells pieces apart while a worker has them open. */
  id: number;
  file: MsFile;
  from: number;
  to: number;
}

const baseName = (path: string): string => path.replace(/^.*[\\/]/, "");

/** `guesses` come from the files' command lines. Null where only the user can tell. */
export function armsOf(names: string[], guesses: Arm[], nullFiles?: string[]): Arm[] | null {
  if (!nullFiles) return names.length > 1 && new Set(guesses).size === 1 ? null : guesses;
  const matches = (name: string, wanted: string): boolean =>
    name === wanted || (!names.includes(wanted) && baseName(name) === wanted);
  const stray = nullFiles.find((wanted) => !names.some((name) => matches(name, wanted)));
  if (stray !== undefined) {
    throw new InputError(
      `${parameter("nullFiles")} names ${quote(stray)}; the files are ${formatNames(names)}.`,
    );
  }
  return names.map((name) =>
    nullFiles.some((wanted) => matches(name, wanted)) ? "null" : "alternative",
  );
}

function sizesOf({ ref, header }: MsFile, { haplotypes: given }: Params): number[] {
  const { haplotypes, command } = header;
  const sizes =
    given?.length === 1
      ? Array.from({ length: Math.max(4, Math.round(haplotypes / given[0])) }, () => given[0])
      : (given ?? command?.populations ?? [1, 1, 1, 1].map(() => Math.floor(haplotypes / 4)));
  if (sum(sizes) === haplotypes) return sizes;
  const cause = given
    ? `it has ${plural(haplotypes, "haplotype")}, and ${parameter("haplotypes")} comes to ${formatCount(sum(sizes))}.`
    : `it has no -I to say how its ${plural(haplotypes, "haplotype")} are divided. Set ${parameter("haplotypes")} to the count of each population, as in 20,20,20,1.`;
  throw fileError(ref.name, null, cause);
}

function orderOf({ ref }: MsFile, sizes: number[], { order }: Params): number[] {
  const sampled = [...sizes.keys()].filter((index) => sizes[index] > 0);
  const chosen = order?.map((number) => number - 1) ?? sampled;
  const isQuartet = chosen.length === 4 && new Set(chosen).size === 4;
  if (isQuartet && chosen.every((index) => sampled.includes(index))) return chosen;
  const numbers = sampled.slice(0, 20).map((index) => index + 1);
  const cause =
    sampled.length < 4
      ? `it has samples from ${plural(sampled.length, "population")}, and the statistics need four.`
      : `it has samples from populations ${numbers.join(", ")}. Set ${parameter("order")} to four different ones: P1, P2, P3 and the outgroup.`;
  throw fileError(ref.name, null, cause);
}

/** A null of other sample sizes or another length would give the wrong cut-offs. */
export function designOfFiles(files: readonly MsFile[], params: Params): Design {
  const described = files.map((file) => ({
    name: file.ref.name,
    sizes: sizesOf(file, params),
    length: file.header.command?.length ?? null,
  }));
  const [first] = described;
  const withLength = described.find(({ length }) => length !== null);
  // A split adds populations with no samples at the end of -I, in one arm only.
  const shown = (sizes: number[]): string => sizes.join(" + ").replace(/( \+ 0)+$/, "");
  for (const { name, sizes, length } of described) {
    if (shown(sizes) !== shown(first.sizes)) {
      const cause = `it has ${shown(sizes)} haplotypes, and ${first.name} has ${shown(first.sizes)}.`;
      throw fileError(name, null, cause);
    }
    if (length !== null && withLength?.length && length !== withLength.length) {
      const cause = `its sequence has ${plural(length, "base")}, and that of ${withLength.name} has ${formatCount(withLength.length)}.`;
      throw fileError(name, null, cause);
    }
  }
  return designOf(first.sizes, withLength?.length ?? null, orderOf(files[0], first.sizes, params));
}

export function inputOfFiles(files: readonly MsFile[], { members, length }: Design): Input {
  return {
    haplotypes: members.map((each) => each.length),
    length,
    bytes: sum(files.map(({ ref }) => ref.size)),
    files: recordOf(ARMS, (arm) =>
      files.filter((file) => file.arm === arm).map(({ ref }) => ref.name),
    ),
  };
}

export function piecesOf(files: readonly MsFile[], workers: number): Piece[] {
  const evenShare = Math.ceil(sum(files.map(({ ref }) => ref.size)) / (8 * workers));
  const step = Math.min(MAX_PIECE_BYTES, Math.max(MIN_PIECE_BYTES, evenShare));
  const pieces = files.flatMap((file) => {
    const count = file.header.splittable ? Math.ceil(file.ref.size / step) : 1;
    return Array.from({ length: count }, (_, index) => {
      const to = index === count - 1 ? Infinity : (index + 1) * step;
      return { file, from: index * step, to, place: index / count };
    });
  });
  // The files advance together, so that both arms grow in the charts.
  return pieces.toSorted((a, b) => a.place - b.place).map((piece, id) => ({ ...piece, id }));
}

/** `found` counts the replicates in each file. No file is named, since caveats go into links. */
export function caveatsOnFiles(
  files: MsFile[],
  found: number[],
  design: Design,
  params: Params,
): string[] {
  const cut = files.flatMap(({ header, arm }, index) => {
    const promised = header.command?.replicates ?? 0;
    return found[index] < promised
      ? `A file of the ${arm} has ${plural(found[index], "replicate")}, and its command asks for ${formatCount(promised)}. It may have been cut short.`
      : [];
  });
  const guessed = !params.haplotypes && files.some(({ header }) => !header.command?.populations);
  const [, p2, p3] = design.members;
  return [
    ...cut,
    guessed &&
      `With no -I, the haplotypes were taken as four equal groups; ${parameter("haplotypes")} changes that.`,
    !params.order &&
      `The populations were taken as P1, P2, P3 and outgroup; ${parameter("order")} changes that.`,
    p2.length * p3.length > MAX_PAIRS &&
      `RNDmin was left undefined: P2 and P3 have over ${formatCount(MAX_PAIRS)} pairs of haplotypes.`,
    files.some(({ header }) => !header.splittable) &&
      "A compressed or UTF-16 file is read by one worker, so scaling was not timed.",
  ].filter((caveat) => caveat !== false);
}
