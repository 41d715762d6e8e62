import { existsSync } from "node:fs";
import {
  COMPANION_ENDINGS,
  companionFor,
  formatOf,
  hasEnding,
  stemOf,
} from "../domains/genetics/detect";
import { readSampleList } from "../domains/genetics/populations";
import { sniff } from "../io/sniff";
import type { FileRef } from "../io/source";
import { fileError } from "../report/input-error";

/** Genotypes name no samples, so a list in another order would move every call unnoticed. */
function checkOrder(given: FileRef, beside: FileRef): void {
  const [own, other] = [beside, given].map((ref) => readSampleList(ref).samples);
  const listed = new Set(own);
  // A sample may have been renamed.
  const moved = other.findIndex((name, index) => name !== own[index] && listed.has(name));
  if (moved < 0) return;
  const cause = `it has the samples in another order than ${beside.name}, which lies beside the genotypes. To take only its populations, give it with --populations.`;
  throw fileError(given.name, `sample ${moved + 1}`, cause);
}

/** The lists of sites and samples beside each PLINK or EIGENSTRAT file, unless the user gave them. */
export function companionsBeside(
  given: readonly FileRef[],
  fileAt: (path: string) => FileRef,
): FileRef[] {
  const mains = given.filter((ref) => "path" in ref && /(bed|pgen|geno)(\.gz)?$/i.test(ref.name));
  return mains.flatMap((ref) => {
    const format = formatOf(sniff(ref));
    const stem = stemOf(ref.name);
    const roles = Object.entries((format && COMPANION_ENDINGS[format]) ?? {});
    return roles.flatMap(([role, endings]) => {
      const offered = given.filter((other) => endings.some((ending) => hasEnding(other, ending)));
      const chosen = companionFor(ref, offered, role === "sample list" || mains.length === 1);
      // plink2 can write a .pvar.zst. It is refused, with advice.
      const path = endings
        .flatMap((ending) => ["", ".gz", ".zst"].map((packed) => `${stem}.${ending}${packed}`))
        .find((each) => existsSync(each));
      if (path && chosen && role === "sample list") checkOrder(chosen, fileAt(path));
      return path && !chosen ? [fileAt(path)] : [];
    });
  });
}
