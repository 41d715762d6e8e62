import type { Tracer } from "../../../engine/tracer";
import type { FileRef } from "../../../io/source";
import { PairDistances } from "../haplotypes/distances";
import { loadKernels } from "../kernels/load";
import { storeMasks, type Masks } from "../kernels/masks";
import { bitsOf, MAX_BATCH_SITES, type Batch, type Layout } from "../kernels/rows";
import { readSiteList, type SiteList } from "../readers/lists";
import type { PieceRead, Reader } from "../readers/reader";
import { createReader, type GenotypeFile } from "../readers/table";
import { COUNTS_PER_SITE } from "../statistics/quartet-sites";
import { SIDE_FRAMES } from "./frames";
import { unpackSites, type SlicePart } from "./slice";

export interface ScanPlan {
  files: GenotypeFile[];
  /** Each population's samples, a trio's and the outgroup's first. Without them, alleles are only totalled. */
  members: number[][] | null;
  useFilter: boolean;
  byOutgroup: boolean;
  /** Zero turns RNDmin off. */
  maxPairs: number;
  withLoci: boolean;
}

/** The pieces `from` up to `to` of one file. */
type PieceRange = { file: number; from: number; to: number };

/** What one worker is asked to read: some pieces, or a file's list of sites. */
export type Step = PieceRange | { file: number; list: FileRef };

interface Tally {
  /** Records that passed the reader's rules, and of those the ones that the first trio can use. */
  kept: number;
  used: number;
  /** Over all samples, when there are no populations. */
  calledAlleles: number;
  altAlleles: number;
  /** For each batch, a column for each population. */
  columns: Uint32Array[];
  slice: SlicePart[];
}

export type PieceResult = PieceRead & Tally;

function emptyTally(): Tally {
  return { kept: 0, used: 0, calledAlleles: 0, altAlleles: 0, columns: [], slice: [] };
}

/** A worker's side of a scan: reads pieces, and reduces each to allele counts. */
export class Scanner {
  private readonly kernels = loadKernels();
  private readonly counts = this.kernels.allocate(2 * COUNTS_PER_SITE * MAX_BATCH_SITES);
  private readonly used = this.kernels.allocate(4 * MAX_BATCH_SITES);
  private readonly columns: number;
  readonly distances: PairDistances;
  private readonly masks = new Map<Layout, Masks>();
  private open?: { file: number; reader: Reader };
  private tally = emptyTally();
  private sliceWanted = 0;

  constructor(
    private readonly plan: ScanPlan,
    private readonly tracer: Tracer,
  ) {
    const members = plan.members ?? [];
    this.columns = this.kernels.allocate(4 * MAX_BATCH_SITES * members.length);
    this.distances = new PairDistances(this.kernels, members, plan.maxPairs);
  }

  /** Stops after a piece with a fault. Also unpacks the first `sliceWanted` used sites. */
  async scanPieces({ file, from, to }: PieceRange, sliceWanted = 0): Promise<PieceResult[]> {
    this.sliceWanted = sliceWanted;
    const results: PieceResult[] = [];
    for (let piece = from; piece < to && !results.at(-1)?.fault; piece++) {
      results.push(await this.scan(file, piece));
    }
    return results;
  }

  private async scan(file: number, piece: number): Promise<PieceResult> {
    if (this.open?.file !== file) {
      this.close();
      this.open = { file, reader: await this.readerFor(this.plan.files[file]) };
    }
    this.tally = emptyTally();
    const { reader } = this.open;
    const label = `Reader: ${this.plan.files[file].description}`;
    return { ...(await this.tracer.spanAsync(label, () => reader.read(piece))), ...this.tally };
  }

  siteList(ref: FileRef): SiteList {
    return readSiteList(ref, this.plan.withLoci, this.tracer);
  }

  private readerFor(file: GenotypeFile): Promise<Reader> {
    const { kernels, tracer: timer, plan } = this;
    const places = new Map(plan.files[0].samples.map((name, index) => [name, index]));
    const order = file.samples.map((name) => places.get(name) ?? 0);
    const shuffled = order.some((place, index) => place !== index);
    const onBatch = (batch: Batch): void => {
      if (shuffled) timer.span("reorder samples", () => this.reorder(batch, order));
      this.tally.kept += batch.sites;
      if (plan.members) this.addByPopulation(batch, plan.members);
      else timer.span("count alleles", () => this.addTotals(batch));
    };
    const withLoci = plan.withLoci && file.positions === "own";
    const { useFilter } = plan;
    return createReader(file, { kernels, timer, onBatch, withLoci, useFilter });
  }

  private reorder({ layout, rows, sites }: Batch, order: readonly number[]): void {
    const bits = Uint32Array.from(bitsOf(order, layout));
    const targets = this.kernels.reserve("targets", bits.byteLength + layout.planeBytes);
    this.kernels.write(targets, bits);
    const scratch = targets + bits.byteLength;
    this.kernels.exports.moveBits(rows, sites, layout.planeBytes, targets, scratch);
  }

  private addTotals({ layout: { planeBytes }, rows, sites }: Batch): void {
    const { countPlane } = this.kernels.exports;
    this.tally.altAlleles += countPlane(rows, sites, planeBytes);
    this.tally.calledAlleles += countPlane(rows + planeBytes, sites, planeBytes);
  }

  private count({ layout, rows, sites }: Batch, members: number[][]): void {
    const { kernels, columns } = this;
    const stored = this.masks.get(layout) ?? storeMasks(kernels, members, layout);
    this.masks.set(layout, stored);
    const { countColumns } = kernels.exports;
    const { masks, ranges } = stored;
    countColumns(rows, sites, layout.planeBytes, masks, ranges, members.length, columns);
    this.tally.columns.push(kernels.view(Uint32Array, columns, members.length * sites).slice());
  }

  /** Lists the rows that the first trio can use, and returns how many there are. */
  private findUsed({ layout, rows, sites }: Batch): number {
    const [p1, p2, p3, o] = [0, 1, 2, 3].map((index) => this.columns + 4 * sites * index);
    const { gatherQuartet } = this.kernels.exports;
    return gatherQuartet(p1, p2, p3, o, sites, this.counts, this.used, rows, layout.rowBytes);
  }

  private addByPopulation(batch: Batch, members: number[][]): void {
    const { kernels, tracer, tally, plan } = this;
    const { layout } = batch;
    const sites = tracer.span("count alleles", () => {
      this.count(batch, members);
      return this.findUsed(batch);
    });
    tally.used += sites;
    if (sites === 0) return;
    if (plan.maxPairs > 0) {
      tracer.span(SIDE_FRAMES.distances, () => this.distances.add(layout, this.used, sites));
    }
    if (this.sliceWanted > 0) {
      const rows = kernels.view(Uint32Array, this.used, Math.min(sites, this.sliceWanted));
      const counts = kernels.view(Uint16Array, this.counts, sites * COUNTS_PER_SITE);
      const unpack = (): SlicePart =>
        unpackSites(kernels, layout, rows, counts, { ...plan, members: members.slice(0, 4) });
      tally.slice.push(tracer.span(SIDE_FRAMES.slice, unpack));
      this.sliceWanted -= rows.length;
    }
  }

  close(): void {
    this.open?.reader.close();
    this.open = undefined;
  }
}
