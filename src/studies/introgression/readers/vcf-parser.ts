import { NEWLINE } from "../../../io/bytes";
import { decodeText } from "../../../io/content";
import type { Timer } from "../../../io/piece-text";
import { formatBytes } from "../../../report/format";
import type { Kernels } from "../kernels";
import { MAX_BATCH_SITES, MAX_PLOIDY, rowLayout, type Layout, type Locus } from "../rows";
import { State, Stop } from "./parser-state";
import { skippedFrom, type OnBatch, type PieceRead, type ReadOptions } from "./reader";
import { describeFault, looksCut, ploidyAt } from "./vcf-faults";
import { columnsOf, FIXED_COLUMNS } from "./vcf-header";

const MAX_LINE_BYTES = 2 ** 27;
const MAX_ROWS_BYTES = 2 ** 23;
const TAB = 9;

/** Thrown with the cause alone, since only the coordinator knows the line's number. */
export class LineFault extends Error {}

/** Feeds text, cut anywhere, to the WASM parser, and passes its rows on in batches. */
export class VcfParser {
  private readonly state: number;
  private readonly lineStarts: number;
  private text = { address: 0, capacity: 0, length: 0 };
  private rows: { layout: Layout; address: number; capacity: number };
  private loci: Locus[] = [];

  constructor(
    private readonly kernels: Kernels,
    private readonly samples: readonly string[],
    private readonly options: ReadOptions,
    private readonly timer: Timer,
    private readonly onBatch: OnBatch,
  ) {
    this.state = kernels.allocate(4 * State.Length);
    this.lineStarts = kernels.allocate(4 * MAX_BATCH_SITES);
    this.rows = this.allocateRows(2);
  }

  private allocateRows(slots: number): VcfParser["rows"] {
    const layout = rowLayout(this.samples.length, slots);
    const capacity = Math.min(MAX_BATCH_SITES, Math.ceil(MAX_ROWS_BYTES / layout.rowBytes));
    return { layout, capacity, address: this.kernels.allocate(capacity * layout.rowBytes) };
  }

  private get fields(): Uint32Array {
    return this.kernels.view(Uint32Array, this.state, State.Length);
  }

  private get pending(): Uint8Array {
    return this.kernels.bytes(this.text.address, this.text.length);
  }

  write(parts: readonly Uint8Array[]): void {
    this.timer.span("parse", () => {
      const carried = this.text.length;
      for (const part of parts) this.append(part);
      const lastNewline = this.pending.subarray(carried).lastIndexOf(NEWLINE);
      if (lastNewline < 0) return;
      const whole = carried + lastNewline + 1;
      this.parse(whole);
      this.pending.copyWithin(0, whole);
      this.text.length -= whole;
    });
    if (this.text.length > MAX_LINE_BYTES) {
      throw new LineFault(`this line is longer than ${formatBytes(MAX_LINE_BYTES)}, the limit.`);
    }
  }

  private append(part: Uint8Array): void {
    const { length } = this.text;
    if (length + part.length > this.text.capacity) {
      const capacity = 2 * Math.max(length + part.length, 2 ** 21);
      const address = this.kernels.allocate(capacity);
      this.kernels.write(address, this.pending);
      this.text = { address, capacity, length };
    }
    this.kernels.write(this.text.address + length, part);
    this.text.length += part.length;
  }

  private parse(length: number): void {
    this.fields[State.Cursor] = this.text.address;
    for (;;) {
      const { layout, address, capacity } = this.rows;
      const stop = this.kernels.exports.parseRecords(
        this.state,
        this.text.address + length,
        this.samples.length,
        layout.slots,
        this.options.useFilter,
        address,
        capacity,
        layout.planeBytes,
        this.lineStarts,
      );
      if (this.options.withLoci) this.readLoci();
      if (stop === Stop.TextUsedUp) return;
      if (stop === Stop.RowsFull) this.flush();
      else this.resolve(stop);
    }
  }

  private lineAt(address: number): Uint8Array {
    const from = address - this.text.address;
    return this.pending.subarray(from, this.pending.indexOf(NEWLINE, from));
  }

  /** Gets past a line that the kernel left to us, or throws. */
  private resolve(stop: Stop): void {
    const bytes = this.lineAt(this.fields[State.Cursor]);
    const line = decodeText(bytes);
    const sample = this.fields[State.Sample];
    const listed = columnsOf(line).slice(FIXED_COLUMNS.length);
    const ploidy = ploidyAt(line, sample);
    if (stop === Stop.SampleHeader && listed.join("\t") === this.samples.join("\t")) {
      this.fields[State.Cursor] += bytes.length + 1;
      this.fields[State.Lines]++;
    } else if (
      stop === Stop.NeedsMoreSlots &&
      ploidy > this.rows.layout.slots &&
      ploidy <= MAX_PLOIDY
    ) {
      this.flush();
      this.rows = this.allocateRows(ploidy);
    } else {
      throw new LineFault(describeFault(stop, line, this.samples, sample));
    }
  }

  private readLoci(): void {
    const starts = this.kernels.view(Uint32Array, this.lineStarts, this.fields[State.Rows]);
    const text = this.pending;
    const decoder = new TextDecoder();
    for (const start of starts.subarray(this.loci.length)) {
      const from = start - this.text.address;
      const end = text.indexOf(TAB, text.indexOf(TAB, from) + 1);
      const [chrom, position] = decoder.decode(text.subarray(from, end)).split("\t");
      this.loci.push({ chrom, position: Number(position) });
    }
  }

  private flush(): void {
    const { layout, address } = this.rows;
    const sites = this.fields[State.Rows];
    if (sites > 0) this.onBatch({ layout, rows: address, sites, loci: this.loci });
    this.fields[State.Rows] = 0;
    this.loci = [];
  }

  /** Takes a last line that has no line ending. Returns a note for the user if there was one. */
  endOfFile(): string | undefined {
    const line = decodeText(this.pending);
    if (line.trim() === "") {
      this.text.length = 0;
      return undefined;
    }
    const truncated = "the file is truncated: it ends in the middle of this line.";
    if (looksCut(line, this.samples.length)) {
      throw new LineFault(`${truncated} If the line is whole, add a line ending after it.`);
    }
    try {
      this.write([Uint8Array.of(NEWLINE)]);
    } catch (error) {
      throw error instanceof LineFault
        ? new LineFault(`${truncated} Copy or download it again.`)
        : error;
    }
    return "The last line has no line ending. If the file was cut there, records are missing.";
  }

  /** Passes on the last rows, and returns what was counted since the last call. */
  endOfPiece(): Pick<PieceRead, "skipped" | "lines"> {
    this.flush();
    const { fields } = this;
    const counted = {
      skipped: skippedFrom((_, index) => fields[State.Skipped + index]),
      lines: fields[State.Lines],
    };
    fields.fill(0);
    return counted;
  }

  /** Forgets the rest of a line that failed. */
  dropText(): void {
    this.text.length = 0;
  }
}
