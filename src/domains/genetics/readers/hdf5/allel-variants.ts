/** The `variants/` columns of a piece: which sites to skip, and where the sites are. */
import type { Group } from "h5wasm";
import { formatOption } from "../../options";
import { LociBuilder, type Loci } from "../../sites/loci";
import type { SkipReason } from "../../sites/skips";
import { failedFilters, type AllelPiece } from "./allel-layout";
import { datasetAt } from "./nodes";

const BASE = /^[ACGT]$/i;

function column<T>(group: Group, name: string, { from, to }: AllelPiece): ArrayLike<T> | null {
  return (datasetAt(group, `variants/${name}`)?.slice([[from, to]]) ?? null) as ArrayLike<T> | null;
}

/**
 * scikit-allel stores a FILTER of "." as not passing. Where it kept a column for each named filter,
 * those tell "." from a failure; where it kept FILTER_PASS alone, nothing can.
 */
function filterTest(
  group: Group,
  piece: AllelPiece,
): { fails(site: number): boolean; sure: boolean } {
  const failures = failedFilters(group).map((name) => column<number>(group, name, piece) ?? []);
  if (failures.length > 0) {
    return { fails: (site) => failures.some((failed) => failed[site]), sure: true };
  }
  const passes = column<number>(group, "FILTER_PASS", piece);
  return { fails: (site) => passes !== null && !passes[site], sure: false };
}

export function skipReasons(
  group: Group,
  piece: AllelPiece,
  useFilter: boolean,
): { reasons: (SkipReason | null)[]; note?: string } {
  const sites = piece.to - piece.from;
  const filter = useFilter ? filterTest(group, piece) : null;
  const refs = column<string>(group, "REF", piece);
  const alts = column<string>(group, "ALT", piece);
  const altsPerSite = alts ? alts.length / sites : 0;

  const reasons = Array.from({ length: sites }, (_, site): SkipReason | null => {
    if (filter?.fails(site)) return "filtered";
    if (!alts) return null;
    const alt = alts[site * altsPerSite];
    if (alt === "" || alt === ".") return "no_alt";
    if (alt.includes(",") || (altsPerSite > 1 && alts[site * altsPerSite + 1] !== "")) {
      return "multiallelic";
    }
    return BASE.test(alt) && (!refs || BASE.test(refs[site])) ? null : "not_snp";
  });
  if (filter?.sure !== false || !reasons.includes("filtered")) return { reasons };
  const note =
    'scikit-allel stores a FILTER of "." as failing, so such records count as filtered here. ' +
    `Convert with fields="*" to tell them apart, or set ${formatOption("filter", "ignore")}.`;
  return { reasons, note };
}

/** Of the `kept` sites, which are numbered from the piece's start. */
export function lociOf(group: Group, piece: AllelPiece, kept: readonly number[]): Loci {
  const positions = column<number | bigint>(group, "POS", piece) ?? [];
  const chroms = column<string>(group, "CHROM", piece);
  const loci = new LociBuilder();
  for (const site of kept) {
    loci.add(String(chroms?.[site] ?? group.path.replace(/^\/+/, "")), Number(positions[site]));
  }
  return loci.take();
}
