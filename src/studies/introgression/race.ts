import type { Slice } from "../../domains/genetics/scan/slice";
import { TERMS, totalOf, type Sums } from "../../domains/genetics/statistics/sums";
import { agreement, checkedValues } from "../../domains/genetics/variants/agreement";
import { VARIANTS, type VariantId } from "../../domains/genetics/variants/catalogue";
import type { GpuSpec } from "../../domains/genetics/variants/gpu";
import type { ScriptVariant } from "../../domains/genetics/variants/runner";
import type { VariantTasks } from "../../domains/genetics/variants/tasks";
import { smallerSizes, sweepSizes } from "../../engine/benchmark/sizes";
import type { GpuDescription } from "../../engine/gpu/adapter";
import { announceGpu, labelOn } from "../../engine/gpu/announce";
import type { Run, Series } from "../../engine/run";
import type { Routine } from "../../engine/sampling";
import { onEachWorker } from "../../engine/schedule";
import type { Variant } from "../../report/schema";

const CHECK_LABEL = "Checking the answers";
const SCRIPTS: ScriptVariant[] = ["as-written", "compiled", "frequencies-once"];
/** Keeps one run of the pair-by-pair loop to about a tenth of a second. */
const MAX_COMPARISONS = 5e7;
/** A software GPU proves the answers and counts on a small part as well as on a large one. */
const SOFTWARE_SHARE = { cells: 5e4, comparisons: 2e6 };

interface Entrant {
  id: VariantId;
  workers: number;
  counters: Variant["counters"];
  routine: Routine;
  agrees: boolean;
  sites: number;
}

type CpuEntrant = Omit<Entrant, "agrees" | "sites"> & { values: number[] };

function compared(entrants: readonly CpuEntrant[], sites: number): Entrant[] {
  const agrees = agreement(entrants.map(({ values }) => values));
  return entrants.map((entrant, index) => ({ ...entrant, sites, agrees: agrees[index] }));
}

/** The coordinator's side of timing the variants on a slice. */
export class Race {
  private gpu: GpuDescription | null = null;

  constructor(
    private readonly run: Run<VariantTasks>,
    private readonly slice: Slice,
    private readonly rounds: number,
  ) {}

  private script(id: ScriptVariant): Routine {
    return (repeats) => this.run.pool.call(0, VARIANTS[id].label, "script", id, repeats, false);
  }

  private async tunedBlocks(
    label: string,
    workers: number,
    repeats: number,
    sites = this.slice.sites,
  ): Promise<Sums[]> {
    const boundary = (worker: number): number => Math.round((worker * repeats * sites) / workers);
    const shares = await onEachWorker(workers, (worker) =>
      this.run.pool.call(worker, label, "tuned", boundary(worker), boundary(worker + 1)),
    );
    return shares[0].map((_, block) => totalOf(shares.map((share) => share[block])));
  }

  private tuned(workers: number, sites?: number): Routine {
    const { label } = VARIANTS[workers === 1 ? "tuned" : "tuned-workers"];
    return (repeats) => this.tunedBlocks(label, workers, repeats, sites);
  }

  private labelOf(id: VariantId): string {
    const { label, backend } = VARIANTS[id];
    return backend === "webgpu" ? labelOn(this.gpu, label) : label;
  }

  /** `expected` is the tuned kernel's answer on the same sites. */
  private async onGpu(id: GpuSpec["id"], sites: number, expected: number[]): Promise<Entrant> {
    const { pool } = this.run;
    const { key, result, counts } = await pool.call(0, CHECK_LABEL, "tryOnGpu", id, sites);
    const [agrees] = agreement([expected, result]);
    const routine = this.repeatOnGpu(id, key);
    return { id, workers: 1, counters: { ...counts }, routine, agrees, sites };
  }

  private repeatOnGpu(id: VariantId, key: number): Routine {
    return (repeats) => this.run.pool.call(0, this.labelOf(id), "repeatOnGpu", key, repeats);
  }

  private sitesOnGpu(sites: number): number {
    const most = Math.ceil(SOFTWARE_SHARE.cells / this.slice.bounds[4]);
    return this.gpu?.software ? Math.min(sites, most) : sites;
  }

  private load(slice: Slice): Promise<unknown> {
    const { pool } = this.run;
    return onEachWorker(pool.size, (worker) => pool.call(worker, "Set up", "loadSlice", slice));
  }

