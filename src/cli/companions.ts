import { existsSync } from "node:fs";
import {
  COMPANION_ENDINGS,
  companionFor,
  formatOf,
  hasEnding,
  stemOf,
} from "../domains/genetics/detect";
import { sniff } from "../io/sniff";
import type { FileRef } from "../io/source";

/**
 * The paths of the .bim and .fam beside each .bed, and of the .snp and .ind beside each EIGENSTRAT
 * file, unless the user gave them.
 */
export function companionsBeside(given: readonly FileRef[]): string[] {
  const mains = given.filter((ref) => "path" in ref && /(bed|geno)(\.gz)?$/i.test(ref.name));
  return mains.flatMap((ref) => {
    const format = formatOf(sniff(ref));
    const endings = Object.entries((format && COMPANION_ENDINGS[format]) ?? {});
    return endings.flatMap(([role, ending]) => {
      const offered = given.filter((other) => hasEnding(other, ending));
      if (companionFor(ref, offered, role === "sample list" || mains.length === 1)) return [];
      const path = `${stemOf(ref.name)}.${ending}`;
      return [path, `${path}.gz`].find((each) => existsSync(each)) ?? [];
    });
  });
}
