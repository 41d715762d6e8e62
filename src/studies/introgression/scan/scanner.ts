import type { Tracer } from "../../../engine/tracer";
import { loadKernels } from "../kernels";
import { createReader } from "../readers/formats";
import type { GenotypeFile, PieceRead, Reader } from "../readers/reader";
import { MAX_BATCH_SITES, type Batch } from "../rows";
import { COUNTS_PER_SITE } from "../statistics/site-counts";
import { extendRuns, type WindowRun } from "../statistics/windows";
import { PairDistances, type PartialDistances } from "./distances";
import { storeMasks, type Masks } from "./masks";
import { unpackSites, type SlicePart } from "./slice";

export interface ScanPlan {
  file: GenotypeFile;
  /** The four populations' samples. Without them, alleles are only totalled. */
  members: number[][] | null;
  useFilter: boolean;
  byOutgroup: boolean;
  /** Zero turns RNDmin off. */
  maxPairs: number;
  window?: number;
}

interface Tally {
  /** Records that passed the reader's rules. */
  kept: number;
  /** Over all samples, when there are no populations. */
  calledAlleles: number;
  altAlleles: number;
  /** For the used sites, batch by batch. */
  counts: Uint16Array[];
  windows: WindowRun[];
  slice: SlicePart[];
}

export type PieceResult = PieceRead & Tally;

function emptyTally(): Tally {
  return { kept: 0, calledAlleles: 0, altAlleles: 0, counts: [], windows: [], slice: [] };
}

/** A worker's side of a scan: reads pieces, and boils each down to counts. */
export class Scanner {
  private readonly kernels = loadKernels();
  private readonly counts = this.kernels.allocate(2 * COUNTS_PER_SITE * MAX_BATCH_SITES);
  private readonly used = this.kernels.allocate(4 * MAX_BATCH_SITES);
  private readonly distances: PairDistances;
  private reader?: Reader;
  private masks?: Masks;
  private tally = emptyTally();
  private sliceWanted = 0;

  constructor(
    private readonly plan: ScanPlan,
    private readonly tracer: Tracer,
  ) {
    this.distances = new PairDistances(this.kernels, plan.members ?? [], plan.maxPairs);
  }

  /** Also unpacks the piece's first `sliceWanted` used sites. */
  async scan(piece: number, sliceWanted: number): Promise<PieceResult> {
    const { file, useFilter, window } = this.plan;
    const options = { useFilter, withLoci: window !== undefined };
    this.reader ??= await createReader(file, this.kernels, options, this.tracer, (batch) =>
      this.add(batch),
    );
    this.tally = emptyTally();
    this.sliceWanted = sliceWanted;
    return { ...(await this.reader.read(piece)), ...this.tally };
  }

  private add(batch: Batch): void {
    const { members } = this.plan;
    this.tally.kept += batch.sites;
    if (members) this.addByPopulation(batch, members);
    else this.tracer.span("count alleles", () => this.addTotals(batch));
  }

  private addTotals({ layout: { planeBytes }, rows, sites }: Batch): void {
    const { countPlane } = this.kernels.exports;
    this.tally.altAlleles += countPlane(rows, sites, planeBytes);
    this.tally.calledAlleles += countPlane(rows + planeBytes, sites, planeBytes);
  }

  private addByPopulation(batch: Batch, members: number[][]): void {
    const { kernels, tracer, tally, plan } = this;
    const { layout } = batch;
    if (this.masks?.layout !== layout) this.masks = storeMasks(kernels, members, layout);
    const { masks, ranges } = this.masks;
    const sites = tracer.span("count alleles", () =>
      kernels.exports.countAlleles(
        batch.rows,
        batch.sites,
        layout.planeBytes,
        masks,
        ranges,
        this.counts,
        this.used,
      ),
    );
    if (sites === 0) return;
    const counts = kernels.view(Uint16Array, this.counts, sites * COUNTS_PER_SITE).slice();
    tally.counts.push(counts);
    if (plan.maxPairs > 0) {
      tracer.span("haplotype distances", () => this.distances.add(layout, this.used, sites));
    }

    const rows = kernels.view(Uint32Array, this.used, sites);
    if (plan.window !== undefined) {
      const loci = Array.from(rows, (row) => batch.loci[(row - batch.rows) / layout.rowBytes]);
      extendRuns(tally.windows, loci, plan.window);
    }
    if (this.sliceWanted > 0) {
      const first = rows.subarray(0, this.sliceWanted);
      const unpack = (): SlicePart =>
        unpackSites(kernels, layout, first, counts, { ...plan, members });
      tally.slice.push(tracer.span("unpack the slice", unpack));
      this.sliceWanted -= first.length;
    }
  }

  takeDistances(): PartialDistances {
    return this.distances.take();
  }

  close(): void {
    this.reader?.close();
  }
}
