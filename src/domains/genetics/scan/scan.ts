import { shareOfRoot } from "../../../analysis/call-tree";
import { sum } from "../../../analysis/statistics";
import type { Run } from "../../../engine/run";
import type { Routine } from "../../../engine/sampling";
import { onEachWorker, runInOrder } from "../../../engine/schedule";
import { roundToDigits } from "../../../report/format";
import type { PartialDistances } from "../haplotypes/distances";
import type { GenotypeTasks } from "../tasks";
import type { WindowLimit } from "../windows/limit";
import { quickerFormat, type QuickerFormat } from "./format-timing";
import { SCAN_LABEL, SIDE_FRAMES, TRIOS_LABEL } from "./frames";
import type { PieceResult, ScanPlan, Step } from "./scanner";
import { joinSlice, sliceSites, type Slice, type SlicePart } from "./slice";
import { stepsOf, stepsWithPipes, withMarks, type Pipes } from "./steps";
import { Totals } from "./totals";

/** After this long, a smaller slice will do: the first verdict should not wait for a sparse file. */
const SLICE_PATIENCE_MS = 2000;
const SMALLEST_SLICE = 1000;

const RESCAN_SECONDS = { least: 0.05, usual: 0.4, most: 2 };

/** The workers' seconds of reading, and a prediction of them in a format that is quicker to read. */
interface FormatComparison {
  format: QuickerFormat;
  measured: number;
  predicted: number;
}

/** The coordinator's side of reading a data set once, in as many stretches as it likes. */
export class Scan {
  readonly totals: Totals;
  /** Wall time spent reading so far. */
  seconds = 0;
  /** Each worker's share of the haplotype distances, once the reading has finished. */
  distances: PartialDistances[] = [];
  /** What came through pipes, inflated. */
  pipedBytes = 0;
  private steps: Step[] = [];
  /** Where there are pipes, the steps are not known ahead. */
  private coming?: AsyncGenerator<Step, undefined>;
  private hasEnded = false;
  private workers = 0;
  private next = 0;
  /** The workers' time in all. */
  private busySeconds = 0;

  constructor(
    private readonly run: Run<GenotypeTasks>,
    private plan: ScanPlan,
    private readonly pipes: Pipes,
    limit?: WindowLimit,
  ) {
    for (const label of [SCAN_LABEL, TRIOS_LABEL]) run.spans.keep(label);
    this.totals = new Totals(plan, limit);
  }

  /** The lists of sites come first, since they say which sites count. */
  private async begin(): Promise<void> {
    const { pool } = this.run;
    const files = [...this.plan.files];
    const lists = files.flatMap(({ positions: list }, file) =>
      list && list !== "own" ? [{ file, list }] : [],
    );
    await runInOrder({
      from: 0,
      to: lists.length,
      workers: Math.min(pool.size, lists.length),
      run: (worker, at) =>
        pool.call(worker, SCAN_LABEL, "siteList", this.plan, lists[at].file, lists[at].list),
      consume: (sites, at) => {
        const { file } = lists[at];
        this.totals.addSiteList(file, sites);
        files[file] = withMarks(files[file], sites.marks);
      },
    });
    this.plan = { ...this.plan, files };
    this.steps = stepsOf(files);
    if (this.pipes.some(Boolean)) this.coming = stepsWithPipes(files, this.pipes);
    const parallel = files.length > 1 || files[0].splittable;
    // One worker outruns what writes to a pipe, and each more would cost memory.
    const most = parallel && !this.coming ? this.steps.length : 1;
    this.workers = Math.max(1, Math.min(pool.size, most));
    await onEachWorker(this.workers, (worker) =>
      pool.call(worker, "Set up", "beginScan", this.plan),
    );
  }

  private async read(
    worker: number,
    index: number,
    sliceWanted = (): number => 0,
  ): Promise<[file: number, results: PieceResult[]]> {
    const step = this.coming ? (await this.coming.next()).value : this.steps[index];
    this.hasEnded ||= !step;
    if (!step) return [0, []];
    if ("part" in step) this.pipedBytes += step.part.bytes.length;
    return [
      step.file,
      await this.run.pool.call(worker, SCAN_LABEL, "scanStep", step, sliceWanted()),
    ];
  }

