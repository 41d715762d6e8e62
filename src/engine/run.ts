import { scalingCurves } from "../analysis/scaling";
import { doubtOnCores } from "../findings/worthwhile-cores";
import { formatSeconds } from "../report/format";
import type { Machine, Results, ScalingPoint, Variant } from "../report/schema";
import {
  reduceRun,
  type Question,
  type RunEvent,
  type RunParts,
  type RunStart,
  type RunState,
} from "./events";
import type { Pool, Thread } from "./pool";
import { trackStage } from "./progress";
import { sampleInterleaved, workerCounts, type Measurement, type Routine } from "./sampling";
import type { Pass, TraceBuilder } from "./trace-builder";
import { ROUNDED_CORES } from "./web-machine";

/** What differs between the browser and Node. */
export interface Platform {
  machine: Machine;
  spawn(): Thread;
}

export interface Listener<Parts extends RunParts = RunParts> {
  onEvent(event: RunEvent<Parts>): void;
  /** Only where a run is drawn as it goes. Resolves once the events so far are on the screen. */
  drawn?(): Promise<void>;
}

/** One line of the scaling chart. */
export interface Series {
  variant: string;
  label?: string;
  on(workers: number): Routine;
}

const COARSE_TIMER_SECONDS = 5e-4;
const BUSY_MACHINE =
  "Other programs took some of the cores meanwhile, so the times are too long and the speed-ups unsure.";

/** A study's handle on the engine: the workers, the clock, and the way to report what it finds. */
export class Run<Tasks = unknown, Parts extends RunParts = RunParts> {
  /** Where the flame graph and the timeline come from. A study may put spans of its own here. */
  spans: TraceBuilder;
  private state: RunState<Parts>;

  constructor(
    readonly pool: Pool<Tasks>,
    start: RunStart<Parts>,
    private readonly listener: Listener<Parts>,
  ) {
    this.spans = pool.spans;
    this.state = reduceRun(null, { type: "start", start });
    listener.onEvent({ type: "start", start });

    const { cores, coresFrom, timerResolution } = start.machine;
    if (pool.size > cores && coresFrom !== ROUNDED_CORES)
      this.caveat(
        `${pool.size} workers shared ${cores} cores: times above ${cores} are not scaling.`,
      );
    if (timerResolution > COARSE_TIMER_SECONDS)
      this.caveat(`The timer steps by ${formatSeconds(timerResolution)}: short spans are rough.`);
  }

  get results(): Readonly<Results<Parts>> {
    return this.state.results;
  }

  get machine(): Machine {
    return this.results.machine;
  }

  emit(event: RunEvent<Parts>): void {
    this.state = reduceRun(this.state, event);
    this.listener.onEvent(event);
  }

  /** Gives reasons to doubt a figure, or says what was not run. */
  caveat(...caveats: string[]): void {
    for (const caveat of caveats) this.emit({ type: "caveat", caveat });
  }

  /** A run that has asked makes no Report: it returns what this returns. */
  ask(question: Question<Parts["question"]>): "asked" {
    this.emit({ type: "question", question });
    return "asked";
  }

  /** Begins a stage, and returns the function that reports how far it has come. */
  stage(name: string, from = 0): (fraction: number) => void {
    const track = trackStage(name, from);
    const advance = (fraction: number): void =>
      this.emit({ type: "progress", progress: track(fraction) });
    advance(from);
    return advance;
  }

  /**
   * Times the routines, interleaved. `onRound` hears of the samples so far, and at last of them all.
   * Drawing happens between samples, never during one.
   */
  async sample(
    stage: string,
    routines: Routine[],
    rounds: number,
    onRound?: (measured: Measurement[]) => void,
    isUndecided?: () => boolean,
  ): Promise<Measurement[]> {
    const advance = this.stage(stage);
    const onProgress = async (fraction: number): Promise<void> => {
      advance(fraction);
      await this.listener.drawn?.();
    };
    const {
      pool,
      machine: { cores },
    } = this;
    const measured = await sampleInterleaved(routines, {
      rounds,
      pool,
      cores,
      isUndecided,
      onRound,
      onProgress,
    });
    if (measured.some(({ taken }) => taken) && !this.results.caveats.includes(BUSY_MACHINE))
      this.caveat(BUSY_MACHINE);
    return measured;
  }

  /** Reports variants as timed so far, each with its `pass` for the flame graph. */
  showVariants(timed: readonly { variant: Variant; pass?: Pass }[]): void {
    for (const { variant, pass } of timed) if (pass) this.pool.spans.setPass(variant.id, pass);
    this.emit({ type: "variants", variants: timed.map(({ variant }) => variant) });
  }

  /** Takes back variants that may have been shown. */
  withdraw(ids: string[]): void {
    for (const id of ids) this.pool.spans.dropPass(id);
    if (ids.length > 0) this.emit({ type: "withdrawn", ids });
  }

  /** Times every series at every worker count, all interleaved, and reports the points as they fill. */
  async sweep(
    series: readonly Series[],
    rounds: number,
    adjust = (point: ScalingPoint): ScalingPoint => point,
  ): Promise<void> {
    const { cores, coresFrom } = this.machine;
    if (coresFrom === ROUNDED_CORES) {
      this.caveat(
        `This browser reports 4 or 8 cores, whatever the machine has. The scaling takes ${cores} on trust; the command counts them.`,
      );
    }
    const counts = workerCounts(this.pool.size, cores);
    const points = series.flatMap(({ on, ...names }) =>
      counts.map((workers) => ({ point: { ...names, workers }, routine: on(workers) })),
    );
    const routines = points.map(({ routine }) => routine);
    const isOnTimeline = this.spans === this.pool.spans;
    const show = (measured: Measurement[]): void => {
      const scaling = measured.map(({ pass: _, during, ...timed }, index) =>
        adjust({ ...points[index].point, ...timed, ...(isOnTimeline && { during }) }),
      );
      this.emit({ type: "scaling", scaling });
    };
    const isUndecided = (): boolean =>
      scalingCurves(this.results).some((curve) => doubtOnCores(curve)?.kind === "noise");
    await this.sample("Measuring the scaling", routines, rounds, show, isUndecided);
  }
}
