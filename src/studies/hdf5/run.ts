import type { Answer, Workload } from "../../domains/hdf5/answer";
import {
  isBeyondCache,
  isMeasurable,
  MANY_TINY,
  writtenBytes,
} from "../../domains/hdf5/layout/causes";
import { planTrials } from "../../domains/hdf5/measure/plan-trials";
import { planWorkloads, type Planned } from "../../domains/hdf5/measure/plan-workloads";
import { parseSelection } from "../../domains/hdf5/selection";
import type { Depth, Survey } from "../../domains/hdf5/survey/survey";
import { describeWorkload } from "../../domains/hdf5/tables";
import { onEachWorker } from "../../engine/schedule";
import { TraceBuilder } from "../../engine/trace-builder";
import type { FileRef } from "../../io/source";
import { formatCount, roundToDigits } from "../../report/format";
import type { Variant } from "../../report/schema";
import type { RunStudy, StudyRun } from "../runner";
import type { Params } from "./params";
import { heapVerdict } from "../../domains/hdf5/rules/groups";
import type { Parts } from "./study";

const GLANCE: Depth = { members: 128, indexNodes: 4 };
const SAMPLE: Depth = { members: 2048, indexNodes: 128 };
const FULL: Depth = { members: Infinity, indexNodes: 4096 };
/** A file this small is read in full within a second or two. */
const SMALL_FILE_BYTES = 2 ** 25;
/** So is one with no more than this, however large its values. */
const CHEAP = { objects: 50_000, blocks: 4000 };
/** With less to read, a sweep would time the messages between workers. */
const WORTH_SCALING_BYTES = 2 ** 22;
const MOST_INFLATED_COPIES_BYTES = 2e9;

async function surveyed(run: StudyRun<Parts>, stage: string, depth: Depth): Promise<Survey> {
  const advance = run.stage(stage);
  await run.pool.call(0, stage, "beginSurvey", depth);
  for (;;) {
    const step = await run.pool.call(0, stage, "continueSurvey");
    if (typeof step !== "number") return step;
    advance(step);
  }
}

/** A glance at the heaps comes first, so that the verdict on them waits for nothing else. */
async function surveyAsNeeded(
  run: StudyRun<Parts>,
  bytes: number,
  scan: Params["scan"],
): Promise<{ survey: Survey; depth: Depth }> {
  if (bytes >= SMALL_FILE_BYTES) {
    const { answer } = await surveyed(run, "Looking at the heaps", GLANCE);
    run.emit({ type: "answer", answer });
    for (const group of answer.groups.filter(isBeyondCache))
      run.emit({ type: "notice", notice: heapVerdict(group) });
    if (scan === "sample") {
      const survey = await surveyed(run, "Sampling the metadata", SAMPLE);
      const { sampled, groups, datasets, headerBlocks } = survey.answer.census;
      const isCheap = groups + datasets <= CHEAP.objects && headerBlocks <= CHEAP.blocks;
      if (!sampled || !isCheap) return { survey, depth: SAMPLE };
    }
  }
  return { survey: await surveyed(run, "Reading all metadata", FULL), depth: FULL };
}

/** The flame graph is of these reads alone, and not of whyslow's own work around them. */
async function measureWorkloads(
  run: StudyRun<Parts>,
  plans: readonly Planned[],
): Promise<Workload[]> {
  const advance = run.stage("Measuring reads");
  run.spans = new TraceBuilder();
  let end = 0;
  const workloads: Workload[] = [];
  for (const { calls, ...planned } of plans) {
    const label = describeWorkload(planned);
    const { measured, trace } = await run.pool.call(0, label, "watch", label, calls, end);
    end = trace.spans.start[0] + trace.spans.duration[0];
    run.spans.add("Reader", trace);
    workloads.push({ ...planned, ...measured });
    advance(workloads.length / plans.length);
  }
  return workloads;
}

