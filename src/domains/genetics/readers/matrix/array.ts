import { formatCount } from "../../../../report/format";
import { fileError } from "../../../../report/input-error";
import { rowLayout } from "../../kernels/rows";
import { alleleOf, ONLY_ALLELES, WRONG_ALLELE } from "./axes";
import type { FileOf, PieceRead, ReadContext } from "../reader";
import { handOn, HaplotypeWriter } from "../row-writers";

export type Cells = ArrayLike<number | bigint>;

/** Gets the cells of some sites: a site at a time, or if `byHaplotype`, a haplotype at a time. */
export interface ArraySource {
  byHaplotype: boolean;
  cells(from: number, to: number): Cells;
}

/** Reads one piece of a matrix in a .npy or HDF5 file. */
export function readArrayPiece(
  { ref, samples, layout: matrix }: FileOf<"npy" | "hdf5-matrix">,
  context: ReadContext,
  source: ArraySource,
  piece: number,
): PieceRead {
  const { kernels, buffers, timer } = context;
  const from = piece * matrix.pieceSites;
  const sites = Math.min(matrix.pieceSites, matrix.sites - from);
  const width = samples.length * matrix.slots;
  const cells = timer.span("read", () => source.cells(from, from + sites));

  /** As `packRows` and `addHaplotype` both take them: 0, 1, or −1 for missing. */
  function convert(): Int8Array {
    const alleles = new Int8Array(cells.length);
    for (let at = 0; at < cells.length; at++) {
      const allele = alleleOf(Number(cells[at]));
      alleles[at] = allele < 2 ? allele : -1;
      if (allele !== WRONG_ALLELE) continue;
      const site = from + (source.byHaplotype ? at % sites : Math.floor(at / width));
      throw fileError(
        ref.name,
        `site ${formatCount(site + 1)}`,
        `it has ${cells[at]}, but ${ONLY_ALLELES}`,
      );
    }
    return alleles;
  }
  const alleles = timer.span("check the cells", () => (isClean(cells) ? cells : convert()));

  if (source.byHaplotype) {
    const writer = new HaplotypeWriter(context, samples.length, matrix.slots, sites);
    timer.span("pack", () => {
      for (let haplotype = 0; haplotype < width; haplotype++) {
        writer.add(haplotype, alleles.subarray(haplotype * sites, (haplotype + 1) * sites));
      }
    });
    writer.flush();
  } else {
    const layout = rowLayout(samples.length, matrix.slots);
    const address = buffers.reserve("calls", alleles.length);
    const rows = buffers.reserve("rows", sites * layout.rowBytes);
    timer.span("pack", () => {
      kernels.write(address, alleles);
      kernels.exports.packRows(address, sites, width, rows, layout.planeBytes, 0);
    });
    handOn(context, layout, rows, sites);
  }
  return {};
}

/** Bytes that are all 0 or 1 need no converting, and can be checked four at a time. */
function isClean(cells: Cells): cells is Int8Array | Uint8Array {
  if (!(cells instanceof Int8Array || cells instanceof Uint8Array) || cells.byteOffset % 4)
    return false;
  const words = new Int32Array(cells.buffer, cells.byteOffset, cells.length >> 2);
  let seen = 0;
  for (let at = 0; at < words.length; at++) seen |= words[at];
  for (let at = 4 * words.length; at < cells.length; at++) seen |= cells[at];
  return (seen & ~0x01010101) === 0;
}
