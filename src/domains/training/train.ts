/** The coordinator's part, from reading the data to the last step. */
import { GpuAccess } from "../../engine/gpu/access";
import { throttle } from "../../engine/progress";
import { onEachWorker } from "../../engine/schedule";
import { formatCount, roundToDigits } from "../../report/format";
import { InputError } from "../../report/input-error";
import type { Answer, Point } from "./answer";
import { compareVariants, type Compared } from "./loop/compare";
import { Trainer, watched } from "./loop/trainer";
import type { Prepared, Training, TrainingRun } from "./loop/training";
import { addScores, type Score } from "./model/model";
import { eachPhase, PHASES } from "./step/phases";

const TRAINING_FRAME = "Training";
const CURVE_POINTS = 60;
const DRAW_MS = 500;
/** A worker gets at least this many examples of a batch. */
const MIN_SHARD = 4;

/** The full run, from the first weights. `known` is what the answer holds of the work before it. */
async function trainWith(
  run: TrainingRun,
  training: Training,
  { variant: fastest, compileSeconds }: Compared["ranked"][number],
  readSeconds: number,
  known: Pick<Answer, "weights" | "compared" | "matrix">,
): Promise<Answer> {
  const advance = run.stage(`Training with “${fastest.label}”`);
  const trainer = new Trainer(run.pool, fastest, TRAINING_FRAME);
  await trainer.reset();
  trainer.phases.input = readSeconds;
  trainer.phases.compile = compileSeconds;
  const start = performance.now();
  const elapsed = (): number => readSeconds + compileSeconds + (performance.now() - start) / 1000;

  const curves: Pick<Answer, "train" | "heldOut"> = { train: [], heldOut: [] };
  function record(curve: Point[], step: number, { loss, accuracy }: Score, count = 1): void {
    if (!Number.isFinite(loss)) {
      throw new InputError(
        `Training diverged: the loss was ${loss} by step ${formatCount(step)}. Try a larger batch or a smaller model.`,
      );
    }
    curve.push({
      step,
      seconds: roundToDigits(elapsed(), 3),
      loss: roundToDigits(loss / count, 4),
      accuracy: Number((accuracy / count).toFixed(4)),
    });
  }

  function answerAfter(steps: number): Answer {
    return {
      ...known,
      trainedBy: fastest.label,
      steps,
      plannedSteps: training.steps,
      examples: Math.round((training.examples * steps) / training.steps),
      seconds: roundToDigits(elapsed(), 4),
      phases: eachPhase((phase) => roundToDigits(trainer.phases[phase], 3)),
      baseline: training.baseline,
      train: [...curves.train],
      heldOut: [...curves.heldOut],
    };
  }

  record(curves.heldOut, 0, await trainer.evaluate());
  run.emit({ type: "answer", answer: answerAfter(0) });
  const drawIsDue = throttle(DRAW_MS);
  const recordEvery = Math.ceil(training.steps / CURVE_POINTS);
  let recent: Score[] = [];
  for (let done = 1; done <= training.steps; done++) {
    recent.push(await trainer.step(done - 1));
    const isDue = (every: number): boolean => done % every === 0 || done === training.steps;
    if (isDue(training.evaluateEvery)) record(curves.heldOut, done, await trainer.evaluate());
    if (isDue(recordEvery)) {
      record(curves.train, done, addScores(recent), recent.length);
      recent = [];
      if (drawIsDue()) run.emit({ type: "answer", answer: answerAfter(done) });
    }
    advance(done / training.steps);
  }
  return answerAfter(training.steps);
}

/** `prepare` reads the files, and its time counts as the training's input. */
export async function train<Input extends object>(
  run: TrainingRun,
  samples: number,
  prepare: () => Prepared<Input>,
): Promise<{ input: Input; answer: Answer }> {
  const { pool } = run;
  for (const label of [PHASES.input, TRAINING_FRAME]) run.spans.keep(label);
  const readStart = performance.now();
  const { input, caveats, training } = pool.locally(PHASES.input, prepare);
  const readSeconds = (performance.now() - readStart) / 1000;
  run.caveat(...caveats);
  run.emit({ type: "input", input });

  const { plan, maxWorkers } = training;
  run.stage("Setting up the model");
  const workers = Math.max(1, Math.min(pool.size, maxWorkers, Math.floor(plan.batch / MIN_SHARD)));
  const [weights] = await onEachWorker(workers, (worker) =>
    pool.call(worker, "Setting up", "load", plan),
  );
  const gpu = new GpuAccess(run);
  const { ranked, ...comparison } = await compareVariants(run, gpu, training, workers, samples);
  // If the GPU fails on the way, the next fastest starts again.
  const answer = await gpu.persist(() => {
    const [best] = ranked.filter(
      ({ variant }) => variant.device !== "webgpu" || gpu.allows(variant.id),
    );
    const trained = trainWith(run, training, best, readSeconds, { weights, ...comparison });
    return watched(pool, gpu, best.variant, trained);
  });
  return { input, answer };
}
