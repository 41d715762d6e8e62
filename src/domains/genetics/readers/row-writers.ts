/** The ways in which readers build rows: by site, by haplotype, or from two bits a sample. */
import type { TwoBit } from "../kernels/calls";
import { batchSites, MAX_BATCH_SITES, rowLayout, type Batch, type Layout } from "../kernels/rows";
import type { ReadContext } from "./reader";

export function emitRows(
  { onBatch }: ReadContext,
  layout: Layout,
  rows: number,
  sites: number,
): void {
  for (let first = 0; first < sites; first += MAX_BATCH_SITES) {
    const count = Math.min(MAX_BATCH_SITES, sites - first);
    onBatch({ layout, rows: rows + first * layout.rowBytes, sites: count });
  }
}

/** Takes each site's alleles as `Call`s. */
export class SiteWriter {
  readonly width: number;
  private readonly layout: Layout;
  private readonly capacity: number;
  private readonly address: number;
  private readonly rows: number;
  private view = new Int8Array(0);
  private sites = 0;

  /** `onThirdAllele` is told how many sites were written after the one that has it, and throws. */
  constructor(
    private readonly context: ReadContext,
    samples: number,
    readonly slots: number,
    private readonly onThirdAllele?: (sitesSince: number) => never,
  ) {
    this.width = samples * slots;
    this.layout = rowLayout(samples, slots);
    this.capacity = batchSites(this.width);
    this.address = context.kernels.reserve("calls", this.capacity * this.width);
    this.rows = context.kernels.reserve("rows", this.capacity * this.layout.rowBytes);
  }

  /** The next site's calls go in here, from `at`. Ask again for each site. */
  get calls(): Int8Array {
    if (this.view.length === 0) {
      this.view = this.context.kernels.view(Int8Array, this.address, this.capacity * this.width);
    }
    return this.view;
  }

  get at(): number {
    return this.sites * this.width;
  }

  keep(): void {
    if (++this.sites === this.capacity) this.flush();
  }

  flush(): void {
    const { context, address, width, slots, rows, layout, sites } = this;
    if (sites === 0) return;
    this.sites = 0;
    const packed = context.timer.span("pack", () =>
      context.kernels.exports.packCalls(address, sites, width, slots, rows, layout.planeBytes),
    );
    if (packed < sites) this.onThirdAllele?.(sites - 1 - packed);
    emitRows(context, layout, rows, sites);
  }
}

/** Holds a stretch of sites as bits, while the haplotypes come one by one. */
export class HaplotypeWriter {
  private readonly layout: Layout;
  private readonly alleles: number;
  private readonly rows: number;

  constructor(
    private readonly context: ReadContext,
    private readonly haplotypes: number,
    private readonly sites: number,
  ) {
    this.layout = rowLayout(haplotypes, 1);
    this.alleles = context.kernels.reserve("calls", sites);
    this.rows = context.kernels.reserve("rows", sites * this.layout.rowBytes);
  }

  /** A byte a site: 0, 1, or anything else for missing. */
  add(haplotype: number, alleles: Uint8Array | Int8Array): void {
    const { kernels } = this.context;
    kernels.write(this.alleles, alleles);
    const { planeBytes } = this.layout;
    kernels.exports.addHaplotype(this.alleles, this.sites, haplotype, this.rows, planeBytes);
  }

  /** Adds and flushes all the haplotypes, which lie `stride` apart. */
  writeAll(alleles: Uint8Array | Int8Array, stride: number): void {
    this.context.timer.span("pack", () => {
      for (let haplotype = 0; haplotype < this.haplotypes; haplotype++) {
        this.add(haplotype, alleles.subarray(haplotype * stride, haplotype * stride + this.sites));
      }
    });
    this.flush();
  }

  flush(): void {
    emitRows(this.context, this.layout, this.rows, this.sites);
  }
}

/** Takes records of two bits a diploid sample, for up to `sites` sites. */
export class TwoBitWriter {
  private readonly layout: Layout;
  private readonly capacity: number;
  private readonly address: number;
  private readonly rows: number;

  constructor(
    private readonly context: ReadContext,
    private readonly coding: TwoBit,
    private readonly shape: Record<"samples" | "sites" | "recordBytes", number>,
  ) {
    this.layout = rowLayout(shape.samples, 2);
    this.capacity = batchSites(this.layout.rowBytes);
    this.address = context.kernels.reserve("calls", shape.sites * shape.recordBytes);
    this.rows = context.kernels.reserve("rows", this.capacity * this.layout.rowBytes);
  }

  /** Where the records go. Ask again after each `flush`. */
  get records(): Uint8Array {
    return this.context.kernels.bytes(this.address, this.shape.sites * this.shape.recordBytes);
  }

  /** Passes on the first `count` records. `amend` may change each batch of rows first. */
  flush(count: number, amend?: (batch: Batch) => void): void {
    const { context, coding, layout, capacity, rows } = this;
    const { samples, recordBytes } = this.shape;
    const { unpackTwoBit } = context.kernels.exports;
    for (let first = 0; first < count; first += capacity) {
      const batch = { layout, rows, sites: Math.min(capacity, count - first) };
      const from = this.address + first * recordBytes;
      context.timer.span("unpack", () => {
        unpackTwoBit(from, batch.sites, recordBytes, samples, coding, rows, layout.planeBytes);
        amend?.(batch);
      });
      context.onBatch(batch);
    }
  }
}
