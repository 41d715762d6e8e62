import type { Run } from "../../../engine/run";
import type { Candidate } from "../../../engine/sampling";
import { onEachWorker, runInOrder } from "../../../engine/schedule";
import { sum } from "../../../report/statistics";
import type { Tasks } from "../tasks";
import { SCAN_LABEL } from "../variants/catalogue";
import type { PartialDistances } from "./distances";
import type { ScanPlan } from "./scanner";
import { joinSlice, sliceSites, type Slice, type SlicePart } from "./slice";
import { Totals } from "./totals";

/** After this long, a smaller slice will do: the first verdict should not wait for a sparse file. */
const SLICE_PATIENCE_MS = 2000;
const SMALLEST_SLICE = 1000;

const RESCAN_SECONDS = { least: 0.05, usual: 0.4, most: 2 };

/** The coordinator's side of reading a file once, in as many stretches as it likes. */
export class Scan {
  readonly totals: Totals;
  /** Wall time spent reading so far. */
  seconds = 0;
  private readonly workers: number;
  private next = 0;
  private busySeconds = 0;

  constructor(
    private readonly run: Run<Tasks>,
    private readonly plan: ScanPlan,
  ) {
    const { file } = plan;
    this.totals = new Totals(file);
    this.workers = file.splittable ? Math.max(1, Math.min(run.pool.size, file.pieceCount)) : 1;
  }

  private async advance(
    workers: number,
    slice?: { wanted(): number; add(parts: SlicePart[]): void; pause(): boolean },
  ): Promise<void> {
    const { pool } = this.run;
    const { pieceCount } = this.plan.file;
    if (this.next === 0) {
      await onEachWorker(this.workers, (worker) =>
        pool.call(worker, "Set up", "beginScan", this.plan),
      );
    }
    const progress = this.run.stage("Reading the file", this.next / Math.max(1, pieceCount));
    const before = { busy: sum(pool.busy), time: performance.now() };
    this.next = await runInOrder({
      from: this.next,
      to: pieceCount,
      workers,
      run: (worker, piece) =>
        pool.call(worker, SCAN_LABEL, "scanPiece", piece, slice?.wanted() ?? 0),
      consume: (result, piece) => {
        this.totals.add(result, piece);
        slice?.add(result.slice);
        progress((piece + 1) / pieceCount);
      },
      pause: slice?.pause,
    });
    this.busySeconds += sum(pool.busy) - before.busy;
    this.seconds += (performance.now() - before.time) / 1000;
  }

  /** Reads until there are enough used sites to time the variants on, and returns them. */
  async readSlice(members: number[][]): Promise<Slice> {
    const parts: SlicePart[] = [];
    const start = performance.now();
    const wanted = (): number => Math.max(0, sliceSites(members) - this.totals.counts.sites);
    const impatient = (): boolean =>
      performance.now() - start > SLICE_PATIENCE_MS && this.totals.counts.sites >= SMALLEST_SLICE;
    // More workers would each unpack a slice's worth before the first result is back.
    await this.advance(Math.min(2, this.workers), {
      wanted,
      add: (more) => parts.push(...more),
      pause: () => wanted() === 0 || impatient(),
    });
    return this.run.pool.locally("Set up", () => joinSlice(parts, members));
  }

  /** Reads the rest, and returns each worker's share of the haplotype distances. */
  async finish(): Promise<PartialDistances[]> {
    await this.advance(this.workers);
    const { pool } = this.run;
    return onEachWorker(this.workers, (worker) => pool.call(worker, SCAN_LABEL, "takeDistances"));
  }

  /**
   * For the scaling chart: reads the start of the file again and throws the results away. Null where
   * the file cannot be split, or is too small to time.
   */
  rescanner(): { share: number; on(workers: number): Candidate } | null {
    const { splittable, pieceCount } = this.plan.file;
    if (!splittable || this.busySeconds < RESCAN_SECONDS.least) return null;
    const piecesIn = (seconds: number): number =>
      Math.ceil((pieceCount * seconds) / this.busySeconds);
    const wanted = Math.max(piecesIn(RESCAN_SECONDS.usual), 4 * this.workers);
    const pieces = Math.min(pieceCount, wanted, Math.max(2, piecesIn(RESCAN_SECONDS.most)));
    const { pool } = this.run;
    return {
      share: pieces / pieceCount,
      on: (workers) => (repeats) =>
        runInOrder({
          from: 0,
          to: pieces * repeats,
          workers: Math.min(workers, this.workers),
          run: (worker, item) =>
            pool.call(worker, "Reading, for the scaling", "scanPiece", item % pieces, 0),
          consume() {},
        }),
    };
  }
}
