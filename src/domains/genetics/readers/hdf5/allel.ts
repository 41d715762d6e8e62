/** Reads the calls of a file that scikit-allel wrote. */
import type { Dataset, Group } from "h5wasm";
import { largest } from "../../../../analysis/statistics";
import { readingHdf5 } from "../../../../io/hdf5";
import { datasetAt, groupAt } from "../../../../io/hdf5-nodes";
import { rowLayout, type Layout } from "../../kernels/rows";
import { formatOption } from "../../options";
import type { Loci } from "../../sites/loci";
import { noneSkipped, type SkipReason } from "../../sites/skips";
import { LociBuilder } from "../loci-builder";
import type { PieceRead, ReadContext, Reader } from "../reader";
import { emitRows } from "../row-writers";
import { callSetOf, failedFilters, type AllelFile, type AllelPiece } from "./allel-layout";

const BASE = /^[ACGT]$/i;
const BAND_BYTES = 2 ** 23;
/** scikit-allel's chunk width. A band of whole steps also starts on a whole byte of a row. */
const BAND_STEP = 64;

interface BandBuffers {
  /** How many samples are read at a time, into `alleles`. */
  band: number;
  alleles: number;
  layout: Layout;
  rows: number;
}

function asInt8(values: ArrayLike<number | bigint>): Int8Array {
  if (values instanceof Int8Array) return values;
  return Int8Array.from(values, (value) => Math.max(-1, Math.min(2, Number(value))));
}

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

function skipReasons(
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
function lociOf(group: Group, piece: AllelPiece, kept: readonly number[]): Loci {
  const positions = column<number | bigint>(group, "POS", piece) ?? [];
  const chroms = column<string>(group, "CHROM", piece);
  const loci = new LociBuilder();
  for (const site of kept) {
    loci.add(String(chroms?.[site] ?? group.path.replace(/^\/+/, "")), Number(positions[site]));
  }
  return loci.take();
}

export function readAllel(root: Group, file: AllelFile, context: ReadContext): Reader["read"] {
  const { kernels, timer } = context;
  const samples = file.samples.length;
  const lengths = file.pieces.map(({ from, to }) => to - from);
  const capacity = largest(lengths, 1);
  const flags = context.kernels.reserve("flags", capacity);

  // A chromosome's group may have a ploidy of its own.
  const buffers = new Map<number, BandBuffers>();
  function allocate(slots: number): BandBuffers {
    const steps = Math.max(1, Math.floor(BAND_BYTES / (capacity * slots * BAND_STEP)));
    const band = Math.min(samples, steps * BAND_STEP);
    const layout = rowLayout(samples, slots);
    const alleles = context.kernels.reserve(`alleles of ${slots}`, capacity * band * slots);
    const rows = context.kernels.reserve(`rows of ${slots}`, capacity * layout.rowBytes);
    return { band, alleles, layout, rows };
  }

  /** A band of samples at a time, since the library returns a byte for each allele. */
  function pack(calls: Dataset, { from, to }: AllelPiece): BandBuffers {
    const slots = calls.shape?.[2] ?? 1;
    const buffer = buffers.get(slots) ?? allocate(slots);
    buffers.set(slots, buffer);
    const { band, alleles, rows, layout } = buffer;
    kernels.bytes(flags, capacity).fill(0);
    for (let first = 0; first < samples; first += band) {
      const last = Math.min(samples, first + band);
      const values = timer.span("read and inflate", () =>
        calls.slice([
          [from, to],
          [first, last],
        ]),
      );
      timer.span("pack", () => {
        kernels.write(alleles, asInt8(values as ArrayLike<number>));
        const at = rows + (first * slots) / 8;
        const width = (last - first) * slots;
        kernels.exports.packRows(alleles, to - from, width, at, layout.planeBytes, flags);
      });
    }
    return buffer;
  }

  function readPiece(piece: AllelPiece): PieceRead {
    const set = callSetOf(groupAt(root, piece.group));
    if (!set) throw new Error(`${piece.group} has no calls`);
    const { group, calls } = set;
    const { reasons, note } = timer.span("read REF, ALT and FILTER", () =>
      skipReasons(group, piece, context.useFilter),
    );
    const { layout, rows } = pack(calls, piece);
    const { rowBytes } = layout;

    const skipped = noneSkipped();
    const hasThirdAllele = kernels.bytes(flags, capacity);
    const memory = kernels.bytes(rows, capacity * rowBytes);
    const kept: number[] = [];
    for (const [site, stated] of reasons.entries()) {
      const reason = stated ?? (hasThirdAllele[site] ? "multiallelic" : null);
      if (reason) skipped[reason]++;
      else if (kept.push(site) <= site) {
        memory.copyWithin((kept.length - 1) * rowBytes, site * rowBytes, (site + 1) * rowBytes);
      }
    }

    emitRows(context, layout, rows, kept.length);
    return { skipped, note, loci: context.withLoci ? lociOf(group, piece, kept) : undefined };
  }

  return (index) => {
    const piece = file.pieces[index];
    const place = `sites ${piece.from + 1} to ${piece.to} of ${piece.group}`;
    return readingHdf5(file.ref.name, place, () => readPiece(piece));
  };
}
