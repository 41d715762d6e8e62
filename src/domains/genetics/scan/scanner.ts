import { sum } from "../../../analysis/statistics";
import type { Tracer } from "../../../engine/tracer";
import { PairDistances } from "../haplotypes/distances";
import { loadKernels } from "../kernels/load";
import { storeMasks, type Masks } from "../kernels/masks";
import { bitsOf, MAX_BATCH_SITES, type Batch, type Layout } from "../kernels/rows";
import type { Options } from "../params";
import {
  noneCounted,
  type PieceRead,
  type ReadContext,
  type Reader,
  type Rules,
} from "../readers/reader";
import { emitMarked } from "../readers/sorted-rows";
import { createReader, type GenotypeFile } from "../readers/table";
import type { Loci } from "../sites/loci";
import { addSites, noPairs, type CalledPairs } from "../statistics/called-pairs";
import { COUNTS_PER_SITE } from "../statistics/quartet-sites";
import { SIDE_FRAMES } from "./frames";
import { halveMales } from "./haploid-males";
import { partAsFile, type Part } from "./piped";
import { unpackSites, type SlicePart } from "./slice";

export interface ScanPlan {
  files: GenotypeFile[];
  /** Each population's samples, a trio's and the outgroup's first. Without them, alleles are only totalled. */
  members: number[][] | null;
  rules: Rules;
  maleX: Options["maleX"];
  /** Null unless invariant records are read, for dXY. */
  allSites: { binBases: number | null } | null;
  byOutgroup: boolean;
  /** Zero turns RNDmin off. */
  maxPairs: number;
  withLoci: boolean;
  sharesTable?: boolean;
}

/** The pieces `from` up to `to` of one file. */
type PieceRange = { file: number; from: number; to: number };

/** What one worker is asked to read: some pieces, or a part of what a pipe has brought. */
export type Step = PieceRange | { file: number; part: Part };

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
  invariantPositions: number;
  /** Of those positions. */
  pairs?: CalledPairs;
  maleHeterozygotesIfDiploid: number;
}

export type PieceResult = PieceRead & Tally;

function emptyTally(): Tally {
  return {
    kept: 0,
    used: 0,
    calledAlleles: 0,
    altAlleles: 0,
    columns: [],
    slice: [],
    invariantPositions: 0,
    maleHeterozygotesIfDiploid: 0,
  };
}

/** A worker's side of a scan: reads pieces, and reduces each to allele counts. */
export class Scanner {
  private readonly kernels = loadKernels();
  private readonly counts = this.kernels.allocate(2 * COUNTS_PER_SITE * MAX_BATCH_SITES);
  private readonly used = this.kernels.allocate(4 * MAX_BATCH_SITES);
  private readonly columns: number;
  readonly distances: PairDistances;
  private readonly masks = new Map<Layout, Map<string, Masks>>();
  private readonly keys = new WeakMap<number[][], string>();
  private open?: { file: GenotypeFile; reader: Reader };
  private tally = emptyTally();
  /** For a file with marks: its next site, and what the marks left out of the piece. */
  private marked = { site: 0, ...noneCounted() };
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
  async scanPieces(step: Step, sliceWanted = 0): Promise<PieceResult[]> {
    this.sliceWanted = sliceWanted;
    const file = this.plan.files[step.file];
    if ("part" in step) {
      const result = await this.scan(partAsFile(file, step.part), 0);
      // Parts follow each other by how they were cut, and their bytes count from 0.
      return [{ ...result, extent: null }];
    }
    const results: PieceResult[] = [];
    for (let piece = step.from; piece < step.to && !results.at(-1)?.fault; piece++) {
      results.push(await this.scan(file, piece));
    }
    return results;
  }

  private async scan(file: GenotypeFile, piece: number): Promise<PieceResult> {
    if (this.open?.file !== file) {
      this.close();
      this.open = { file, reader: await createReader(file, this.contextFor(file)) };
    }
    this.tally = emptyTally();
    this.marked = { site: "pieceSites" in file ? piece * file.pieceSites : 0, ...noneCounted() };
    const { reader } = this.open;
    const read = await this.tracer.spanAsync(`Reader: ${file.description}`, () =>
      reader.read(piece),
    );
    const { skipped, setAside } = this.marked;
    return { ...read, ...(file.marks && { skipped, setAside }), ...this.tally };
  }

  private contextFor(file: GenotypeFile): ReadContext {
    const { kernels, tracer: timer, plan } = this;
    const { members } = plan;
    const places = new Map(plan.files[0].samples.map((name, index) => [name, index]));
    const order = file.samples.map((name) => places.get(name) ?? 0);
    const shuffled = order.some((place, index) => place !== index);
    const wanted = members && new Set(members.flat());
    const context: ReadContext = {
      ...plan.rules,
      kernels,
      timer,
      withLoci: plan.withLoci && file.positions === "own",
      isWanted: (sample) => wanted?.has(order[sample]) ?? true,
      onBatch: (batch) => {
        if (shuffled) timer.span("reorder samples", () => this.reorder(batch, order));
        this.tally.kept += batch.sites;
        if (members) this.addByPopulation(batch, members);
        else timer.span("count alleles", () => this.addTotals(batch));
      },
    };
    if (members && plan.allSites) {
      // The rows are not reordered for this, since some go on to `onBatch`.
      const own = new Map(order.map((place, sample) => [place, sample]));
      const asInFile = members.map((samples) => samples.map((place) => own.get(place) ?? 0));
      const counted = shuffled ? asInFile : members;
      context.onInvariant = (batch, spans, loci) =>
        timer.span("count alleles", () => this.addInvariant(batch, counted, spans, loci));
    }
    return file.marks ? this.applyingMarks(context, file.marks, file.males ?? []) : context;
  }

  private applyingMarks(context: ReadContext, all: Uint8Array, males: number[]): ReadContext {
    const onBatch = (batch: Batch): void => {
      const { marked, kernels, tally } = this;
      const marks = all.subarray(marked.site, (marked.site += batch.sites));
      tally.maleHeterozygotesIfDiploid += halveMales(
        kernels,
        batch,
        { marks, males },
        marked.setAside,
      );
      emitMarked(context, batch, marks, marked);
    };
    return { ...context, onBatch };
  }

  private addInvariant(batch: Batch, members: number[][], spans: Uint32Array, loci?: Loci): void {
    const { tally, plan } = this;
    const all = this.count(batch, members);
    const columns = members.map((_, at) => all.subarray(at * batch.sites, (at + 1) * batch.sites));
    tally.pairs ??= noPairs(members.length, plan.allSites?.binBases ?? null);
    addSites(tally.pairs, { columns, spans, loci });
    tally.invariantPositions += sum(spans);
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

  /** Stored once for each order of the samples, however many files or parts have it. */
  private masksFor(layout: Layout, members: number[][]): Masks {
    const key = this.keys.get(members) ?? members.join(";");
    const ofLayout = this.masks.get(layout) ?? new Map<string, Masks>();
    const stored = ofLayout.get(key) ?? storeMasks(this.kernels, members, layout);
    this.keys.set(members, key);
    this.masks.set(layout, ofLayout.set(key, stored));
    return stored;
  }

  /** A column for each population, valid until the next call. */
  private count({ layout, rows, sites }: Batch, members: number[][]): Uint32Array {
    const { kernels, columns } = this;
    const { countColumns } = kernels.exports;
    const { masks, ranges } = this.masksFor(layout, members);
    countColumns(rows, sites, layout.planeBytes, masks, ranges, members.length, columns);
    return kernels.view(Uint32Array, columns, members.length * sites);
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
      tally.columns.push(this.count(batch, members).slice());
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
