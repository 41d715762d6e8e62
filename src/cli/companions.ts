import { existsSync } from "node:fs";
import { sniff } from "../io/sniff";
import type { FileRef } from "../io/source";
import { COMPANION_ENDINGS, hasEnding, stemOf } from "../studies/introgression/readers/companions";
import { formatOf } from "../studies/introgression/readers/detect";

/**
 * The paths of the .bim and .fam beside each .bed, and of the .snp and .ind beside each EIGENSTRAT
 * file. A kind that the user gave is not looked for.
 */
export function companionsBeside(given: readonly FileRef[]): string[] {
  return given.flatMap((ref) => {
    const format = "path" in ref && /(bed|geno)(\.gz)?$/i.test(ref.name) && formatOf(sniff(ref));
    const endings = Object.values((format && COMPANION_ENDINGS[format]) || {});
    return endings
      .filter((ending) => !given.some((other) => hasEnding(other, ending)))
      .flatMap((ending) => {
        const path = `${stemOf(ref.name)}.${ending}`;
        return [path, `${path}.gz`].find((each) => existsSync(each)) ?? [];
      });
  });
}
