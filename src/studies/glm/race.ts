import { boundedError, passes, type Check } from "../../analysis/placement";
import { JOBS, needsGpu, VARIANTS, type VariantId } from "../../domains/regression/catalogue";
import {
  addSums,
  cutRows,
  densityOf,
  errorOf,
  type Data,
  type Density,
  type Design,
  type Point,
  type Sums,
} from "../../domains/regression/model";
import { Contest, type Entrant, type Team } from "../../engine/benchmark/contest";
import { smallerSizes } from "../../engine/benchmark/sizes";
import type { Run } from "../../engine/run";
import type { Routine } from "../../engine/sampling";
import type { Spec, Tasks } from "./tasks";

/** Numbers that a variant is timed on, since each has its own copy; and fewer on a software GPU. */
const MOST_VALUES = { real: 12e6, software: 5e4 };

/** Checks and times the variants on one table. */
export class Race {
  private readonly contest: Contest<Spec, Sums>;
  private readonly workers: number;
  /** Each variant's log density and gradient, at the last point and on all rows. */
  readonly finals: Record<string, (number | null)[]> = {};
  private ids: VariantId[] = [];

  constructor(
    private readonly run: Run<Tasks>,
    private readonly data: Data,
    private readonly points: Point[],
    rounds: number,
  ) {
    this.contest = new Contest(run, rounds);
    this.workers = Math.min(run.pool.size, run.machine.cores, data.rows);
  }

  private rowsFor(id: VariantId): number {
    const software = VARIANTS[id].backend === "webgpu" && this.contest.gpu?.software;
    const most = MOST_VALUES[software ? "software" : "real"] / (this.data.predictors + 1);
    return Math.min(this.data.rows, 1000 * Math.floor(most / 1000));
  }

  private async team(
    id: VariantId,
    rows: number,
    points = this.points,
    workers = this.workers,
  ): Promise<Team<Sums>> {
    const label = this.contest.labelOf(VARIANTS[id]);
    if (id !== "tuned-workers")
      return this.contest.prepare(label, [{ id, data: cutRows(this.data, 0, rows), points }]);

    // A sampler needs each gradient before it can ask for the next, so the workers meet every time.
    const start = (worker: number): number => Math.floor((worker * rows) / workers);
    const specs = Array.from({ length: workers }, (_, worker) => ({
      id,
      data: cutRows(this.data, start(worker), start(worker + 1) - start(worker)),
      points: points.slice(-1),
    }));
    const team = await this.contest.prepare(label, specs);
    const routine: Routine = async (repeats) => {
      for (let done = 0; done < repeats * points.length; done++) await team.routine(1);
    };
    return { ...team, routine };
  }

  /** On all the rows, whatever the variant is timed on, since float32's error grows with them. */
  private async errorOf(id: VariantId, reference: Density): Promise<number> {
    const { rows } = this.data;
    const last = this.points.slice(-1);
    const trials = await (await this.team(id, rows, last)).trial();
    await this.contest.release();
    const sums = addSums(trials.map(({ result }) => result));
    const found = densityOf(sums, rows, last[0], VARIANTS[id].design);
    this.finals[id] = [found.logDensity, ...found.gradient].map((value) =>
      Number.isFinite(value) ? value : null,
    );
    return boundedError(errorOf(found, reference, rows));
  }

  private async enter(id: VariantId, error: number): Promise<[Entrant, Check]> {
    const { design, ...names } = VARIANTS[id];
    const { predictors } = this.data;
    const rows = this.rowsFor(id);
    const team = await this.team(id, rows);
    const [trial] = needsGpu(id) ? await team.trial() : [];
    const label = this.contest.labelOf(names);
    const precision = names.backend === "webgpu" ? "float32" : "float64";
    const check: Check = {
      variant: id,
      label,
      precision,
      error,
      ...(trial && { steps: trial.steps }),
    };
    const evaluations = this.points.length;
    // What the model needs at the least: X and y read once, a residual, and its sums.
    const work = !needsGpu(id) &&
      design === "doubled" && {
        flops: evaluations * rows * (4 * predictors + 2),
        bytes: evaluations * rows * (8 * predictors + 8),
      };
    const entrant = {
      id,
      ...names,
      label,
      job: JOBS[design],
      workers: team.keys.length,
      agrees: passes(check),
      counters: { evaluations, ...work, ...trial?.counts },
      slice: { unit: "rows", size: rows, of: this.data.rows },
      routine: team.routine,
    };
    return [entrant, check];
  }

  async variants(references: Record<Design, Density>): Promise<Check[]> {
    const advance = this.run.stage("Checking the variants");
    await this.contest.findGpu();
    this.ids = (Object.keys(VARIANTS) as VariantId[]).filter((id) => {
      if (id === "tuned-workers") return this.workers > 1;
      // With nothing to compare it with, the second job is left out whole.
      return this.contest.gpu || (!needsGpu(id) && VARIANTS[id].design === "doubled");
    });
    const errors: number[] = [];
    for (const id of this.ids) {
      advance(
        errors.push(await this.errorOf(id, references[VARIANTS[id].design])) / this.ids.length,
      );
    }
    const entered: [Entrant, Check][] = [];
    for (const [index, id] of this.ids.entries()) entered.push(await this.enter(id, errors[index]));
    await this.contest.time(entered.map(([entrant]) => entrant));
    return entered.map(([, check]) => check);
  }

  sizes(): Promise<void> {
    const fit = (id: VariantId, rows: number): number => Math.min(rows, this.rowsFor(id));
    return this.contest.sweepSizes({
      unit: "rows",
      ids: this.ids,
      sizes: smallerSizes(this.rowsFor("tuned"), 256),
      fit,
      prepare: async (id, rows) => (await this.team(id, fit(id, rows))).routine,
    });
  }

  scaling(): Promise<void> {
    return this.contest.sweepWorkers("tuned", async (workers) => {
      const id = workers === 1 ? "tuned" : "tuned-workers";
      return (await this.team(id, this.rowsFor(id), this.points, workers)).routine;
    });
  }
}