  private async advance(
    mostWorkers: number,
    slice?: { wanted(): number; add(parts: SlicePart[]): void; pause(): boolean },
  ): Promise<void> {
    const { pool } = this.run;
    const { totals } = this;
    // A pipe's length is not known.
    const done = this.pipes.some(Boolean) ? undefined : this.next / (this.steps.length || 1);
    const progress = this.run.stage("Reading the file", done);
    const before = { busy: sum(pool.busy), time: performance.now() };
    if (this.workers === 0) await this.begin();
    this.next = await runInOrder({
      from: this.next,
      to: this.coming ? Infinity : this.steps.length,
      workers: Math.min(mostWorkers, this.workers),
      run: (worker, step) => this.read(worker, step, slice?.wanted),
      consume: ([file, results], step) => {
        for (const result of results) {
          totals.add(file, result);
          slice?.add(result.slice);
        }
        if (!this.coming) progress((step + 1) / this.steps.length);
      },
      pause: () => this.hasEnded || Boolean(slice?.pause()),
    });
    this.busySeconds += sum(pool.busy) - before.busy;
    this.seconds += (performance.now() - before.time) / 1000;
  }

  /** Reads until there are enough used sites to time the variants on, and returns them. */
  async readSlice(members: number[][]): Promise<Slice> {
    const parts: SlicePart[] = [];
    const start = performance.now();
    const wanted = (): number => Math.max(0, sliceSites(members) - this.totals.used);
    const impatient = (): boolean =>
      performance.now() - start > SLICE_PATIENCE_MS && this.totals.used >= SMALLEST_SLICE;
    // More workers would each unpack a slice's worth before the first result is back.
    await this.advance(2, {
      wanted,
      add: (more) => parts.push(...more),
      pause: () => wanted() === 0 || impatient(),
    });
    return this.run.pool.locally("Set up", () => joinSlice(parts, members));
  }

  /** Reads the rest. */
  async finish(): Promise<void> {
    await this.advance(Infinity);
    this.totals.end();
    const { pool } = this.run;
    this.distances = await onEachWorker(this.workers, (worker) =>
      pool.call(worker, SCAN_LABEL, "takeDistances"),
    );
  }

  /** Call it as soon as the reading has finished, while the flame graph's root holds nothing else. */
  async compareFormats(): Promise<FormatComparison | undefined> {
    const { pool } = this.run;
    const format = quickerFormat(this.plan.files[0]);
    if (!format) return undefined;
    const trace = pool.spans.trace();
    const aside = Object.values(SIDE_FRAMES).map(
      (name) => shareOfRoot(trace, SCAN_LABEL, name) ?? 0,
    );
    const each = await pool.call(0, "Timing another format", "secondsPerSite", this.plan, format);
    return {
      format,
      measured: roundToDigits(this.busySeconds * (1 - sum(aside)), 3),
      predicted: roundToDigits(each * this.totals.kept, 3),
    };
  }

  /**
   * For the scaling chart: reads the start of the file again and throws the results away. Null where
   * the file cannot be split, or is too small to time.
   */
  rescanner(): { share: number; on(workers: number): Routine } | null {
    const splittable = !this.coming && this.plan.files.every((file) => file.splittable);
    const pieceCount = this.steps.length;
    if (!splittable || this.busySeconds < RESCAN_SECONDS.least) return null;
    const piecesIn = (seconds: number): number =>
      Math.ceil((pieceCount * seconds) / this.busySeconds);
    const wanted = Math.max(piecesIn(RESCAN_SECONDS.usual), 4 * this.workers);
    const pieces = Math.min(pieceCount, wanted, Math.max(2, piecesIn(RESCAN_SECONDS.most)));
    return {
      share: pieces / pieceCount,
      on: (workers) => (repeats) =>
        runInOrder({
          from: 0,
          to: pieces * repeats,
          workers: Math.min(workers, this.workers),
          run: (worker, item) =>
            this.run.pool.call(
              worker,
              "Reading, for the scaling",
              "scanStep",
              this.steps[item % pieces],
              0,
            ),
          consume() {},
        }),
    };
  }
}
