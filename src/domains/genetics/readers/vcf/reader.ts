import { NEWLINE, ZERO } from "../../../../io/bytes";
import { decodeText } from "../../../../io/encoding";
import type { Extent } from "../../../../io/piece-text";
import { formatBytes } from "../../../../report/format";
import { State, Stop } from "../../kernels/parser-state";
import {
  batchSites,
  MAX_BATCH_SITES,
  MAX_PLOIDY,
  rowLayout,
  type Layout,
} from "../../kernels/rows";
import { noneSkipped, SKIP_REASONS } from "../../sites/skips";
import { LociBuilder } from "../loci-builder";
import {
  LineFault,
  openPieces,
  UNENDED_LINE,
  type PieceRead,
  type ReadContext,
  type Reader,
} from "../reader";
import { describeFault, looksCut, ploidyAt } from "./faults";
import { columnsOf, FIXED_COLUMNS, type VcfFile } from "./header";

export { open } from "./header";

const MAX_LINE_BYTES = 2 ** 27;
const TAB = 9;

/** Feeds text, cut anywhere, to the WASM parser, and passes its rows on in batches. */
class VcfParser {
  private readonly state: number;
  private readonly lineStarts: number;
  private text = { address: 0, capacity: 0, length: 0 };
  private rows: { layout: Layout; address: number; capacity: number };
  private readonly kernels: ReadContext["kernels"];
  private readonly loci = new LociBuilder();
  /** Rows of the batch whose loci have been read. */
  private located = 0;

  constructor(
    private readonly context: ReadContext,
    private readonly samples: readonly string[],
  ) {
    this.kernels = context.kernels;
    this.state = context.kernels.reserve("parser state", 4 * State.Length);
    this.lineStarts = context.kernels.reserve("line starts", 4 * MAX_BATCH_SITES);
    this.rows = this.allocateRows(2);
  }

  private allocateRows(slots: number): VcfParser["rows"] {
    const layout = rowLayout(this.samples.length, slots);
    const capacity = batchSites(layout.rowBytes);
    const address = this.kernels.reserve("rows", capacity * layout.rowBytes);
    return { layout, capacity, address };
  }

  private get fields(): Uint32Array {
    return this.kernels.view(Uint32Array, this.state, State.Length);
  }

  private get pending(): Uint8Array {
    return this.kernels.bytes(this.text.address, this.text.length);
  }

  write(parts: readonly Uint8Array[]): void {
    this.context.timer.span("parse", () => {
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
      const pending = this.pending.slice();
      const address = this.kernels.reserve("text", capacity);
      this.kernels.write(address, pending);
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
        this.context.useFilter,
        address,
        capacity,
        layout.planeBytes,
        this.lineStarts,
      );
      if (this.context.withLoci) this.readLoci();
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
    for (; this.located < starts.length; this.located++) {
      const from = starts[this.located] - this.text.address;
      let end = from;
      while (text[end] !== TAB) end++;
      let position = 0;
      for (let at = end + 1; text[at] !== TAB; at++) position = 10 * position + text[at] - ZERO;
      this.loci.addFromText(text, from, end, position);
    }
  }

  private flush(): void {
    const { layout, address } = this.rows;
    const sites = this.fields[State.Rows];
    if (sites > 0) this.context.onBatch({ layout, rows: address, sites });
    this.fields[State.Rows] = 0;
    this.located = 0;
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
      if (!(error instanceof LineFault)) throw error;
      throw new LineFault(`${truncated} Copy or download it again.`);
    }
    return UNENDED_LINE;
  }

  /** Passes on the last rows, and returns what was counted since the last call. */
  endOfPiece(): PieceRead {
    this.flush();
    const { fields } = this;
    const skipped = noneSkipped();
    for (const [index, reason] of SKIP_REASONS.entries())
      skipped[reason] = fields[State.Skipped + index];
    const counted = { skipped, lines: fields[State.Lines], loci: this.loci.take() };
    fields.fill(0);
    return counted;
  }

  /** Forgets the rest of a line that failed. */
  dropText(): void {
    this.text.length = 0;
  }
}

export function createReader(file: VcfFile, context: ReadContext): Reader {
  const [source, text] = openPieces(file, context.timer);
  const parser = new VcfParser(context, file.samples);

  return {
    async read(piece) {
      let extent: Extent | null = null;
      try {
        extent = await text.read(piece, (parts) => parser.write(parts));
        // A piece that can be read alone ends with a whole line, unless the file does not.
        const mayEndFile = file.splittable || piece === file.pieceCount - 1;
        const note = mayEndFile ? parser.endOfFile() : undefined;
        return { ...parser.endOfPiece(), extent, note };
      } catch (error) {
        parser.dropText();
        const counted = parser.endOfPiece();
        if (error instanceof LineFault) return { ...counted, extent, fault: error.message };
        throw error;
      }
    },
    close: source.close,
  };
}