  private async countsOnGpu(): Promise<Entrant[]> {
    const { pool } = this.run;
    this.gpu = announceGpu(this.run, await pool.call(0, "Set up", "gpuStatus"));
    if (!this.gpu) return [];
    const sites = this.sitesOnGpu(this.slice.sites);
    const sums = totalOf(await pool.call(0, CHECK_LABEL, "tuned", 0, sites));
    return [
      await this.onGpu(
        "gpu",
        sites,
        TERMS.map((term) => sums[term]),
      ),
    ];
  }

  private async time(stage: string, entrants: Entrant[]): Promise<Variant[]> {
    const routines = entrants.map(({ routine }) => routine);
    const measured = await this.run.sample(stage, routines, this.rounds);
    return entrants.map(({ id, workers, counters, agrees, sites }, index) => ({
      id,
      ...VARIANTS[id],
      label: this.labelOf(id),
      workers,
      seconds: measured[index].seconds,
      agrees,
      counters,
      slice: { unit: "sites", size: sites, of: null },
    }));
  }

  async fiveStatistics(): Promise<Variant[]> {
    const { pool, machine } = this.run;
    const { slice } = this;
    this.run.stage("Checking the variants");
    await this.load(slice);

    const entrants: CpuEntrant[] = [];
    for (const id of SCRIPTS) {
      const result = await pool.call(0, CHECK_LABEL, "script", id, 1, true);
      entrants.push({ id, workers: 1, ...result, routine: this.script(id) });
    }
    for (const workers of new Set([1, Math.min(pool.size, machine.cores)])) {
      const values = checkedValues(await this.tunedBlocks(CHECK_LABEL, workers, 1), slice.sites);
      const id = workers === 1 ? "tuned" : "tuned-workers";
      entrants.push({ id, workers, counters: {}, values, routine: this.tuned(workers) });
    }
    const onGpu = await this.countsOnGpu();
    return this.time("Timing the variants", [...compared(entrants, slice.sites), ...onGpu]);
  }

  /** Only for a slice in which P2 and P3 have whole haplotypes. */
  async rndMin(): Promise<Variant[]> {
    const { bounds } = this.slice;
    const pairs = (bounds[2] - bounds[1]) * (bounds[3] - bounds[2]);
    const sites = Math.min(this.slice.sites, Math.ceil(MAX_COMPARISONS / pairs));
    const entrants: CpuEntrant[] = [];
    for (const id of ["rndmin-as-written", "rndmin-tuned"] as const) {
      const nearest = (label: string, repeats: number): Promise<number> =>
        this.run.pool.call(0, label, "nearestPair", id === "rndmin-tuned", sites, repeats);
      const values = [await nearest(CHECK_LABEL, 1)];
      const routine: Routine = (repeats) => nearest(VARIANTS[id].label, repeats);
      entrants.push({ id, workers: 1, counters: { pairs }, values, routine });
    }
    const all = compared(entrants, sites);
    if (this.gpu) {
      const most = this.gpu.software ? Math.ceil(SOFTWARE_SHARE.comparisons / pairs) : sites;
      const gpuSites = Math.min(sites, most);
      const fewest = await this.run.pool.call(0, CHECK_LABEL, "nearestPair", true, gpuSites, 1);
      all.push(await this.onGpu("rndmin-gpu", gpuSites, [fewest]));
    }
    return this.time("Timing RNDmin", all);
  }

  /** To find where the GPU pays. It leaves the workers with a smaller slice, so it comes last. */
  async sizes(): Promise<void> {
    if (!this.gpu) return;
    const { run, slice } = this;
    const timed = run.results.variants.filter(({ job }) => job === VARIANTS.gpu.job);
    const workers = new Map(timed.map((each) => [each.id as VariantId, each.workers]));
    let loaded = slice.sites;
    await sweepSizes(run, {
      unit: "sites",
      ids: [...workers.keys()],
      sizes: smallerSizes(slice.sites, 64),
      fit: (id, sites) => (id === "gpu" ? this.sitesOnGpu(sites) : sites),
      prepare: async (id, sites) => {
        if (loaded !== sites) {
          await this.load({
            ...slice,
            sites,
            matrix: slice.matrix.slice(0, sites * slice.bounds[4]),
          });
          loaded = sites;
        }
        if (id.startsWith("tuned")) return this.tuned(workers.get(id) ?? 1, sites);
        if (id !== "gpu") return this.script(id as ScriptVariant);
        const { key } = await run.pool.call(0, CHECK_LABEL, "tryOnGpu", id, this.sitesOnGpu(sites));
        return this.repeatOnGpu(id, key);
      },
    });
  }

  /** The script knows nothing of workers: however many there are, one does it all. */
  series(): Series[] {
    return [
      { variant: "as-written", on: () => this.script("as-written") },
      { variant: "tuned", on: (workers) => this.tuned(workers) },
    ];
  }
}
