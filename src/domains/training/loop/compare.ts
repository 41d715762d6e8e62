/**
 * Runs the same few steps from the same weights in every variant, checks them, and times them.
 * A `Benchmark` cannot: its workers run apart, and here they exchange gradients within each step.
 */
import { median, sum } from "../../../analysis/statistics";
import { workerCounts, type Measurement, type Routine } from "../../../engine/sampling";
import { formatCount, roundToDigits } from "../../../report/format";
import { errorMessage } from "../../../report/input-error";
import type { Variant } from "../../../report/schema";
import type { Answer } from "../answer";
import { range } from "../model/random";
import { eachPhase, type PhaseSeconds } from "../step/phases";
import { onGpu, parallel, PARALLEL_ID, TUNED, type StepVariant } from "../variants";
import { Trainer } from "./trainer";
import type { Training, TrainingRun } from "./training";

/** Sums in another order differ by about 1e-6; a step on other data differs by about 1e-2. */
const TOLERANCE = 2e-4;
/** A software adapter does about 0.1 GFLOP/s. */
const MAX_SOFTWARE_FLOPS = 1.5e9;

interface Checked {
  variant: StepVariant;
  trainer: Trainer;
  losses: number[];
  compileSeconds: number;
  /** For all the compared steps, a sample each. */
  seconds: number[];
  phases: PhaseSeconds[];
  measured?: Measurement;
}

export function lossesAgree(losses: readonly number[], reference: readonly number[]): boolean {
  return reference.every(
    (expected, step) => Math.abs(losses[step] - expected) <= TOLERANCE * Math.max(1, expected),
  );
}

async function check(run: TrainingRun, variant: StepVariant, steps: number): Promise<Checked> {
  const advance = run.stage(`Compiling and checking “${variant.label}”`);
  const trainer = new Trainer(run.pool, variant);
  await trainer.reset();
  const losses: number[] = [];
  for (const step of range(steps)) {
    losses.push((await trainer.step(step)).loss);
    advance((step + 1) / steps);
  }
  const compileSeconds = trainer.phases.compile;
  return { variant, trainer, losses, compileSeconds, seconds: [], phases: [] };
}

/** The learning rate is 0, so that every sample starts from the same weights. */
function routineFor({ trainer, phases }: Checked, steps: number): Routine {
  return async (repeats) => {
    trainer.phases = eachPhase(() => 0);
    for (let step = 0; step < repeats * steps; step++) await trainer.step(step % steps, 0);
    phases.push(eachPhase((phase) => trainer.phases[phase] / (repeats * steps)));
  };
}

async function checkGpu(run: TrainingRun, steps: number, flops: number): Promise<Checked[]> {
  const skip = (why: string): Checked[] => {
    run.caveat(`WebGPU was not compared: ${why}.`);
    return [];
  };
  const status = await run.pool.call(0, "Setting up", "openGpu");
  if ("missing" in status) return skip(status.missing);
  const { gpu } = status;
  run.emit({ type: "machine", machine: { gpu } });
  if (gpu.software && flops > MAX_SOFTWARE_FLOPS) {
    return skip("the adapter is software, and would take minutes over this model");
  }
  try {
    return [await check(run, onGpu(gpu.software), steps)];
  } catch (error) {
    return skip(`it failed (${errorMessage(error).split("\n")[0].slice(0, 120)})`);
  }
}

/** A software GPU's times decide nothing, so the steps that checked it are its one sample. */
function timeFromCheck(checked: Checked, steps: number): void {
  const phases = { ...checked.trainer.phases, compile: 0 };
  checked.seconds = [roundToDigits(sum(Object.values(phases)), 4)];
  checked.phases = [eachPhase((phase) => phases[phase] / steps)];
}

/** Reports the times so far. Of the parallel variants, only the fastest is `shown`. */
function showTimes(
  run: TrainingRun,
  all: readonly Checked[],
  { comparedSteps: steps, plan }: Training,
): { fastest: Checked; shown: Checked[] } {
  const timed = all.filter(({ measured }) => measured);
  const agrees = ({ losses }: Checked): boolean => lossesAgree(losses, all[0].losses);
  const bySpeed = timed.toSorted((a, b) => median(a.seconds) - median(b.seconds));
  const fastest = bySpeed.find(agrees) ?? all[0];
  const bestParallel = bySpeed.find(({ variant }) => variant.id === PARALLEL_ID);
  const shown = all.filter((each) => each.variant.id !== PARALLEL_ID || each === bestParallel);

  const variants = shown.map((each) => {
    const { id, label, description, device, workers } = each.variant;
    const { seconds } = each;
    const variant: Variant = {
      id,
      label,
      description,
      job: `${steps} training steps of ${formatCount(plan.batch)} examples`,
      backend: device,
      workers,
      seconds,
      agrees: agrees(each),
      counters: { examplesPerSecond: roundToDigits((steps * plan.batch) / median(seconds), 3) },
    };
    return { variant, pass: each.measured?.pass };
  });
  const scaling = timed.flatMap(({ variant: { id, workers }, measured }) => {
    if (!measured || !bestParallel || ![TUNED.id, PARALLEL_ID].includes(id)) return [];
    const { seconds, busy, during } = measured;
    return { variant: PARALLEL_ID, label: "Training", workers, seconds, busy, during };
  });
  run.showVariants(variants);
  run.emit({ type: "scaling", scaling });
  return { fastest, shown };
}

interface Compared extends Pick<Answer, "compared" | "matrix"> {
  fastest: StepVariant;
  /** What compiling the fastest variant has cost so far. */
  compileSeconds: number;
}

export async function compareVariants(
  run: TrainingRun,
  training: Training,
  workers: number,
  samples: number,
): Promise<Compared> {
  const { comparedSteps: steps } = training;
  const counts = workerCounts(workers, run.machine.cores).slice(1);
  const all: Checked[] = [];
  for (const variant of [...training.variants, ...counts.map(parallel)]) {
    all.push(await check(run, variant, steps));
  }
  run.stage("Timing the kernels");
  const matrix = await run.pool.call(0, "Timing the kernels", "matrixShare", steps);
  all.push(...(await checkGpu(run, steps, matrix.flops)));

  const isSoftware = ({ variant }: Checked): boolean =>
    variant.device === "webgpu" && run.machine.gpu?.software === true;
  const timed = all.filter((each) => !isSoftware(each));
  for (const each of all.filter(isSoftware)) timeFromCheck(each, steps);
  const routines = timed.map((each) => routineFor(each, steps));
  let [fastest, shown] = [all[0], all];
  await run.sample("Timing the variants", routines, samples, (soFar) => {
    for (const [index, measured] of soFar.entries())
      Object.assign(timed[index], { measured, seconds: measured.seconds });
    ({ fastest, shown } = showTimes(run, all, training));
  });

  const perStep = (total: number): number => roundToDigits(total / steps, 3);
  return {
    fastest: fastest.variant,
    compileSeconds: fastest.compileSeconds,
    matrix: {
      seconds: perStep(matrix.seconds),
      matrixSeconds: perStep(matrix.matrixSeconds),
      flops: perStep(matrix.flops),
    },
    compared: shown.map(({ variant, losses, phases }) => ({
      variant: variant.id,
      label: variant.label,
      loss: Number.isFinite(losses[steps - 1]) ? roundToDigits(losses[steps - 1], 6) : null,
      phases: eachPhase((phase) => roundToDigits(median(phases.map((each) => each[phase])), 3)),
    })),
  };
}
