/** PLINK and EIGENSTRAT keep their sites and their samples in files of their own. */
import type { FileRef } from "../../../io/source";

export type Companion = "site list" | "sample list";
export type Companions = Record<Companion, FileRef[]>;

/** The usual ending comes first. */
export type Endings = Record<Companion, string[]>;

export const PLINK_ENDINGS = { "site list": ["bim"], "sample list": ["fam"] };
export const PGEN_ENDINGS = { "site list": ["pvar", "bim"], "sample list": ["psam", "fam"] };
export const EIGENSTRAT_ENDINGS = { "site list": ["snp"], "sample list": ["ind"] };

export function stemOf(name: string): string {
  return name.replace(/\.[^./\\]+(\.gz)?$/i, "");
}

export function hasEnding({ name }: { name: string }, ending: string): boolean {
  return name.toLowerCase().replace(/\.gz$/, "").endsWith(`.${ending}`);
}

/** The one with the same stem, or else the only one if it may be `shared`. */
export function companionFor(
  ref: FileRef,
  offered: readonly FileRef[],
  shared: boolean,
): FileRef | undefined {
  const own = offered.find(({ name }) => stemOf(name) === stemOf(ref.name));
  return own ?? (shared && offered.length === 1 ? offered[0] : undefined);
}