async function tryFixes(
  run: StudyRun<Parts>,
  survey: Survey,
  answer: Answer,
  rounds: number,
): Promise<Answer> {
  const { pool } = run;
  const trials: Answer["trials"] = [];
  for (const { recipe, path, job, description, ...labels } of planTrials(survey)) {
    run.stage(`Trying a fix: ${labels.after}`);
    const prepared = await pool.call(0, "copying a slice", "prepareTrial", recipe);
    if (!prepared) continue;
    const [original, copy] = await run.sample(
      `Trying a fix: ${labels.after}`,
      [
        (repeats) => pool.call(0, labels.before, "perform", recipe.calls, repeats),
        (repeats) => pool.call(0, labels.after, "performOnCopy", repeats),
      ],
      rounds,
    );
    const suffix = trials.length === 0 ? "" : `-${trials.length + 1}`;
    const [before, after] = [`as-written${suffix}`, `tuned${suffix}`];
    const isRepeat = run.results.variants.some((variant) => variant.job === job);
    const common = {
      job: isRepeat ? `${job} (${trials.length + 1})` : job,
      backend: "wasm",
      workers: 1,
      counters: {},
    } as const;
    const variants: Variant[] = [
      {
        ...common,
        id: before,
        label: labels.before,
        description: "The file as it is.",
        seconds: original.seconds,
        agrees: true,
      },
      {
        ...common,
        id: after,
        label: labels.after,
        description,
        seconds: copy.seconds,
        agrees: prepared.agrees,
      },
    ];
    const storedShare = prepared.storedShare && roundToDigits(prepared.storedShare, 3);
    trials.push({ fix: recipe.fix, path, before, after, storedShare });
    run.emit({ type: "variants", variants });
    run.emit({ type: "answer", answer: { ...answer, trials: [...trials] } });
  }
  return { ...answer, trials };
}

/** Each worker has its own library and handle, as each process would with h5py. */
async function sweep(
  run: StudyRun<Parts>,
  file: FileRef,
  plan: Planned,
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
  run.emit({
    type: "scaling",
    scaling: await run.sweep([{ variant: "as-written", label, on }], rounds),
  });
}

function planToScale(
  { datasets, groups, census }: Answer,
  plans: readonly Planned[],
): Planned | undefined {
  const isLarge = ({ path }: Planned): boolean =>
    datasets.some((each) => each.path === path && writtenBytes(each) >= WORTH_SCALING_BYTES);
  return (
    plans.find(({ kind }) => kind === "selection") ??
    plans.find((plan) => plan.kind === "rows" && isLarge(plan)) ??
    plans.find(
      ({ kind }) =>
        kind === "look-ups" && (census.datasets >= MANY_TINY || groups.some(isBeyondCache)),
    )
  );
}

function caveatsOf(
  { answer: { census, datasets }, unclosed }: Survey,
  plans: readonly Planned[],
): string[] {
  const selected = datasets.find(({ selection }) => selection);
  return [
    census.sampled &&
      `Wide groups were sampled: ${formatCount(census.seen)} objects were read, and totals are estimates. Set scan to full to read them all.`,
    unclosed &&
      "A writer has the file open, or died before closing it, so the library refuses it and no read was timed. If no writer is running, h5clear -s clears the mark.",
    selected &&
      !unclosed &&
      !plans.some(({ kind }) => kind === "selection") &&
      `The selection was judged by the layout and not timed, since ${isMeasurable(selected) ? "one read is too large for whyslow" : "its values are in other files"}.`,
  ].filter((caveat) => typeof caveat === "string");
}

export const runStudy: RunStudy<Parts> = async (run, [{ ref }], params) => {
  const selection = params.selection?.trim() ? parseSelection(params.selection) : null;
  run.stage("Opening the file");
  const bytes = await run.pool.call(0, "opening", "open", ref);
  const gzipped = bytes !== ref.size;
  const input = { file: ref.name, bytes, gzipped };
  run.emit({ type: "input", input });

  const { survey, depth } = await surveyAsNeeded(run, bytes, params.scan);
  if (selection) {
    run.stage("Finding the selection");
    const selected = await run.pool.call(0, "finding", "findSelected", selection, depth);
    const others = survey.answer.datasets.filter(({ path }) => path !== selected.path);
    survey.answer.datasets = [selected, ...others];
  }
  const plans = survey.unclosed ? [] : planWorkloads(survey);
  run.caveat(...caveatsOf(survey, plans));
  run.emit({ type: "answer", answer: survey.answer });
  if (plans.length === 0) return { input, answer: survey.answer };

  const measured = { ...survey.answer, workloads: await measureWorkloads(run, plans) };
  run.emit({ type: "answer", answer: measured });
  const answer = await tryFixes(run, survey, measured, params.samples);
  const scaled = planToScale(survey.answer, plans);
  const fitsInMemory = !gzipped || bytes * run.pool.size <= MOST_INFLATED_COPIES_BYTES;
  if (scaled && fitsInMemory) await sweep(run, ref, scaled, params.samples);
  return { input, answer };
};
