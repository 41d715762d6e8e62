import { boundedError, passes, type Check } from "../../analysis/placement";
import {
  cut,
  cutValues,
  finalsOf,
  shares,
  type Block,
  type Problem,
} from "../../domains/series/paths";
import { errorOf } from "../../domains/series/reference";
import { Contest, type Entrant, type Team } from "../../engine/benchmark/contest";
import { smallerSizes } from "../../engine/benchmark/sizes";
import type { Run } from "../../engine/run";
import { JOB, sliceFor, VARIANTS, type VariantId } from "./catalogue";
import type { Averages, Spec, Tasks } from "./tasks";

const sizeOf = ({ paths, steps }: Block): number => paths * steps;

/** Checks and times the variants on one problem. */
export class Race {
  private readonly contest: Contest<Spec, Averages>;
  private readonly workers: number;
  /** The last averages of the first paths, from each variant that got that far. */
  readonly finals: Record<string, (number | null)[]> = {};
  private ids: VariantId[] = [];

  constructor(
    private readonly run: Run<Tasks>,
    private readonly problem: Problem,
    rounds: number,
  ) {
    this.contest = new Contest(run, rounds);
    this.workers = Math.min(run.pool.size, run.machine.cores, problem.paths);
  }

  private slice(id: VariantId, shape: Pick<Block, "paths" | "steps"> = this.problem): Block {
    return sliceFor(id, shape, this.contest.gpu?.software ?? false);
  }

  private blocks(id: VariantId, block: Block, workers = this.workers): Block[] {
    return shares(block, id === "tuned-workers" ? Math.min(workers, block.paths) : 1);
  }

  private team(id: VariantId, blocks: readonly Block[]): Promise<Team<Averages>> {
    const specs = blocks.map((block) => ({ id, problem: cut(this.problem, block) }));
    return this.contest.prepare(this.contest.labelOf(VARIANTS[id]), specs);
  }

  private async enter(id: VariantId, reference: Float64Array): Promise<[Entrant, Check]> {
    const { problem } = this;
    const slice = this.slice(id);
    const blocks = this.blocks(id, slice);
    const team = await this.team(id, blocks);
    const trials = await team.trial();
    const errors = blocks.map((block, worker) =>
      errorOf(trials[worker].result, cutValues(reference, problem, block), {
        ...problem,
        ...block,
      }),
    );
    const [{ counts, steps, result }] = trials;
    if (slice.steps === problem.steps) {
      const expected = finalsOf(reference, problem);
      const found = finalsOf(result, { ...problem, ...blocks[0] });
      // A path with no value at all has no average.
      this.finals[id] = found.map((value, path) => (expected[path] === null ? null : value));
    }
    const label = this.contest.labelOf(VARIANTS[id]);
    const check: Check = {
      variant: id,
      label,
      precision: counts ? "float32" : "float64",
      error: boundedError(Math.max(...errors)),
      ...(counts && { steps }),
    };
    const size = sizeOf(slice);
    // A subtraction, a multiplication and an addition; a value and its weight in, an average out.
    const work = { flops: 3 * size, bytes: 8 * size * (problem.weights ? 3 : 2) };
    const entrant = {
      id,
      ...VARIANTS[id],
      label,
      job: JOB,
      workers: blocks.length,
      agrees: passes(check),
      counters: counts ?? work,
      slice: { unit: "values", size, of: reference.length },
      routine: team.routine,
    };
    return [entrant, check];
  }

  async variants(reference: Float64Array): Promise<Check[]> {
    const advance = this.run.stage("Checking the variants");
    await this.contest.findGpu();
    this.ids = (Object.keys(VARIANTS) as VariantId[]).filter((id) =>
      id === "tuned-workers"
        ? this.workers > 1
        : this.contest.gpu || VARIANTS[id].backend !== "webgpu",
    );
    const entered: [Entrant, Check][] = [];
    for (const id of this.ids)
      advance(entered.push(await this.enter(id, reference)) / this.ids.length);
    await this.contest.time(entered.map(([entrant]) => entrant));
    return entered.map(([, check]) => check);
  }

  /** Many paths become fewer, which is what starves a GPU. Few paths become shorter. */
  sizes(): Promise<void> {
    const whole = this.slice("tuned");
    const byPaths = whole.paths >= 64;
    const smaller = byPaths
      ? smallerSizes(whole.paths, 1).map((paths) => ({ ...whole, paths }))
      : smallerSizes(whole.steps, 64).map((steps) => ({ ...whole, steps }));
    const blocks = new Map(smaller.map((block) => [sizeOf(block), block]));
    const part = (id: VariantId, size: number): Block => this.slice(id, blocks.get(size));
    return this.contest.sweepSizes({
      unit: "values",
      ids: this.ids,
      sizes: [...blocks.keys()],
      fit: (id, size) => sizeOf(part(id, size)),
      prepare: async (id, size) => (await this.team(id, this.blocks(id, part(id, size)))).routine,
    });
  }

  async scaling(): Promise<void> {
    const whole = this.slice("tuned");
    if (whole.paths < this.run.pool.size) {
      this.run.caveat("Core scaling was not measured: there are fewer paths than workers.");
      return;
    }
    await this.contest.sweepWorkers("tuned", async (workers) => {
      const id = workers === 1 ? "tuned" : "tuned-workers";
      return (await this.team(id, this.blocks(id, whole, workers))).routine;
    });
  }
}
