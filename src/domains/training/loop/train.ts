/** A training study from loading its model to its last step. */
import { throttle } from "../../../engine/progress";
import { formatCount, roundToDigits } from "../../../report/format";
import { InputError } from "../../../report/input-error";
import type { Answer, Point } from "../answer";
import { compareWays, workersFor, type TrainingRun } from "./compare";
import type { Job } from "./training";
import { addScores, type Score } from "../model/model";
import { eachPhase } from "../step/phases";
import { range } from "../model/random";
import { Trainer } from "./trainer";

const TRAINING_FRAME = "Training";

const CURVE_POINTS = 60;
const DRAW_MS = 500;

export async function train(run: TrainingRun, job: Job, samples: number): Promise<Answer> {
  run.stage("Setting up the model");
  const [weights] = await Promise.all(
    range(workersFor(run, job)).map((worker) =>
      run.pool.call(worker, "Setting up", "load", job.plan),
    ),
  );
  const { fastest, compileSeconds, ...comparison } = await compareWays(run, job, samples);

  const advance = run.stage(`Training with “${fastest.label}”`);
  const trainer = new Trainer(run.pool, fastest, TRAINING_FRAME);
  await trainer.reset();
  trainer.phases.input = job.readSeconds;
  trainer.phases.compile = compileSeconds;
  const start = performance.now();
  const elapsed = (): number =>
    job.readSeconds + compileSeconds + (performance.now() - start) / 1000;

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
      weights,
      ...comparison,
      trainedBy: fastest.label,
      steps,
      plannedSteps: job.steps,
      examples: Math.round((job.examples * steps) / job.steps),
      seconds: roundToDigits(elapsed(), 4),
      phases: eachPhase((phase) => roundToDigits(trainer.phases[phase], 3)),
      baseline: job.baseline,
      train: [...curves.train],
      heldOut: [...curves.heldOut],
    };
  }

  record(curves.heldOut, 0, await trainer.evaluate());
  run.emit({ type: "answer", answer: answerAfter(0) });
  const drawIsDue = throttle(DRAW_MS);
  const recordEvery = Math.ceil(job.steps / CURVE_POINTS);
  let recent: Score[] = [];
  for (let done = 1; done <= job.steps; done++) {
    recent.push(await trainer.step(done - 1));
    const isDue = (every: number): boolean => done % every === 0 || done === job.steps;
    if (isDue(job.evaluateEvery)) record(curves.heldOut, done, await trainer.evaluate());
    if (isDue(recordEvery)) {
      record(curves.train, done, addScores(recent), recent.length);
      recent = [];
      if (drawIsDue()) run.emit({ type: "answer", answer: answerAfter(done) });
    }
    advance(done / job.steps);
  }
  return answerAfter(job.steps);
}
