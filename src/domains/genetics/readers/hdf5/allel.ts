/** Reads the calls of a file that scikit-allel wrote. */
import type { Dataset, Group } from "h5wasm";
import { largest } from "../../../../analysis/statistics";
import { readingHdf5 } from "../../../../io/hdf5";
import { rowLayout, type Layout } from "../../kernels/rows";
import { noneSkipped } from "../../sites/skips";
import type { PieceRead, ReadContext, Reader } from "../reader";
import { emitRows } from "../row-writers";
import { callSetOf, type AllelFile, type AllelPiece } from "./allel-layout";
import { lociOf, skipReasons } from "./allel-variants";
import { groupAt } from "./nodes";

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

export function readAllel(root: Group, file: AllelFile, context: ReadContext): Reader["read"] {
  const { kernels, timer } = context;
  const samples = file.samples.length;
  const lengths = file.pieces.map(({ from, to }) => to - from);
  const capacity = largest(lengths, 1);
  const flags = context.buffers.reserve("flags", capacity);

  // A chromosome's group may have a ploidy of its own.
  const buffers = new Map<number, BandBuffers>();
  function allocate(slots: number): BandBuffers {
    const steps = Math.max(1, Math.floor(BAND_BYTES / (capacity * slots * BAND_STEP)));
    const band = Math.min(samples, steps * BAND_STEP);
    const layout = rowLayout(samples, slots);
    const alleles = context.buffers.reserve(`alleles of ${slots}`, capacity * band * slots);
    const rows = context.buffers.reserve(`rows of ${slots}`, capacity * layout.rowBytes);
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
