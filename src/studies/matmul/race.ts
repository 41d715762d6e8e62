import { sum } from "../../analysis/statistics";
import { allowedError, errorOf } from "../../domains/linalg/matmul/check";
import { gpuSlice, whyNotOnGpu } from "../../domains/linalg/matmul/gpu-limits";
import {
  bytesMoved,
  dtypeOf,
  multiplications,
  partOf,
  shares,
  shrunk,
  sizesOf,
  type Product,
  type Sizes,
} from "../../domains/linalg/matmul/product";
import type { Floats } from "../../domains/linalg/matrix";
import { Contest, type Entrant, type Team } from "../../engine/benchmark/contest";
import type { Run } from "../../engine/run";
import { formatBytes, roundToDigits } from "../../report/format";
import type { Check } from "./answer";
import { JOB, VARIANTS, type VariantId } from "./catalogue";
import type { Spec, Tasks } from "./tasks";

/** Multiplications in one run of the loops: about a tenth of a second. */
const LOOPS_BUDGET = 3e7;
/** Workers share no memory, so each holds a whole copy of one operand. */
const MAX_TEAM_BYTES = 3e9;

interface Entry {
  entrant: Entrant;
  check: Check;
  result: Floats;
}

/** Checks and times the variants on one product. */
export class Race {
  private readonly contest: Contest<Spec, Floats>;
  private readonly sizes: Sizes;

  constructor(
    private readonly run: Run<Tasks>,
    private readonly product: Product,
    rounds: number,
  ) {
    this.contest = new Contest(run, rounds);
    this.sizes = sizesOf(product);
  }

  private sliceFor(id: VariantId): Sizes {
    if (id === "as-written" || id === "compiled") return shrunk(this.sizes, LOOPS_BUDGET, 1);
    if (id !== "gpu") return this.sizes;
    return gpuSlice(this.sizes, this.contest.gpu?.software ?? false);
  }

  /** Why that many workers cannot share the product, or null if they can. */
  private obstacleTo(workers: number): string | null {
    const parts = shares(this.sizes, workers);
    if (parts.length < workers) return "the matrices are too small to share out";
    const dtype = dtypeOf(this.product);
    const bytes = sum(
      parts.map(({ m, k, n }) => bytesMoved({ m: m.count, k: k.count, n: n.count }, dtype)),
    );
    return bytes > MAX_TEAM_BYTES
      ? `${workers} workers would hold ${formatBytes(bytes)}, so ask for fewer`
      : null;
  }

  private async team(id: VariantId, workers: number): Promise<[Team<Floats>, Product[]]> {
    const products = shares(this.sliceFor(id), workers).map((part) => partOf(this.product, part));
    const specs = products.map((product) => ({ id, product }));
    return [await this.contest.prepare(this.contest.labelOf(VARIANTS[id]), specs), products];
  }

  private async enter(id: VariantId, workers: number): Promise<Entry> {
    const [team, products] = await this.team(id, workers);
    const trials = await team.trial();
    const error = Math.max(
      ...products.map((product, worker) => errorOf(product, trials[worker].result)),
    );
    const [slice, dtype] = [this.sliceFor(id), dtypeOf(this.product)];
    const allowed = allowedError(slice, dtype);
    const label = this.contest.labelOf(VARIANTS[id]);
    const [size, of] = [multiplications(slice), multiplications(this.sizes)];
    const counters = {
      flops: 2 * size,
      // A slice stands for the whole, so it is given the whole's operations a byte.
      bytes: Math.ceil((bytesMoved(this.sizes, dtype) * size) / of),
      ...(dtype === "float32" && { float32: 1 }),
      ...trials[0].counts,
    };
    const entrant = {
      id,
      ...VARIANTS[id],
      label,
      job: JOB,
      workers,
      agrees: error <= allowed,
      counters,
      slice: { unit: "multiplications", size, of },
      routine: team.routine,
    };
    const check = {
      variant: id,
      label,
      error: roundToDigits(error, 2),
      allowed: roundToDigits(allowed, 2),
    };
    return { entrant, check, result: trials[0].result };
  }

  /** Returns the checks, and the whole product as the tuned kernel computed it. */
  async variants(): Promise<{ checks: Check[]; result: Floats }> {
    const { pool, machine } = this.run;
    const advance = this.run.stage("Checking the variants");
    const unfit = whyNotOnGpu(this.sizes, dtypeOf(this.product));
    if (unfit) this.run.caveat(`The GPU variant was skipped: ${unfit}.`);
    else await this.contest.findGpu();

    const ids: VariantId[] = ["as-written", "compiled", "tuned"];
    const workers = Math.min(pool.size, machine.cores);
    if (workers > 1 && !this.obstacleTo(workers)) ids.push("tuned-workers");
    if (this.contest.gpu) ids.push("gpu");
    const entries: Entry[] = [];
    for (const id of ids) {
      advance(
        entries.push(await this.enter(id, id === "tuned-workers" ? workers : 1)) / ids.length,
      );
    }
    await this.contest.time(entries.map(({ entrant }) => entrant));
    return {
      checks: entries.map(({ check }) => check),
      result: entries[ids.indexOf("tuned")].result,
    };
  }

  async scaling(): Promise<void> {
    if (this.run.pool.size === 1) return;
    const obstacle = this.obstacleTo(this.run.pool.size);
    if (obstacle) return void this.run.caveat(`Core scaling was not measured: ${obstacle}.`);
    await this.contest.sweepWorkers("tuned", async (workers) => {
      const [team] = await this.team(workers === 1 ? "tuned" : "tuned-workers", workers);
      return team.routine;
    });
  }
}
