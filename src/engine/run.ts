import { formatSeconds } from "../report/format";
import { InputError } from "../report/input-error";
import type { FullTrace, Machine, Report, ScalingPoint, Trace } from "../report/schema";
import type { Pool, Thread } from "./pool";
import { trackStage, type Progress } from "./progress";
import { sampleInterleaved, workerCounts, type Candidate, type Measurement } from "./sampling";

/** What differs between the browser and Node. */
export interface Platform {
  machine: Machine;
  spawn(): Thread;
}

/** A choice that only the user can make. `detail` is for the study's own panel. */
export interface Question {
  message: string;
  detail: object;
}

export interface Observer {
  progress(progress: Progress): void;
  /** Offers the results so far. At a milestone they have changed; otherwise only the spans have. */
  draft?(results: Results, milestone: boolean): void;
  /** A verdict that is certain before the run ends, for where no draft is drawn. */
  announce?(verdict: string): void;
  /** Resolves once what was sent so far has been drawn. */
  settled?(): Promise<void>;
  /** Absent where nobody can answer: the question is then an error. */
  question?(question: Question): void;
}

export type Results = Pick<
  Report,
  "input" | "answer" | "variants" | "scaling" | "sizes" | "caveats"
> & {
  /** Replaces the machine's description, to add what was found out about it. */
  machine?: Machine;
  /** Replaces the spans of the run itself, in a study of somebody else's program. */
  trace?: Trace;
  fullTrace?: FullTrace;
  /** Builds what the study's panel needs beyond the Report. It is copied, so put bulk in a Blob. */
  detail?(): object;
};

/** One line of the scaling chart. */
export interface Series {
  variant: string;
  label?: string;
  on(workers: number): Candidate;
}

const COARSE_TIMER_SECONDS = 5e-4;

function machineCaveats({ cores, timerResolution }: Machine, workers: number): string[] {
  const caveats: string[] = [];
  if (workers > cores) {
    caveats.push(`${workers} workers shared ${cores} cores: times above ${cores} are not scaling.`);
  }
  if (timerResolution > COARSE_TIMER_SECONDS) {
    caveats.push(`The timer steps by ${formatSeconds(timerResolution)}: short spans are rough.`);
  }
  return caveats;
}

/** A study's handle on the engine while it runs. */
export class Run<Tasks = unknown> {
  readonly results: Results;

  constructor(
    readonly pool: Pool<Tasks>,
    readonly machine: Machine,
    private readonly observer: Observer,
  ) {
    const caveats = machineCaveats(machine, pool.size);
    this.results = { input: {}, answer: {}, variants: [], scaling: [], caveats };
  }

  /** Adds to the results, and shows them at once. */
  publish(results: Partial<Results>): void {
    Object.assign(this.results, results);
    this.observer.draft?.(this.results, true);
  }

  /** Begins a stage, and returns the function that reports how far it has come. */
  stage(name: string, from = 0): (fraction: number) => void {
    const track = trackStage(name, from);
    this.observer.progress(track(from));
    return (fraction) => {
      this.observer.progress(track(fraction));
      this.observer.draft?.(this.results, false);
    };
  }

  announce(verdict: string): void {
    this.observer.announce?.(verdict);
  }

  ask(question: Question): void {
    if (!this.observer.question) throw new InputError(question.message);
    this.observer.question(question);
  }

  sample(stage: string, candidates: Candidate[], rounds: number): Promise<Measurement[]> {
    const advance = this.stage(stage);
    const onProgress = async (fraction: number): Promise<void> => {
      advance(fraction);
      await this.observer.settled?.();
    };
    return sampleInterleaved(candidates, { rounds, busy: this.pool.busy, onProgress });
  }

  /** Times every series at every worker count, all interleaved. */
  async sweep(series: readonly Series[], rounds: number): Promise<ScalingPoint[]> {
    const counts = workerCounts(this.pool.size, this.machine.cores);
    const points = series.flatMap(({ on, ...names }) =>
      counts.map((workers) => ({ point: { ...names, workers }, candidate: on(workers) })),
    );
    const candidates = points.map(({ candidate }) => candidate);
    const measured = await this.sample("Measuring the scaling", candidates, rounds);
    return points.map(({ point }, index) => Object.assign(point, measured[index]));
  }
}
