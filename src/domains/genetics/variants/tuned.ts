import { PairDistances } from "../haplotypes/distances";
import { loadKernels } from "../kernels/load";
import { storeMasks, type Masks } from "../kernels/masks";
import { MAX_BATCH_SITES, rowLayout, type Layout } from "../kernels/rows";
import type { Slice } from "../scan/slice";
import { TERMS } from "../statistics/sums";

/** The kernels that scan files, applied to an int8 matrix. Packing it is part of their time. */
export class TunedMatrix {
  private readonly kernels = loadKernels();
  private readonly width: number;
  private readonly layout: Layout;
  private readonly matrix: number;
  private readonly rows: number;
  private readonly rowList: number;
  private readonly terms = this.kernels.allocate(8 * TERMS.length);
  private readonly masks: Masks;
  private readonly distances: PairDistances;

  constructor({ matrix, bounds }: Slice) {
    const { kernels } = this;
    const members = [0, 1, 2, 3].map((population) => {
      const length = bounds[population + 1] - bounds[population];
      return Array.from({ length }, (_, index) => bounds[population] + index);
    });
    this.width = bounds[4];
    this.layout = rowLayout(this.width, 1);
    this.matrix = kernels.store(matrix);
    this.rows = kernels.allocate(MAX_BATCH_SITES * this.layout.rowBytes);
    const rowAddress = (_: unknown, row: number): number => this.rows + row * this.layout.rowBytes;
    this.rowList = kernels.store(Uint32Array.from({ length: MAX_BATCH_SITES }, rowAddress));
    this.masks = storeMasks(kernels, members, this.layout);
    this.distances = new PairDistances(kernels, [[], members[1], members[2]], Infinity);
  }

  /** Adds the terms of some sites to `total`, in the order of `TERMS`. */
  addSums(from: number, to: number, total: Float64Array): void {
    const { kernels, width, layout, rows } = this;
    const { masks, ranges } = this.masks;
    kernels.write(this.terms, total);
    const alleles = [this.matrix + from * width, to - from, width] as const;
    kernels.exports.sumMatrix(...alleles, rows, layout.planeBytes, masks, ranges, this.terms);
    total.set(kernels.view(Float64Array, this.terms, TERMS.length));
  }

  /** The fewest differences between a haplotype of P2 and one of P3, over the first sites. */
  nearestPair(sites: number): number {
    const { kernels, matrix, width, layout, rows } = this;
    for (let from = 0; from < sites; from += MAX_BATCH_SITES) {
      const batch = Math.min(MAX_BATCH_SITES, sites - from);
      kernels.exports.packRows(matrix + from * width, batch, width, rows, layout.planeBytes, 0);
      this.distances.add(layout, this.rowList, batch);
    }
    return this.distances.takeNearest() ?? NaN;
  }
}
