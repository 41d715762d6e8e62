import { boundedError, passes, type Check } from "../../analysis/placement";
import { median } from "../../analysis/statistics";
import { Contest, type Entrant, type Names, type Team } from "../../engine/benchmark/contest";
import { smallerSizes } from "../../engine/benchmark/sizes";
import type { Run } from "../../engine/run";
import { onEachWorker } from "../../engine/schedule";
import { quote } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { Answer } from "./answer";
import type { Script } from "./module";
import type { Params } from "./params";
import { differenceOf, type Returned } from "./results";
import type { Spec, Tasks } from "./tasks";

const SIZE_UNIT = "items";

/** Checks and times a module's variants. */
export class Race {
  private readonly contest: Contest<Spec, Returned>;
  private entered: Names[] = [];
  size?: number;

  constructor(
    private readonly run: Run<Tasks>,
    private readonly script: Script,
    private readonly params: Params,
  ) {
    this.contest = new Contest(run, params.samples);
  }

  async load(): Promise<void> {
    const { contest } = this;
    const { size, variants } = await this.run.pool.call(
      0,
      "Loading the module",
      "outline",
      this.script,
    );
    this.size = this.params.size ?? size;
    if (variants.some(({ onGpu }) => onGpu)) await contest.findGpu();
    this.entered = variants
      .filter(({ onGpu }) => !onGpu || contest.gpu)
      .map(({ id, onGpu }) => {
        const backend = onGpu ? "webgpu" : "js";
        return {
          id,
          label: contest.labelOf({ label: id, backend }),
          description: "",
          job: "The module's variants",
          backend,
        };
      });
  }

  private team({ id, label }: Names, size = this.size, workers = 1): Promise<Team<Returned>> {
    return this.contest.prepare(
      label,
      Array.from({ length: workers }, () => ({ script: this.script, id, size })),
    );
  }

  async variants(): Promise<Answer> {
    const advance = this.run.stage("Checking the variants");
    const { size, params, script } = this;
    const entrants: Entrant[] = [];
    const checks: Check[] = [];
    let reference: Returned | undefined;
    for (const names of this.entered) {
      const { trial, routine } = await this.team(names);
      const [{ result, counts, steps }] = await trial();
      reference ??= result;
      const single = counts || [result, reference].some(({ precision }) => precision === "float32");
      const checkOf = (found: Returned, against: Returned): Check => ({
        variant: names.id,
        label: names.label,
        precision: single ? "float32" : "float64",
        error: boundedError(differenceOf(found.values, against.values)),
        ...(params.tolerance !== undefined && { tolerance: params.tolerance }),
        ...(counts && { steps }),
      });
      const [again] = await trial();
      if (!passes(checkOf(again.result, result))) {
        const cause = `the variant ${quote(names.id)} gives another answer when it is run again. It must not change its input, or use unseeded random numbers.`;
        throw fileError(script.name, null, cause);
      }
      const check = checkOf(result, reference);
      const slice = size === undefined ? undefined : { unit: SIZE_UNIT, size, of: size };
      const agrees = result === reference ? null : passes(check);
      entrants.push({ ...names, workers: 1, agrees, counters: { ...counts }, slice, routine });
      advance(checks.push(check) / this.entered.length);
    }
    // The reference is borne out when another variant matches it.
    entrants[0].agrees = entrants.some(({ agrees }) => agrees) || null;
    await this.contest.time(entrants);
    return { values: reference?.values.length ?? 0, checks };
  }

  async sizes(): Promise<void> {
    if (this.size === undefined) return;
    await this.contest.sweepSizes({
      unit: SIZE_UNIT,
      ids: this.entered.map(({ id }) => id),
      sizes: smallerSizes(this.size, 16),
      prepare: async (id, size) => {
        const [names] = this.entered.filter((each) => each.id === id);
        return (await this.team(names, size)).routine;
      },
    });
  }

  /** The fastest right variant on the CPU, on as many runs as there can be workers. */
  async scaling(): Promise<void> {
    const [best] = this.run.results.variants
      .filter(({ backend, agrees }) => backend === "js" && agrees !== false)
      .toSorted((a, b) => median(a.seconds) - median(b.seconds));
    const runs = this.run.pool.size;
    await this.contest.sweepWorkers(best.id, async (workers) => {
      const { keys } = await this.team(best, this.size, workers);
      const start = (worker: number, repeats: number): number =>
        Math.round((worker * repeats * runs) / workers);
      return (repeats) =>
        onEachWorker(workers, (worker) =>
          this.run.pool.call(
            worker,
            best.label,
            "repeat",
            keys[worker],
            start(worker + 1, repeats) - start(worker, repeats),
          ),
        );
    });
  }
}
