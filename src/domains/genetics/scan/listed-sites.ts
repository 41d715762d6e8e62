/** A worker reads a file's list of sites before any of its genotypes, since the list says which count. */
import { Tracer } from "../../../engine/tracer";
import type { FileRef } from "../../../io/source";
import { readSiteList, type SiteList } from "../readers/site-list";
import type { GenotypeFile } from "../readers/table";
import { Mark } from "../sites/marks";
import { Scanner, type ScanPlan } from "./scanner";
import { withMarks } from "./steps";

/** Errors and the pseudo-autosomal regions leave males well under this share of a diploid's heterozygotes. */
const HAPLOID_BELOW = 0.25;

/** In many species 23 is an autosome. This tries the piece at the middle of its sites. */
async function malesLookHaploid(
  plan: ScanPlan,
  file: GenotypeFile,
  marks: Uint8Array,
): Promise<boolean> {
  const middle = (marks.indexOf(Mark.sexLinked) + marks.lastIndexOf(Mark.sexLinked)) >> 1;
  const site = marks.indexOf(Mark.sexLinked, middle);
  const from = "pieceSites" in file ? Math.floor(site / file.pieceSites) : 0;
  // The lists' lengths are checked later.
  if (from >= file.pieceCount) return true;
  const files = [withMarks(file, marks)];
  const scanner = new Scanner({ ...plan, files, members: null, maxPairs: 0 }, new Tracer(0));
  try {
    const [result] = await scanner.scanPieces({ file: 0, from, to: from + 1 });
    const found = result.setAside?.heterozygous_male_calls ?? 0;
    return found <= HAPLOID_BELOW * result.maleHeterozygotesIfDiploid;
  } finally {
    scanner.close();
  }
}

export async function listedSites(
  plan: ScanPlan,
  { file, list }: { file: GenotypeFile; list: FileRef },
  tracer: Tracer,
): Promise<SiteList> {
  const { rules, withLoci, maleX } = plan;
  const findSexLinked = maleX !== "diploid" && Boolean(file.males?.length);
  // A matrix takes only positions from a list.
  const own = file.males ? rules : { useFilter: false, skipSplit: false };
  const sites = tracer.span("read the list of sites", () =>
    readSiteList(list, { ...own, withLoci, findSexLinked }),
  );
  const { marks } = sites;
  if (!marks || !sites.isSexLinkedByNumber || maleX) return sites;
  if (await malesLookHaploid(plan, file, marks)) return sites;
  const autosomal = marks.map((mark) => (mark === Mark.sexLinked ? Mark.keep : mark));
  return { ...sites, marks: autosomal.some(Boolean) ? autosomal : undefined };
}
