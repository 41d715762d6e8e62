import { openSource } from "../../../../io/source";
import { TwoBit } from "../../kernels/calls";
import type { Batch } from "../../kernels/rows";
import { isKept, Mark } from "../../sites/marks";
import { LineFault, type ReadContext, type Reader } from "../reader";
import { TwoBitWriter } from "../row-writers";
import { BLOCK_SITES, readBlock, truncated, type Block, type PgenFile } from "./header";
import { applyPhase, CallDecoder, Has, leansOnEarlier } from "./record";

export { open } from "./header";

const DOSAGES =
  "The .pgen holds dosages. Only its hard calls count, and an uncertain dosage has none.";

export function createReader(file: PgenFile, context: ReadContext): Reader {
  const { kernels, timer } = context;
  const { pieceSites, marks } = file;
  const source = openSource(file.ref);
  const samples = file.samples.length;
  const recordBytes = Math.ceil(samples / 4);
  const writer = new TwoBitWriter(context, TwoBit.Pgen, {
    samples,
    sites: pieceSites,
    recordBytes,
  });
  const decoder = new CallDecoder(samples);
  let known: (Block & { number: number }) | undefined;
  /** The site in hand, counted from the piece's first. */
  let site = 0;

  function recordsOf({ offsets }: Block, from: number, to: number): (at: number) => Uint8Array {
    const origin = offsets[from];
    if (offsets[to] > source.size) throw truncated(source);
    const bytes = timer.span("read", () => source.read(origin, offsets[to] - origin));
    return (at) => bytes.subarray(offsets[at] - origin, offsets[at + 1] - origin);
  }

  /** A piece may begin with records that lean on one before it. */
  function decodeEarlier(block: Block, from: number): void {
    const at = block.types.subarray(0, from + 1).findLastIndex((type) => !leansOnEarlier(type));
    if (at < 0) throw new LineFault("the file is corrupt: this record refers to none before it.");
    decoder.decode(block.types[at], recordsOf(block, at, at + 1)(at), new Uint8Array(recordBytes));
  }

  /** Returns each site's phase track, if it has one. */
  function decode(block: Block, first: number, count: number): (Uint8Array | undefined)[] {
    const from = first % BLOCK_SITES;
    site = 0;
    decodeEarlier(block, from);
    const recordAt = recordsOf(block, from, from + count);
    const { records } = writer;
    const tracks: (Uint8Array | undefined)[] = [];
    for (; site < count; site++) {
      const [type, record] = [block.types[from + site], recordAt(from + site)];
      const codes = records.subarray(site * recordBytes, (site + 1) * recordBytes);
      const next = decoder.decode(type, record, codes);
      if (!isKept(marks?.[first + site] ?? Mark.keep)) continue;
      if (type & Has.thirdAllele) {
        throw new LineFault("it has a third allele, and the list of sites names only two there.");
      }
      if (type & Has.phase) tracks[site] = record.subarray(next);
    }
    return tracks;
  }

  function phase({ rows, sites, layout }: Batch, tracks: (Uint8Array | undefined)[]): void {
    const words = layout.planeBytes / 4;
    const planes = kernels.view(Uint32Array, rows, 3 * words * sites);
    const planeAt = (plane: number): Uint32Array =>
      planes.subarray(plane * words, (plane + 1) * words);
    for (let row = 0; row < sites; row++, site++) {
      const track = tracks[site];
      if (track) applyPhase(track, planeAt(3 * row), planeAt(3 * row + 2));
    }
  }

  return {
    read(piece) {
      const first = piece * pieceSites;
      const count = Math.min(pieceSites, file.sites - first);
      const number = Math.floor(first / BLOCK_SITES);
      if (known?.number !== number) known = { ...readBlock(source, file, number), number };
      const block = known;
      try {
        const tracks = timer.span("decode", () => decode(block, first, count));
        site = 0;
        writer.flush(count, (batch) => phase(batch, tracks));
      } catch (error) {
        if (!(error instanceof LineFault)) throw error;
        return { lines: site, fault: error.message };
      }
      const types = block.types.subarray(first % BLOCK_SITES).subarray(0, count);
      return { lines: count, note: types.some((type) => type & Has.dosage) ? DOSAGES : undefined };
    },
    close: source.close,
  };
}
