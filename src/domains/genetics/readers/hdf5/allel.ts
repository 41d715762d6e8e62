/** Reads the calls of a file that scikit-allel wrote. */
import type { Dataset, Group } from "h5wasm";
import { largest } from "../../../../analysis/statistics";
import { readingHdf5 } from "../../../../io/hdf5";
import { datasetAt, groupAt } from "../../../../io/hdf5-nodes";
import { MAX_BATCH_SITES, rowLayout, type Layout } from "../../kernels/rows";
import { formatOption } from "../../options";
import type { Loci } from "../../sites/loci";
import { isKept, Mark, markOf } from "../../sites/marks";
import type { SetAside } from "../../sites/set-aside";
import { isSplit, MOST_RECORDS_OF_A_SITE } from "../../sites/split";
import { LociBuilder } from "../loci-builder";
import { noneCounted, type PieceRead, type ReadContext, type Reader, type Rules } from "../reader";
import { emitMarked } from "../sorted-rows";
import {
  callSetOf,
  failedFilters,
  type AllelFile,
  type AllelPiece,
  type CallSet,
} from "./allel-layout";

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

/** `allelesAt` gives REF and ALT as a VCF has them. */
function markSplit(
  group: Group,
  piece: AllelPiece,
  marks: Uint8Array,
  allelesAt: (site: number) => string[],
): void {
  const positions = column<number | bigint>(group, "POS", piece) ?? [];
  let chroms: ArrayLike<string> | undefined;
  const chromAt = (site: number): string => (chroms ??= column(group, "CHROM", piece) ?? [])[site];
  for (let from = 0, to = 1; from < positions.length; from = to++) {
    while (positions[to] === positions[from] && chromAt(to) === chromAt(from)) to++;
    if (to - from === 1 || positions[from] <= 0) continue;
    const sites = Array.from({ length: to - from }, (_, index) => from + index);
    const records = sites.filter((site) => marks[site] !== Mark.filtered).map(allelesAt);
    if (!isSplit(records.map(([ref, alt]) => [ref, ...alt.split(",")]))) continue;
    for (const site of sites) if (marks[site] === Mark.keep) marks[site] = Mark.split;
  }
}

/** It looks a little beyond the piece, where a split site may go on. */
function marksOf(
  { group, calls }: CallSet,
  own: AllelPiece,
  { useFilter, skipSplit }: Rules,
): { marks: Uint8Array; note?: string } {
  const from = Math.max(0, own.from - MOST_RECORDS_OF_A_SITE);
  const to = Math.min(calls.shape?.[0] ?? 0, own.to + MOST_RECORDS_OF_A_SITE);
  const piece = { ...own, from, to };
  const filter = useFilter ? filterTest(group, piece) : null;
  const refs = column<string>(group, "REF", piece);
  const alts = column<string>(group, "ALT", piece) ?? [];
  const altsPerSite = alts.length / (to - from);
  const allelesAt = (site: number): string[] => {
    const [first, second] = [
      alts[site * altsPerSite],
      altsPerSite > 1 && alts[site * altsPerSite + 1],
    ];
    return [refs?.[site] ?? "A", second ? `${first},${second}` : first];
  };
  const all = new Uint8Array(to - from).map((_, site) => {
    if (filter?.fails(site)) return Mark.filtered;
    if (alts.length === 0) return Mark.keep;
    const [ref, alt] = allelesAt(site);
    return markOf(ref, alt);
  });
  if (skipSplit && refs && alts.length > 0) markSplit(group, piece, all, allelesAt);
  const marks = all.subarray(own.from - from, own.to - from);
  if (filter?.sure !== false || !marks.includes(Mark.filtered)) return { marks };
  const note =
    'scikit-allel stores a FILTER of "." as failing, so such records count as filtered here. ' +
    `Convert with fields="*" to tell them apart, or set ${formatOption("filter", "ignore")}.`;
  return { marks, note };
}

/** Makes the calls with a depth of 0 missing. Returns how many, of the sites that are `counted`. */
function dropUnread(
  alleles: Int8Array,
  depths: ArrayLike<number | bigint>,
  counted: (call: number) => boolean,
): number {
  const slots = alleles.length / depths.length;
  let dropped = 0;
  for (let call = 0; call < depths.length; call++) {
    if (depths[call]) continue;
    const own = alleles.subarray(call * slots, (call + 1) * slots);
    if (counted(call) && own.some((allele) => allele >= 0)) dropped++;
    own.fill(-1);
  }
  return dropped;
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
  function pack(
    { group, calls }: CallSet,
    { from, to }: AllelPiece,
    marks: Uint8Array,
    setAside: SetAside,
  ): BandBuffers {
    const stated = context.zeroDepthIsMissing ? datasetAt(group, "calldata/DP") : null;
    const depths = stated?.shape?.join() === calls.shape?.slice(0, 2).join() ? stated : null;
    const slots = calls.shape?.[2] ?? 1;
    const buffer = buffers.get(slots) ?? allocate(slots);
    buffers.set(slots, buffer);
    const { band, alleles, rows, layout } = buffer;
    kernels.bytes(flags, capacity).fill(0);
    for (let first = 0; first < samples; first += band) {
      const last = Math.min(samples, first + band);
      const read = (dataset: Dataset): ArrayLike<number> =>
        timer.span("read and inflate", () =>
          dataset.slice([
            [from, to],
            [first, last],
          ]),
        ) as ArrayLike<number>;
      const values = asInt8(read(calls));
      if (depths) {
        const counts = (call: number): boolean => isKept(marks[Math.floor(call / (last - first))]);
        setAside.zero_depth_calls += dropUnread(values, read(depths), counts);
      }
      timer.span("pack", () => {
        kernels.write(alleles, values);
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
    const { marks, note } = timer.span("read REF, ALT and FILTER", () =>
      marksOf(set, piece, context),
    );
    const counted = noneCounted();
    const { layout, rows } = pack(set, piece, marks, counted.setAside);
    for (const [site, hasThirdAllele] of kernels.bytes(flags, marks.length).entries()) {
      if (hasThirdAllele && isKept(marks[site])) marks[site] = Mark.multiallelic;
    }
    for (let first = 0; first < marks.length; first += MAX_BATCH_SITES) {
      const own = marks.subarray(first, first + MAX_BATCH_SITES);
      const batch = { layout, rows: rows + first * layout.rowBytes, sites: own.length };
      emitMarked(context, batch, own, counted);
    }
    const kept = (): number[] => [...marks.keys()].filter((site) => isKept(marks[site]));
    const loci = context.withLoci ? lociOf(set.group, piece, kept()) : undefined;
    return { ...counted, note, loci };
  }

  return (index) => {
    const piece = file.pieces[index];
    const place = `sites ${piece.from + 1} to ${piece.to} of ${piece.group}`;
    return readingHdf5(file.ref.name, place, () => readPiece(piece));
  };
}
