import { BenchmarkTasks, type Runnable } from "../../engine/benchmark/tasks";
import { openSource, withSource, type ByteSource, type FileRef } from "../../io/source";
import {
  designOf,
  msReplicates,
  readMsHeader,
  scoreAsWritten,
  Scorer,
  sitesOfMs,
} from "../genetics/replicates";
import type { Design, MsHeader, MsReplicate, Scores, Sites } from "../genetics/replicates";
import type { Piece } from "./ms-files";
import { ARMS, recordOf, type Batch } from "./quantities";
import type { Model } from "./simulation/model";
import { Simulator } from "./simulation/simulator";
import { STATISTICS_FRAME, type VariantId, type VariantResult } from "./simulation/variants";

/** So that a file that cannot be split still reports as it goes. */
const ALLELES_PER_CALL = 2 ** 26;
const REPLICATES_PER_CALL = 500;

/** A worker's part: simulating or reading replicates, and scoring them. */
export class Tasks extends BenchmarkTasks<VariantId, VariantResult> {
  private design!: Design;
  private scorer!: Scorer;
  private simulator!: Simulator;
  private readonly open = new Map<number, { source: ByteSource; rest: Generator<MsReplicate> }>();

  private score(sites: Sites, withRndMin = true): Scores {
    return this.tracer.span(STATISTICS_FRAME, () => this.scorer.score(sites, withRndMin));
  }

  useDesign(design: Design): void {
    this.design = design;
    this.scorer = new Scorer(design, this.tracer);
  }

  useModel(model: Model): void {
    this.useDesign(designOf(model.haplotypes, model.length));
    this.simulator = new Simulator(model, this.tracer);
  }

  simulate(from: number, to: number): Batch {
    return recordOf(ARMS, (arm) =>
      Array.from({ length: to - from }, (_, index) =>
        this.score(this.simulator.simulate(arm, from + index)),
      ),
    );
  }

  /** Always the first replicate of the alternative, so that every sample is the same work. */
  private runVariant(variant: VariantId): VariantResult {
    const { simulator, design, tracer } = this;
    const sites = simulator.simulate("alternative", 0);
    const values =
      variant === "tuned"
        ? fiveOf(this.score(sites, false))
        : tracer.span(STATISTICS_FRAME, () => scoreAsWritten(sites, design, tracer));
    return { values, counters: { sites: sites.count, recombinations: simulator.recombinations } };
  }

  protected prepareVariant(variant: VariantId): Runnable<VariantResult> {
    let last: VariantResult;
    return { run: () => (last = this.runVariant(variant)), result: () => last };
  }

  resimulate(repeats: number): void {
    for (let done = 0; done < repeats; done++) this.runVariant("tuned");
  }

  readHeader(file: FileRef): MsHeader {
    return withSource(file, readMsHeader);
  }

  /** Goes on from where the last call with this piece stopped. */
  read(piece: Piece): { scores: Scores[]; done: boolean } {
    const source = this.open.get(piece.id)?.source ?? openSource(piece.file.ref);
    const rest = this.open.get(piece.id)?.rest ?? msReplicates(source, piece.file.header, piece);
    this.open.delete(piece.id);
    const scores: Scores[] = [];
    try {
      for (let alleles = 0; alleles < ALLELES_PER_CALL && scores.length < REPLICATES_PER_CALL;) {
        const next = this.tracer.span("read and parse", () => rest.next());
        if (next.done) return { scores, done: true };
        scores.push(this.score(sitesOfMs(next.value)));
        alleles += next.value.alleles.length;
      }
      this.open.set(piece.id, { source, rest });
      return { scores, done: false };
    } finally {
      if (!this.open.has(piece.id)) source.close();
    }
  }

  /** The file's first replicate, over and over. */
  reread(file: FileRef, header: MsHeader, repeats: number): void {
    withSource(file, (source) => {
      for (let done = 0; done < repeats; done++) {
        const first = this.tracer.span("read and parse", () => msReplicates(source, header).next());
        if (!first.done) this.score(sitesOfMs(first.value));
      }
    });
  }
}

function fiveOf({ D, fd, df, D3, Dplus }: Scores): number[] {
  return [D, fd, df, D3, Dplus].map((value) => value ?? NaN);
}
