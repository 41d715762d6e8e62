/** A 0/1 matrix that can be read anywhere: a .npy file, or a dataset of an HDF5 file. */
import type { FileRef } from "../../../../io/source";
import { formatCount } from "../../../../report/format";
import { fileError } from "../../../../report/input-error";
import { rowLayout } from "../../kernels/rows";
import type { FileInfo, Hints, PieceRead, ReadContext } from "../reader";
import { emitRows, HaplotypeWriter } from "../row-writers";
import { alleleOf, describeMatrix, ONLY_ALLELES, WRONG_ALLELE, type MatrixInfo } from "./axes";

const PIECE_CELLS = 2 ** 22;

export interface ArrayFile extends FileInfo, MatrixInfo {
  sites: number;
  pieceSites: number;
  slots: number;
}

/** Three axes are sites, samples and ploidy. */
export function describeArray(
  ref: FileRef,
  [rows, columns, slots = 1]: readonly number[],
  hints: Hints,
): Omit<ArrayFile, "description"> {
  if (slots > 1) hints = { ...hints, orientation: "sites-by-haplotypes" };
  const matrix = describeMatrix(ref, { length: rows }, { length: columns }, hints);
  const sites = matrix.sitesFirst ? rows : columns;
  const most = Math.ceil(PIECE_CELLS / (matrix.samples.length * slots));
  const pieceSites = Math.min(most, 2 ** 16, Math.max(4096, Math.ceil(sites / 32)));
  const pieceCount = Math.ceil(sites / pieceSites);
  return { ...matrix, sites, slots, pieceSites, pieceCount, splittable: true };
}

export type Cells = ArrayLike<number | bigint>;

/** Gets the cells of some sites: a site at a time, or if `byHaplotype`, a haplotype at a time. */
interface ArraySource {
  byHaplotype: boolean;
  cells(from: number, to: number): Cells;
}

export function readArrayPiece(
  file: ArrayFile,
  context: ReadContext,
  source: ArraySource,
  piece: number,
): PieceRead {
  const { kernels, timer } = context;
  const { ref, samples, slots, pieceSites } = file;
  const from = piece * pieceSites;
  const sites = Math.min(pieceSites, file.sites - from);
  const width = samples.length * slots;
  const cells = timer.span("read", () => source.cells(from, from + sites));

  /** As `packRows` and `addHaplotype` both take them: 0, 1, or −1 for missing. */
  function convert(): Int8Array {
    const alleles = new Int8Array(cells.length);
    for (let at = 0; at < cells.length; at++) {
      const allele = alleleOf(Number(cells[at]));
      alleles[at] = allele < 2 ? allele : -1;
      if (allele !== WRONG_ALLELE) continue;
      const site = from + (source.byHaplotype ? at % sites : Math.floor(at / width));
      const cause = `it has ${cells[at]}, but ${ONLY_ALLELES}`;
      throw fileError(ref.name, `site ${formatCount(site + 1)}`, cause);
    }
    return alleles;
  }
  const alleles = timer.span("check the cells", () => (isClean(cells) ? cells : convert()));

  if (source.byHaplotype) {
    new HaplotypeWriter(context, width, sites).writeAll(alleles, sites);
  } else {
    const layout = rowLayout(samples.length, slots);
    const address = kernels.reserve("calls", alleles.length);
    const rows = kernels.reserve("rows", sites * layout.rowBytes);
    timer.span("pack", () => {
      kernels.write(address, alleles);
      kernels.exports.packRows(address, sites, width, rows, layout.planeBytes, 0);
    });
    emitRows(context, layout, rows, sites);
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
