/** The whole examination of a file: survey its metadata, time reads, try fixes, add workers. */
import type { FileRef } from "../../io/source";
import { formatCount, formatParameter } from "../../report/format";
import type { Answer, Input } from "./answer";
import { chosenDataset } from "./chosen";
import { isBeyondCache, isJudged, isMeasurable } from "./layout/causes";
import { measureScaling, measureWorkloads, runTrial, type Hdf5Run } from "./measure/benchmark";
import { planTrials } from "./measure/plan-trials";
import { planWorkloads, workloadToScale, type PlannedWorkload } from "./measure/plan-workloads";
import { heapVerdict } from "./rules/groups";
import { parseSelection, type Selection } from "./selection";
import { matrixAbove } from "./sparse";
import type { Survey, SurveyDepth } from "./survey/survey";

interface Options {
  /** What the user's code reads, as in h5py. */
  selection?: string;
  /** Whether the wide groups of a large file are sampled. */
  scan: "sample" | "full";
  /** How often each read is timed. */
  samples: number;
}

const GLANCE: SurveyDepth = { members: 128, indexNodes: 4 };
const SAMPLE: SurveyDepth = { members: 2048, indexNodes: 128 };
const FULL: SurveyDepth = { members: Infinity, indexNodes: 4096 };
/** A file this small is read in full within a second or two. */
const SMALL_FILE_BYTES = 2 ** 25;
/** So is one with no more than this, however large its values. */
const CHEAP = { objects: 50_000, blocks: 4000 };
/** Each worker inflates a gzipped file for itself. */
const MOST_INFLATED_COPIES_BYTES = 2e9;

async function runSurvey(run: Hdf5Run, stage: string, depth: SurveyDepth): Promise<Survey> {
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
  run: Hdf5Run,
  bytes: number,
  scan: Options["scan"],
): Promise<{ survey: Survey; depth: SurveyDepth }> {
  if (bytes >= SMALL_FILE_BYTES) {
    const { answer } = await runSurvey(run, "Looking at the heaps", GLANCE);
    run.emit({ type: "answer", answer });
    for (const group of answer.groups.filter(isBeyondCache))
      run.emit({ type: "notice", notice: heapVerdict(group) });
    if (scan === "sample") {
      const survey = await runSurvey(run, "Sampling the metadata", SAMPLE);
      const { sampled, groups, datasets, headerBlocks } = survey.answer.census;
      const isCheap = groups + datasets <= CHEAP.objects && headerBlocks <= CHEAP.blocks;
      if (!sampled || !isCheap) return { survey, depth: SAMPLE };
    }
  }
  return { survey: await runSurvey(run, "Reading all metadata", FULL), depth: FULL };
}

function caveatsOf(
  { answer: { census, datasets }, unclosed }: Survey,
  plans: readonly PlannedWorkload[],
): string[] {
  const selected = datasets.find(({ selection }) => selection);
  return [
    census.sampled &&
      `Wide groups were sampled: ${formatCount(census.seen)} objects were read, and totals are estimates. Set ${formatParameter("Scan", "scan", "full")} to read them all.`,
    unclosed &&
      "A writer has the file open, or died before closing it, so the library refuses it and no read was timed. If no writer is running, h5clear -s clears the mark.",
    selected &&
      isJudged(selected) &&
      !unclosed &&
      !plans.some(({ kind }) => kind === "selection") &&
      `The selection was judged by the layout and not timed, since ${isMeasurable(selected) ? "one read is too large for whyslow" : "its values are in other files, or cannot all be read"}.`,
  ].filter((caveat) => typeof caveat === "string");
}

/** Indices alone apply to the dataset that the page would show first, or to a sparse matrix that is larger. */
async function withSelection(
  run: Hdf5Run,
  answer: Answer,
  selection: Selection,
  { indexNodes }: SurveyDepth,
): Promise<Answer> {
  run.stage("Finding the selection");
  const { sparse, datasets } = answer;
  const isSparse = sparse && matrixAbove(datasets[0].path) === sparse.path;
  const chosen = (isSparse ? sparse : chosenDataset(answer, "", undefined))?.path ?? "/";
  const found = await run.pool.call(0, "finding", "findSelected", selection, chosen, indexNodes);
  if (selection.path === null)
    run.caveat("The selection named no dataset, so it was applied to the largest array.");
  if ("sparse" in found) return { ...answer, ...found };
  const others = datasets.filter(({ path }) => path !== found.dataset.path);
  return { ...answer, datasets: [found.dataset, ...others] };
}

export async function examine(
  run: Hdf5Run,
  ref: FileRef,
  options: Options,
): Promise<{ input: Input; answer: Answer }> {
  const selection = options.selection?.trim() ? parseSelection(options.selection) : null;
  run.stage("Opening the file");
  const bytes = await run.pool.call(0, "opening", "open", ref);
  const gzipped = bytes !== ref.size;
  const input = { file: ref.name, bytes, gzipped };
  run.emit({ type: "input", input });

  const { survey, depth } = await surveyAsNeeded(run, bytes, options.scan);
  const matrix = survey.answer.datasets.map(({ path }) => matrixAbove(path)).find(Boolean);
  if (matrix) survey.answer.sparse = await run.pool.call(0, "finding", "findSparse", matrix);
  if (selection) survey.answer = await withSelection(run, survey.answer, selection, depth);
  // The library would read such a heap again for each source of a virtual dataset.
  if (survey.answer.groups.some(isBeyondCache))
    for (const { sources } of survey.answer.datasets) if (sources) sources.readable = false;
  const plans = survey.unclosed ? [] : planWorkloads(survey);
  run.caveat(...caveatsOf(survey, plans));
  run.emit({ type: "answer", answer: survey.answer });
  if (plans.length === 0) return { input, answer: survey.answer };

  let answer = { ...survey.answer, workloads: await measureWorkloads(run, survey.answer, plans) };
  run.emit({ type: "answer", answer });
  for (const planned of planTrials({ ...survey, answer })) {
    const trial = await runTrial(run, planned, answer.trials.length + 1, options.samples);
    if (!trial) continue;
    answer = { ...answer, trials: [...answer.trials, trial] };
    run.emit({ type: "answer", answer });
  }
  const scaled = workloadToScale(survey.answer, plans);
  const fitsInMemory = !gzipped || bytes * run.pool.size <= MOST_INFLATED_COPIES_BYTES;
  if (scaled && fitsInMemory) await measureScaling(run, ref, scaled, options.samples);
  return { input, answer };
}
