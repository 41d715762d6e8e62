/** Has the workers time reads: traced once, beside a fixed copy, and on more workers. */
import { endTime } from "../../../analysis/timeline";
import type { RunParts } from "../../../engine/events";
import type { Run } from "../../../engine/run";
import type { Routine } from "../../../engine/sampling";
import { onEachWorker } from "../../../engine/schedule";
import { TraceBuilder } from "../../../engine/trace-builder";
import type { FileRef } from "../../../io/source";
import { roundToDigits } from "../../../report/format";
import type { Answer, Input, Trial, Workload } from "../answer";
import { describeWorkload } from "../tables";
import type { Tasks } from "../tasks";
import type { PlannedTrial } from "./plan-trials";
import type { PlannedWorkload } from "./plan-workloads";

export type Hdf5Run = Run<Tasks, RunParts & { input: Input; answer: Answer }>;

/** The flame graph is of these reads alone, and not of whyslow's own work around them. */
export async function measureWorkloads(
  run: Hdf5Run,
  plans: readonly PlannedWorkload[],
): Promise<Workload[]> {
  const advance = run.stage("Measuring reads");
  run.spans = new TraceBuilder();
  let end = 0;
  const workloads: Workload[] = [];
  for (const { calls, ...planned } of plans) {
    const label = describeWorkload(planned);
    const { measured, trace } = await run.pool.call(0, label, "trace", label, calls, end);
    end = trace.spans.start[0] + trace.spans.duration[0];
    run.spans.keep(label);
    run.spans.add("Reader", trace);
    workloads.push({ ...planned, ...measured });
    advance(workloads.length / plans.length);
  }
  return workloads;
}

/** `number` counts the trials from 1. Null if the copy would be too large. */
export async function runTrial(
  run: Hdf5Run,
  { rewrite, path, job, description, ...planned }: PlannedTrial,
  number: number,
  rounds: number,
): Promise<Trial | null> {
  const { pool } = run;
  // A label names a root of the flame graph, so no two variants may share one.
  const unique = (field: "job" | "label", name: string): string =>
    run.results.variants.some((variant) => variant[field] === name) ? `${name} (${number})` : name;
  const labels = { before: unique("label", planned.before), after: unique("label", planned.after) };
  const stage = `Trying a fix: ${labels.after}`;
  run.stage(stage);
  const prepared = await pool.call(0, "copying a slice", "prepareTrial", rewrite);
  if (!prepared) return null;
  const { agrees, storedShare: share } = prepared;
  const [before, after] = ["as-written", "tuned"].map((id) =>
    number > 1 ? `${id}-${number}` : id,
  );
  const common = {
    job: unique("job", job),
    backend: "wasm",
    workers: 1,
    counters: {},
  } as const;
  const asWritten = { id: before, label: labels.before, description: "The file as it is." };
  const routines: Routine[] = [
    (repeats) => pool.call(0, labels.before, "perform", rewrite.calls, repeats),
    (repeats) => pool.call(0, labels.after, "performOnCopy", repeats),
  ];
  for (const [label, calls] of [[labels.before, rewrite.calls], [labels.after]] as const) {
    const start = endTime(run.spans.trace().lanes);
    const trace = await pool.call(0, label, "traceTrial", label, start, calls);
    run.spans.keep(label);
    run.spans.add("Reader", trace);
  }
  if (number === 1)
    run.caveat(
      "A fix's flame graph is of one traced pass, which tracing slows: go by the medians.",
    );
  await run.sample(stage, routines, rounds, ([original, copy]) => {
    const variants = [
      { ...common, ...asWritten, seconds: original.seconds, taken: original.taken, agrees: true },
      {
        ...common,
        id: after,
        label: labels.after,
        description,
        seconds: copy.seconds,
        taken: copy.taken,
        agrees,
      },
    ];
    run.emit({ type: "variants", variants });
  });
  return { fix: rewrite.fix, path, before, after, storedShare: share && roundToDigits(share, 3) };
}

/** Each worker has its own library and handle, as each process would with h5py. */
export async function measureScaling(
  run: Hdf5Run,
  file: FileRef,
  plan: PlannedWorkload,
  rounds: number,
): Promise<void> {
  const { pool } = run;
  run.stage("Starting the workers");
  await onEachWorker(pool.size - 1, (worker) => pool.call(worker + 1, "opening", "open", file));
  const length = pool.size * Math.max(1, Math.floor(plan.calls.length / 4 / pool.size));
  const calls = Array.from({ length }, (_, index) => plan.calls[index % plan.calls.length]);
  const label = describeWorkload(plan);
  const on = (workers: number) => (repeats: number) =>
    onEachWorker(workers, (worker) => {
      const share = calls.filter((_, index) => index % workers === worker);
      return pool.call(worker, label, "perform", share, repeats);
    });
  await run.sweep([{ variant: "as-written", label, on }], rounds);
}
