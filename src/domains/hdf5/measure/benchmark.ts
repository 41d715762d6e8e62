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
import { hasVariable } from "../selection";
import { couldBeSlow, subjectOf } from "../slow-reads";
import { describeWorkload } from "../tables";
import type { Tasks } from "../tasks";
import type { Call } from "./calls";
import type { PlannedTrial } from "./plan-trials";
import { largeHeapAbove, type PlannedWorkload } from "./plan-workloads";

export type Hdf5Run = Run<Tasks, RunParts & { input: Input; answer: Answer }>;

async function yardstickFor(
  run: Hdf5Run,
  answer: Answer,
  workload: Workload,
  call: Call,
): Promise<Workload["yardstick"]> {
  const subject = subjectOf(answer, workload);
  // Values behind pointers, and look-ups under a large heap, are slow for a reason that is known.
  if (!subject || subject.dataset.pointers || largeHeapAbove(answer, call.path)) return undefined;
  const { dataset, ranges } = subject;
  if (!couldBeSlow(dataset, ranges, workload.seconds / workload.calls)) return undefined;
  return run.pool.call(0, "comparing", "yardstick", dataset, call, hasVariable(ranges));
}

/** The flame graph is of these reads alone, and not of whyslow's own work around them. */
export async function measureWorkloads(
  run: Hdf5Run,
  answer: Answer,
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
    // The reads of a sparse matrix fetch more than the entries that are wanted.
    const bytesWanted = calls[0].op === "reads" ? 0 : measured.bytesWanted;
    const workload = { ...planned, ...measured, bytesWanted };
    workloads.push({ ...workload, yardstick: await yardstickFor(run, answer, workload, calls[0]) });
    advance(workloads.length / plans.length);
  }
  return workloads;
}

/** `number` counts the trials from 1. Null if the copy would be too large. */
export async function runTrial(
  run: Hdf5Run,
  { recipe, path, job, ...planned }: PlannedTrial,
  number: number,
  rounds: number,
): Promise<Trial | null> {
  const { pool } = run;
  // A label names a root of the flame graph, so no two variants may share one.
  const unique = (field: "job" | "label", name: string): string =>
    run.results.variants.some((variant) => variant[field] === name) ? `${name} (${number})` : name;
  const [control, fixed] = (["before", "after"] as const).map((side, at) => {
    const [label, description] = planned[side];
    const id = ["as-written", "tuned"][at] + (number > 1 ? `-${number}` : "");
    return { id, label: unique("label", label), description };
  });
  const stage = `Trying a fix: ${fixed.label}`;
  run.stage(stage);
  const prepared = await pool.call(0, "copying a slice", "prepareTrial", recipe);
  if (!prepared) return null;
  const { agrees, storedShare: share } = prepared;
  const common = {
    job: unique("job", job),
    backend: "wasm",
    workers: 1,
    counters: {},
  } as const;
  const routines: Routine[] = [];
  for (const [side, { label }] of [
    ["control", control],
    ["fixed", fixed],
  ] as const) {
    routines.push((repeats) => pool.call(0, label, "performTrial", side, repeats));
    const start = endTime(run.spans.trace().lanes);
    const trace = await pool.call(0, label, "traceTrial", side, label, start);
    run.spans.keep(label);
    run.spans.add("Reader", trace);
  }
  if (number === 1)
    run.caveat(
      "A fix's flame graph is of one traced pass, which tracing slows: go by the medians.",
    );
  await run.sample(stage, routines, rounds, ([original, copy]) => {
    const variants = [
      { ...common, ...control, seconds: original.seconds, taken: original.taken, agrees: true },
      {
        ...common,
        ...fixed,
        seconds: copy.seconds,
        taken: copy.taken,
        agrees,
      },
    ];
    run.emit({ type: "variants", variants });
  });
  return {
    fix: recipe.fix,
    path,
    before: control.id,
    after: fixed.id,
    storedShare: share && roundToDigits(share, 3),
  };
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
