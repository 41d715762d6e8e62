import { wrap, type Endpoint, type Remote } from "comlink";
import { sum } from "../analysis/statistics";
import type { CallTree } from "../report/schema";
import type { TaskRunner } from "./task-runner";
import { TraceBuilder } from "./trace-builder";
import { now, Tracer } from "./tracer";

/** A Web Worker or a Node thread. */
export interface Thread {
  endpoint: Endpoint;
  /** Calls back if the thread dies of anything but `terminate`. */
  onCrash(listener: (reason: string) => void): void;
  terminate(): void;
}

/** When some work began and ended on the timeline, and the call tree of its tasks. */
export interface Recording {
  during: [from: number, to: number];
  tree: CallTree;
}

type Arguments<Task> = Task extends (...args: infer Args) => unknown ? Args : never;
type Result<Task> = Task extends (...args: never[]) => infer Value ? Awaited<Value> : never;

/** Calls a study's tasks on numbered workers, which start on first use, and records their spans. */
export class Pool<Tasks = unknown> {
  readonly spans = new TraceBuilder();
  /** Seconds that each worker has spent in tasks. */
  readonly busy: number[];
  private readonly origin = now();
  private readonly tracer = new Tracer(this.origin);
  private readonly workers = new Map<number, { thread: Thread; runner: Remote<TaskRunner> }>();
  private readonly waiting = new Set<(error: unknown) => void>();
  private failure: unknown;

  constructor(
    readonly size: number,
    private readonly study: string,
    private readonly spawn: () => Thread,
  ) {
    this.busy = Array.from({ length: size }, () => 0);
  }

  /** Lets the first `count` workers boot while the caller does something else. */
  start(count: number): void {
    for (let worker = 0; worker < Math.min(count, this.size); worker++) this.runner(worker);
  }

  private runner(worker: number): Remote<TaskRunner> {
    const running = this.workers.get(worker);
    if (running) return running.runner;
    const thread = this.spawn();
    const runner = wrap<TaskRunner>(thread.endpoint);
    this.workers.set(worker, { thread, runner });
    thread.onCrash((reason) => this.fail(new Error(`Worker ${worker + 1} crashed: ${reason}`)));
    runner.start(this.study, this.origin).catch((error: unknown) => this.fail(error));
    return runner;
  }

  /** Comlink would wait for a dead worker for ever. */
  private fail(error: unknown): void {
    this.failure ??= error;
    for (const reject of this.waiting) reject(this.failure);
  }

  private ask<T>(worker: number, request: (runner: Remote<TaskRunner>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.waiting.add(reject);
      request(this.runner(worker))
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  /** Keeps so many workers busy for a while, and returns the cores' worth that they were denied. */
  async coresDenied(workers: number, seconds: number): Promise<number> {
    const shares = Array.from({ length: workers }, (_, worker) =>
      this.ask(worker, (runner) => runner.stalledShare(seconds)),
    );
    return sum(await Promise.all(shares));
  }

  /** Runs one task. `label` names it in the flame graph. */
  async call<Name extends keyof Tasks & string>(
    worker: number,
    label: string,
    task: Name,
    ...args: Arguments<Tasks[Name]>
  ): Promise<Result<Tasks[Name]>> {
    const { value, trace } = await this.ask(worker, (runner) => runner.run(label, task, args));
    this.busy[worker] += trace.spans.duration[0];
    this.spans.add(`Worker ${worker + 1}`, trace);
    return value as Result<Tasks[Name]>;
  }

  /** Records work that the coordinating thread does itself. */
  locally<T>(label: string, work: (tracer: Tracer) => T): T {
    const value = this.tracer.span(label, () => work(this.tracer));
    this.spans.add("Coordinator", this.tracer.take());
    return value;
  }

  /** Nothing else may run on the pool meanwhile. */
  async record(work: () => Promise<unknown>): Promise<Recording> {
    this.spans.hold();
    const from = this.tracer.seconds();
    await work().catch((error: unknown) => {
      this.spans.release();
      throw error;
    });
    const to = this.tracer.seconds();
    return { during: [from, to], tree: this.spans.release() };
  }

  close(): void {
    this.fail(new Error("The run has ended."));
    for (const { thread } of this.workers.values()) thread.terminate();
  }
}
