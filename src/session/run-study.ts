/** A run from its first event to its Report, the same in a browser and in Node. */
import { settled } from "../analysis/settled";
import type { FinishedRun, RunEvent, RunParts } from "../engine/events";
import { Pool } from "../engine/pool";
import { throttle } from "../engine/progress";
import { Run, type Listener, type Platform } from "../engine/run";
import type { Outcome, StudyRun } from "../studies/runner";
import type { Study } from "../studies/study";
import { createReport } from "./create-report";

export interface RunOptions<Parts extends RunParts> {
  params: Parts["params"];
  label?: string;
  isSample?: boolean;
  platform: Platform;
  listener: Listener<Parts>;
}

const SNAPSHOT_MS = 500;
/** Events after which the findings may differ. */
const MILESTONES: RunEvent["type"][] = [
  "input",
  "answer",
  "machine",
  "variants",
  "scaling",
  "sizes",
];

/** Starts a run, and ends its workers once `work` has ended. */
export async function withRun<Parts extends RunParts, Value>(
  study: Study<Parts>,
  { params, label, isSample, platform: { machine, spawn }, listener }: RunOptions<Parts>,
  work: (run: StudyRun<Parts>) => Promise<Value>,
): Promise<Value> {
  const workers =
    "workers" in params && typeof params.workers === "number" ? params.workers : machine.cores;
  const pool = new Pool<Parts["tasks"]>(workers, study.id, spawn);
  const created = new Date().toISOString();
  const sample = isSample ? { sample: true as const } : {};
  const start = { study: study.id, label, created, ...sample, params, machine };
  const isSnapshotDue = throttle(SNAPSHOT_MS);

  // Spans and findings cost time to work out, so they are sent only to a listener that draws them.
  function onEvent(event: RunEvent<Parts>): void {
    listener.onEvent(event);
    if (!listener.drawn) return;
    if (MILESTONES.includes(event.type) || (event.type === "progress" && isSnapshotDue())) {
      run.emit({ type: "spans", trace: run.spans.trace() });
      run.emit({ type: "findings", findings: study.diagnose(settled(run.results)) });
    }
  }

  const run: StudyRun<Parts> = new Run(pool, start, { ...listener, onEvent });
  try {
    return await work(run);
  } finally {
    pool.close();
  }
}

/** Null if the study asked the user a question instead. */
export function runToReport<Parts extends RunParts>(
  study: Study<Parts>,
  options: RunOptions<Parts>,
  work: (run: StudyRun<Parts>) => Promise<Outcome<Parts> | "asked">,
): Promise<FinishedRun<Parts> | null> {
  return withRun(study, options, async (run) => {
    const outcome = await work(run);
    if (outcome === "asked") return null;
    const { trace = run.spans.trace(), fullTrace, detail, ...results } = outcome;
    const report = createReport(study, { ...run.results, ...results, ...trace });
    const finished = { report, fullTrace, detail: options.listener.drawn && detail?.() };
    run.emit({ type: "done", finished });
    return finished;
  });
}
