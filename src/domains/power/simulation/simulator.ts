import { sum } from "../../../analysis/statistics";
import type { Tracer } from "../../../engine/tracer";
import { Wasm } from "../../../io/wasm";
import { InputError } from "../../../report/input-error";
import { rowLayout, type Sites } from "../../genetics/replicates";
import { ARMS, type Arm } from "../quantities";
import simulatorUrl from "./assembly/index.wasm?url&inline";
import type { Model } from "./model";
import { SIMULATION_FRAME } from "./variants";

/** Each is documented where it is defined, in assembly/. */
interface Exports {
  memory: WebAssembly.Memory;
  configure(bytes: number, coalescenceRate: number, crossovers: number): void;
  beginReplicate(seed: number, stream: number): void;
  sample(population: number, count: number): void;
  traceBack(end: number): boolean;
  move(from: number, to: number, chance: number): void;
  recombinations(): number;
  mutate(overTheSequence: number): number;
  patternTable(): number;
}

const [P1, P2, P3, OUTGROUP] = [0, 1, 2, 3];

/** The pulse model. A replicate depends only on the seed, its arm and its number. */
export class Simulator {
  private readonly wasm = new Wasm<Exports>(simulatorUrl).exports;
  private readonly patternBytes: number;

  constructor(
    private readonly model: Model,
    private readonly tracer: Tracer,
  ) {
    const { haplotypes, length, populationSize, recombinationRate } = model;
    this.patternBytes = rowLayout(sum(haplotypes), 1).planeBytes;
    this.wasm.configure(this.patternBytes, 1 / (2 * populationSize), recombinationRate * length);
  }

  /** In the last replicate. */
  get recombinations(): number {
    return this.wasm.recombinations();
  }

  /** The result lasts until the next call. */
  simulate(arm: Arm, replicate: number): Sites {
    const { wasm, model, tracer } = this;
    return tracer.span(SIMULATION_FRAME, () => {
      wasm.beginReplicate(model.seed, ARMS.length * replicate + ARMS.indexOf(arm));
      for (const [population, count] of model.haplotypes.entries()) wasm.sample(population, count);

      this.traceBack("back to the pulse", model.pulseTime);
      wasm.move(P2, P3, arm === "null" ? 0 : model.gamma);
      this.traceBack("back to the split of P1 and P2", model.sisterSplit);
      wasm.move(P2, P1, 1);
      this.traceBack("back to the split of P3", model.donorSplit);
      wasm.move(P3, P1, 1);
      this.traceBack("back to the split of the outgroup", model.outgroupSplit);
      wasm.move(P1, OUTGROUP, 1);
      this.traceBack("back to the common ancestor", Infinity);

      return this.sitesOf(
        tracer.span("mutate", () => wasm.mutate(model.mutationRate * model.length)),
      );
    });
  }

  private traceBack(frame: string, units: number): void {
    if (this.tracer.span(frame, () => this.wasm.traceBack(units * this.model.timeUnit))) return;
    throw new InputError(
      "A replicate of this model needs too much memory. Use a shorter length or fewer haplotypes.",
    );
  }

  private sitesOf(patterns: number): Sites {
    const { buffer } = this.wasm.memory;
    const table = new Uint32Array(buffer, this.wasm.patternTable(), 2 * patterns);
    const memory = new Int32Array(buffer);
    const words = this.patternBytes / 4;
    let count = 0;
    for (let at = 1; at < table.length; at += 2) count += table[at];

    let at = 0;
    let copies = 0;
    return {
      count,
      fillNext(rows, rowBytes, sites) {
        const target = new Int32Array(rows.buffer, rows.byteOffset, rows.length / 4);
        for (let site = 0; site < sites; site++, copies++) {
          if (copies === table[at + 1]) [at, copies] = [at + 2, 0];
          const from = table[at] >>> 2;
          const to = (site * rowBytes) >>> 2;
          for (let word = 0; word < words; word++) target[to + word] = memory[from + word];
        }
      },
    };
  }
}
