/** Which ms files are the null, and which of their haplotypes are which population. */
import { sum } from "../../analysis/statistics";
import type { FileRef } from "../../io/source";
import { formatCount, formatNames, plural, quote } from "../../report/format";
import { fileError, InputError } from "../../report/input-error";
import type { Params } from "./params";
import type { StudyFile } from "../../studies/runner";
import type { MsHeader } from "../genetics/ms/ms";
import type { Arm } from "./quantities";
import { designOf, type Design } from "../genetics/replicates/scorer";

export interface MsFile {
  ref: FileRef;
  header: MsHeader;
  arm: Arm;
}

/** What the question panel is given. */
export interface NullChoice {
  names: string[];
}

const baseName = (path: string): string => path.replace(/^.*[\\/]/, "");

/** Null where only the user can tell. */
export function armsOf(files: readonly StudyFile[], nullFiles?: string[]): Arm[] | null {
  if (!nullFiles) {
    const arms = files.map(({ role }): Arm => (role.startsWith("null") ? "null" : "alternative"));
    return files.length > 1 && new Set(arms).size === 1 ? null : arms;
  }
  const names = files.map(({ ref }) => ref.name);
  const matches = (name: string, wanted: string): boolean =>
    name === wanted || (!names.includes(wanted) && baseName(name) === wanted);
  const stray = nullFiles.find((wanted) => !names.some((name) => matches(name, wanted)));
  if (stray !== undefined) {
    throw new InputError(`nullFiles names ${quote(stray)}; the files are ${formatNames(names)}.`);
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
  throw fileError(
    ref.name,
    null,
    given
      ? `it has ${plural(haplotypes, "haplotype")}, and the setting haplotypes comes to ${formatCount(sum(sizes))}.`
      : `it has no -I to say how its ${plural(haplotypes, "haplotype")} are divided. Set haplotypes to the count of each population, as in 20,20,20,1.`,
  );
}

function orderOf({ ref }: MsFile, sizes: number[], { order }: Params): number[] {
  const sampled = [...sizes.keys()].filter((index) => sizes[index] > 0);
  const chosen = order?.map((number) => number - 1) ?? sampled;
  const isQuartet = chosen.length === 4 && new Set(chosen).size === 4;
  if (isQuartet && chosen.every((index) => sampled.includes(index))) return chosen;
  const numbers = sampled.slice(0, 20).map((index) => index + 1);
  throw fileError(
    ref.name,
    null,
    sampled.length < 4
      ? `it has samples from ${plural(sampled.length, "population")}, and the statistics need four.`
      : `it has samples from populations ${numbers.join(", ")}. Set order to four different ones: P1, P2, P3 and the outgroup.`,
  );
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
