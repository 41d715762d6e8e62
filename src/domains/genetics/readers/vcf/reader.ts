import { NEWLINE } from "../../../../io/bytes";
import { decodeText } from "../../../../io/encoding";
import type { Extent } from "../../../../io/piece-text";
import { formatBytes } from "../../../../report/format";
import { Rule, State, Stop } from "../../kernels/parser-state";
import {
  batchSites,
  MAX_BATCH_SITES,
  MAX_PLOIDY,
  rowLayout,
  type Layout,
} from "../../kernels/rows";
import { cover, type Coverage } from "../../sites/coverage";
import { joinLoci, type Loci } from "../../sites/loci";
import { SKIP_REASONS } from "../../sites/skips";
import { LociBuilder } from "../loci-builder";
import {
  LineFault,
  noneCounted,
  openPieces,
  UNENDED_LINE,
  type PieceRead,
  type ReadContext,
  type Reader,
} from "../reader";
import { emitVariable } from "../sorted-rows";
import { describeFault, looksCut, ploidyAt } from "./faults";
import { columnsOf, FIXED_COLUMNS, type VcfFile } from "./header";
import { lastSeam, MAX_LINE_BYTES, readSites } from "./seams";

export { open } from "./header";

const TAB = 9;
const NO_POSITION = 2 ** 32 - 1;

function rulesOf({ useFilter, zeroDepthIsMissing, skipSplit, onInvariant }: ReadContext): number {
  return (
    (useFilter ? Rule.UseFilter : 0) |
    (zeroDepthIsMissing ? Rule.ZeroDepthIsMissing : 0) |
    (skipSplit ? Rule.SkipSplit : 0) |
    (onInvariant ? Rule.ReadInvariant : 0)
  );
}

/** Feeds text, cut anywhere, to the WASM parser, and passes its rows on in batches. */
class VcfParser {
  private readonly state: number;
  private readonly positions: number;
  private readonly spans: number;
  private text = { address: 0, capacity: 0, length: 0 };
  private rows: { layout: Layout; address: number; capacity: number };
  private readonly kernels: ReadContext["kernels"];
  private contig = "";
  private coverage: Coverage = new Map();
  /** Of the batch's rows, as far as they are `located`, and of the piece's earlier batches. */
  private readonly loci = new LociBuilder();
  private located = 0;
  private readonly earlierLoci: Loci[] = [];
  /** Since the last newline. */
  private unendedBytes = 0;

