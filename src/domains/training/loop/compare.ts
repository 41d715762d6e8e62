/**
 * Runs the same few steps from the same weights in every variant, checks them, and times them.
 * A `Benchmark` cannot: its workers run apart, and here they exchange gradients within each step.
 */
import { timesHold } from "../../../analysis/placement";
import { median, sum } from "../../../analysis/statistics";
import type { GpuAccess } from "../../../engine/gpu/access";
import { workerCounts, type Measurement, type Routine } from "../../../engine/sampling";
import { formatCount, roundToDigits } from "../../../report/format";
import type { Variant } from "../../../report/schema";
import type { Answer } from "../answer";
import { range } from "../model/random";
import { eachPhase, type PhaseSeconds } from "../step/phases";
import { onGpu, parallel, PARALLEL_ID, TUNED, type StepVariant } from "../variants";
import { Trainer, watched } from "./trainer";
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

async function checkGpu(
  run: TrainingRun,
  gpu: GpuAccess,
  steps: number,
  flops: number,
): Promise<Checked[]> {
  await gpu.find(() => run.pool.call(0, "Setting up", "openGpu"));
  const adapter = run.machine.gpu;
  if (!adapter) return [];
  if (adapter.software && flops > MAX_SOFTWARE_FLOPS) {
    run.caveat("WebGPU was not compared: software would take minutes over this model.");
    return [];
  }
  const variant = onGpu(adapter);
  const checked = await gpu.attempt(() =>
    watched(run.pool, gpu, variant, check(run, variant, steps)),
  );
  return checked ? [checked] : [];
}

/** The times of software or of a slow browser decide nothing, so the steps that checked it are its one sample. */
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
): { ranked: Checked[]; shown: Checked[] } {
  const timed = all.filter(({ measured }) => measured);
  const agrees = ({ losses }: Checked): boolean => lossesAgree(losses, all[0].losses);
  const bySpeed = timed.toSorted((a, b) => median(a.seconds) - median(b.seconds));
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
      taken: each.measured?.taken,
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
  return { ranked: bySpeed.filter(agrees), shown };
}

export interface Compared extends Pick<Answer, "compared" | "matrix"> {
  /** The right variants, fastest first, with what compiling each has cost so far. */
  ranked: Pick<Checked, "variant" | "compileSeconds">[];
}

export async function compareVariants(
  run: TrainingRun,
  gpu: GpuAccess,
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
  all.push(...(await checkGpu(run, gpu, steps, matrix.flops)));

  const isOnGpu = ({ variant }: Checked): boolean => variant.device === "webgpu";
  const isUntimed = (each: Checked): boolean => isOnGpu(each) && !timesHold(run.machine.gpu);
  for (const each of all.filter(isUntimed)) timeFromCheck(each, steps);
  const { ranked, shown } = await gpu.persist(async () => {
    const lost = all.filter((each) => isOnGpu(each) && !gpu.allows(each.variant.id));
    run.withdraw(lost.map(({ variant }) => variant.id));
    const left = all.filter((each) => !lost.includes(each));
    const timed = left.filter((each) => !isUntimed(each));
    const routines = timed.map((each) => routineFor(each, steps));
    let latest = { ranked: left, shown: left };
    const sampling = run.sample("Timing the variants", routines, samples, (soFar) => {
      for (const [index, measured] of soFar.entries())
        Object.assign(timed[index], { measured, seconds: measured.seconds });
      latest = showTimes(run, left, training);
    });
    const atRisk = timed.find(isOnGpu);
    await (atRisk ? watched(run.pool, gpu, atRisk.variant, sampling) : sampling);
    return latest;
  });

  const perStep = (total: number): number => roundToDigits(total / steps, 3);
  return {
    ranked: [...ranked, all[0]],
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
