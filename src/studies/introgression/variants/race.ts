import type { Run, Series } from "../../../engine/run";
import type { Candidate } from "../../../engine/sampling";
import { onEachWorker } from "../../../engine/schedule";
import type { Variant } from "../../../report/schema";
import type { Slice } from "../scan/slice";
import { totalOf, type Sums } from "../statistics/sums";
import { agreement, checkedValues } from "./agreement";
import { VARIANTS, type VariantId } from "./catalogue";
import type { ScriptVariant } from "./runner";
import type { VariantTasks } from "./tasks";

const CHECK_LABEL = "Checking the answers";
const SCRIPTS: ScriptVariant[] = ["as-written", "compiled", "frequencies-once"];
/** Keeps one run of the pair-by-pair loop to about a tenth of a second. */
const MAX_COMPARISONS = 5e7;

interface Entrant {
  id: VariantId;
  workers: number;
  counters: Variant["counters"];
  values: number[];
  candidate: Candidate;
}

/** The coordinator's side of timing the variants on a slice. */
export class Race {
  constructor(
    private readonly run: Run<VariantTasks>,
    private readonly slice: Slice,
    private readonly rounds: number,
  ) {}

  private script(id: ScriptVariant): Candidate {
    return (repeats) => this.run.pool.call(0, VARIANTS[id].label, "script", id, repeats, false);
  }

  private async tunedBlocks(label: string, workers: number, repeats: number): Promise<Sums[]> {
    const boundary = (worker: number): number =>
      Math.round((worker * repeats * this.slice.sites) / workers);
    const shares = await onEachWorker(workers, (worker) =>
      this.run.pool.call(worker, label, "tuned", boundary(worker), boundary(worker + 1)),
    );
    return shares[0].map((_, block) => totalOf(shares.map((share) => share[block])));
  }

  private tuned(workers: number): Candidate {
    const { label } = VARIANTS[workers === 1 ? "tuned" : "tuned-workers"];
    return (repeats) => this.tunedBlocks(label, workers, repeats);
  }

  private async time(stage: string, entrants: Entrant[], sites: number): Promise<Variant[]> {
    const agrees = agreement(entrants.map(({ values }) => values));
    const candidates = entrants.map(({ candidate }) => candidate);
    const measured = await this.run.sample(stage, candidates, this.rounds);
    return entrants.map(({ id, workers, counters }, index) => ({
      id,
      ...VARIANTS[id],
      workers,
      seconds: measured[index].seconds,
      agrees: agrees[index],
      counters,
      slice: { unit: "sites", size: sites, of: null },
    }));
  }

  async fiveStatistics(): Promise<Variant[]> {
    const { pool, machine } = this.run;
    const { slice } = this;
    this.run.stage("Checking the variants");
    await onEachWorker(pool.size, (worker) => pool.call(worker, "Set up", "loadSlice", slice));

    const entrants: Entrant[] = [];
    for (const id of SCRIPTS) {
      const result = await pool.call(0, CHECK_LABEL, "script", id, 1, true);
      entrants.push({ id, workers: 1, ...result, candidate: this.script(id) });
    }
    for (const workers of new Set([1, Math.min(pool.size, machine.cores)])) {
      const values = checkedValues(await this.tunedBlocks(CHECK_LABEL, workers, 1), slice.sites);
      const id = workers === 1 ? "tuned" : "tuned-workers";
      entrants.push({ id, workers, counters: {}, values, candidate: this.tuned(workers) });
    }
    return this.time("Timing the variants", entrants, slice.sites);
  }

  /** Only for a slice in which P2 and P3 have whole haplotypes. */
  async rndMin(): Promise<Variant[]> {
    const { bounds } = this.slice;
    const pairs = (bounds[2] - bounds[1]) * (bounds[3] - bounds[2]);
    const sites = Math.min(this.slice.sites, Math.ceil(MAX_COMPARISONS / pairs));
    const entrants: Entrant[] = [];
    for (const id of ["rndmin-as-written", "rndmin-tuned"] as const) {
      const nearest = (label: string, repeats: number): Promise<number> =>
        this.run.pool.call(0, label, "nearestPair", id === "rndmin-tuned", sites, repeats);
      const values = [await nearest(CHECK_LABEL, 1)];
      const candidate: Candidate = (repeats) => nearest(VARIANTS[id].label, repeats);
      entrants.push({ id, workers: 1, counters: { pairs }, values, candidate });
    }
    return this.time("Timing RNDmin", entrants, sites);
  }

  /** The script knows nothing of workers: however many there are, one does it all. */
  series(): Series[] {
    return [
      { variant: "as-written", on: () => this.script("as-written") },
      { variant: "tuned", on: (workers) => this.tuned(workers) },
    ];
  }
}
