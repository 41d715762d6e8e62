/** What `--open` does: shows a recording in the dashboard while it is made, and then its Report. */
import { type } from "node:os";
import { isatty } from "node:tty";
import { Worker } from "node:worker_threads";
import { wrap } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import type { SoFar } from "../../domains/python/record";
import type { Report } from "../../report/schema";
import { installed } from "../installed";
import { openInBrowser } from "./browser";
import { LiveServer } from "./server";
import type { UpdateOf } from "./worker";

/** After each update comes a rest this many times as long, so that the program keeps its cores. */
const REST_PER_WORK = 5;
/** Where nobody can press Ctrl-C, the server ends this long after its last request. */
const IDLE_MS = 10_000;

export interface LiveRun {
  label?: string;
  cores: number;
  /** The program will be ended after this long. */
  seconds?: number;
}

export class LivePage {
  private readonly worker = new Worker(installed("node/live-worker.js"));
  private readonly updateOf = wrap<UpdateOf>(nodeEndpoint(this.worker));
  private nextUpdate = 0;
  private isFinished = false;
  private isTerminated = false;

  private constructor(
    private readonly server: LiveServer,
    private readonly address: string,
    private readonly seconds?: number,
  ) {
    // Without its updates the page still gets the Report, and the program must not notice.
    this.worker.on("error", () => {});
    for (const signal of ["SIGTERM", "SIGHUP"])
      process.once(signal, () => (this.isTerminated = true));
  }

  static async open({ label, cores, seconds }: LiveRun): Promise<LivePage> {
    const server = new LiveServer(installed("web"));
    const { address, singleUse } = await server.listen();
    const machine = { runtime: "Python", system: type(), cores, coresFrom: "", timerResolution: 0 };
    const created = new Date().toISOString();
    server.send({
      type: "start",
      start: { study: "program", label, created, params: {}, machine },
    });
    console.error(`Watch the run at ${address}`);
    await openInBrowser(singleUse);
    return new LivePage(server, address, seconds);
  }

  stage(stage: string): void {
    this.server.send({ type: "progress", progress: { stage, fraction: null, secondsLeft: null } });
  }

  readonly onProgress = (soFar: SoFar): void => {
    const { wall } = soFar.run;
    if (this.seconds === undefined) this.stage(`Recording · ${Math.floor(wall)} s`);
    else {
      const secondsLeft = Math.max(0, this.seconds - wall);
      const progress = {
        stage: "Recording",
        fraction: 1 - secondsLeft / this.seconds,
        secondsLeft,
      };
      this.server.send({ type: "progress", progress });
    }
    if (this.server.isWatched && performance.now() >= this.nextUpdate) void this.update(soFar);
  };

  private async update(soFar: SoFar): Promise<void> {
    this.nextUpdate = Infinity;
    const { events, milliseconds } = await this.updateOf(soFar);
    for (const event of events) this.server.send(event);
    // The first updates are slow only because their code is still loading.
    const rest = Math.min(REST_PER_WORK * milliseconds, (1000 * soFar.run.wall) / 4);
    this.nextUpdate = performance.now() + rest;
  }

  finish(report: Report): void {
    this.isFinished = true;
    this.server.send({ type: "done", finished: { report } });
  }

  /** The page loads its parts only when they are needed, so a finished run's server stays a while. */
  close(): void {
    void this.worker.terminate();
    const end = (): void => this.server.close();
    if (!this.isFinished || this.isTerminated) return end();
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, end);
    if (isatty(0) || isatty(2))
      return console.error(`\nThe Report is at ${this.address} (Ctrl-C stops it)`);
    const idle = setTimeout(end, IDLE_MS).unref();
    this.server.onRequest(() => idle.refresh());
  }
}