  constructor(
    private readonly context: ReadContext,
    private readonly samples: readonly string[],
  ) {
    this.kernels = context.kernels;
    this.state = context.kernels.reserve("parser state", 4 * State.Length);
    this.positions = context.kernels.reserve("positions", 8 * MAX_BATCH_SITES);
    this.spans = context.kernels.reserve("spans", 4 * MAX_BATCH_SITES);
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

  write(part: Uint8Array): void {
    this.context.timer.span("parse", () => {
      this.append(part);
      const lastNewline = part.lastIndexOf(NEWLINE);
      const added = part.length;
      this.unendedBytes = lastNewline < 0 ? this.unendedBytes + added : added - lastNewline - 1;
      if (lastNewline >= 0) this.parse(lastSeam(this.pending));
    });
    if (this.unendedBytes > MAX_LINE_BYTES) {
      this.parse(this.text.length - this.unendedBytes);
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

  /** Parses the start of the text, and keeps the rest. */
  private parse(length: number): void {
    this.fields[State.Cursor] = this.text.address;
    this.fields[State.Contig] = this.fields[State.SiteEnd] = 0;
    for (
      let stop = this.parseSome(length);
      stop !== Stop.TextUsedUp;
      stop = this.parseSome(length)
    ) {
      if (stop === Stop.RowsFull) this.flush();
      else if (stop === Stop.NewContig) this.readContig();
      else this.resolve(stop);
    }
    this.pending.copyWithin(0, length);
    this.text.length -= length;
  }

  /** The records that the kernel takes in one go are all on the present contig. */
  private parseSome(length: number): Stop {
    const { layout, address, capacity } = this.rows;
    const { fields, contig } = this;
    fields[State.Least] = NO_POSITION;
    fields[State.Greatest] = 0;
    const stop = this.kernels.exports.parseVcfLines(
      this.state,
      this.text.address + length,
      this.samples.length,
      layout.slots,
      rulesOf(this.context),
      address,
      capacity,
      layout.planeBytes,
      this.positions,
      this.spans,
    );
    const [least, greatest] = [fields[State.Least], fields[State.Greatest]];
    if (least <= greatest) cover(this.coverage, contig, least, greatest);
    if (this.context.withLoci) {
      const positions = this.kernels.view(Float64Array, this.positions, fields[State.Rows]);
      while (this.located < positions.length) this.loci.add(contig, positions[this.located++]);
    }
    return stop;
  }

  private readContig(): void {
    const line = this.pending.subarray(this.fields[State.Contig] - this.text.address);
    this.contig = decodeText(line.subarray(0, line.indexOf(TAB)));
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

  private flush(): void {
    const { layout, address } = this.rows;
    const sites = this.fields[State.Rows];
    if (sites === 0) return;
    const spans = this.kernels.view(Uint32Array, this.spans, sites).slice();
    const batch = { layout, rows: address, sites };
    this.earlierLoci.push(emitVariable(this.context, batch, spans, this.loci.take()));
    this.fields[State.Rows] = 0;
    this.located = 0;
  }

  /** Parses all that is left. Returns a note for the user if its last line has no ending. */
  endOfText(): string | undefined {
    const ended = this.text.length - this.unendedBytes;
    const line = decodeText(this.pending.subarray(ended));
    const truncated = "the file is truncated: it ends in the middle of this line.";
    if (line.trim() === "" || looksCut(line, this.samples.length)) {
      this.context.timer.span("parse", () => this.parse(ended));
      this.dropText();
      if (line.trim() === "") return undefined;
      throw new LineFault(`${truncated} If the line is whole, add a line ending after it.`);
    }
    this.append(Uint8Array.of(NEWLINE));
    this.unendedBytes = 0;
    try {
      this.parse(this.text.length);
    } catch (error) {
      const isInLast = this.fields[State.Cursor] === this.text.address + ended;
      if (!(error instanceof LineFault && isInLast)) throw error;
      throw new LineFault(`${truncated} Copy or download it again.`);
    }
    return UNENDED_LINE;
  }

  /** Passes on the last rows, and returns what was counted since the last call. */
  endOfPiece(): PieceRead {
    this.flush();
    const { fields, coverage } = this;
    const { skipped, setAside } = noneCounted();
    for (const [index, reason] of SKIP_REASONS.entries())
      skipped[reason] = fields[State.Skipped + index];
    setAside.zero_depth_calls = fields[State.ZeroDepthCalls];
    setAside.split_records = fields[State.SplitRecords];
    const lines = fields[State.Lines];
    fields.fill(0);
    this.coverage = new Map();
    return { skipped, setAside, lines, coverage, loci: joinLoci(this.earlierLoci.splice(0)) };
  }

  /** Forgets the text that was not parsed. */
  dropText(): void {
    this.text.length = this.unendedBytes = 0;
  }
}

export function createReader(file: VcfFile, context: ReadContext): Reader {
  const [source, text] = openPieces(file, context.timer);
  const parser = new VcfParser(context, file.samples);
  const write = (part: Uint8Array): void => parser.write(part);

  return {
    async read(piece) {
      let extent: Extent | null = null;
      try {
        extent = await (file.splittable
          ? readSites(text, piece, write)
          : text.readOwn(piece, write));
        // A piece that can be read alone ends with a whole line, unless the file does not.
        const mayEndFile = file.splittable || piece === file.pieceCount - 1;
        const note = mayEndFile ? parser.endOfText() : undefined;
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
