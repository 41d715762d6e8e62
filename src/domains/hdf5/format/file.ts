import type { Batch, Plan } from "./plan";
import { Missing, READ_AHEAD, Reader, type Extent } from "./reader";
import type { OverlappedSource } from "./source";
import { readSuperblock, type Superblock } from "./superblock";

/** With reads overlapped, a wider gap takes longer to read through than one more request does. */
const MAX_GAP = 2 ** 15;
const MAX_RUN = 2 ** 20;
/** Where a read costs next to nothing, one that stays in the processor's cache is parsed faster. */
const MAX_QUICK_RUN = 2 ** 18;
export const READS_AT_ONCE = 32;
const RETRIES_AT_ONCE = 8;
const FEW_ADDRESSES = 256;
const RADIX = 2 ** 14;

/** Neighbouring items of a batch, which one read serves. */
interface Run {
  offset: number;
  length: number;
  items: Uint32Array;
}

function isAscending(addresses: readonly number[]): boolean {
  for (let at = 1; at < addresses.length; at++) if (addresses[at - 1] > addresses[at]) return false;
  return true;
}

/** One pass of a radix sort. The digit is the address in `unit`s, modulo the number of `starts`. */
function orderByDigit(
  addresses: readonly number[],
  order: Uint32Array,
  unit: number,
  starts: Uint32Array,
): Uint32Array {
  const { length } = order;
  const digits = new Uint16Array(length);
  const sorted = new Uint32Array(length);
  for (let index = 0; index < length; index++) {
    starts[(digits[index] = (Math.max(0, addresses[index]) / unit) & (starts.length - 1))]++;
  }
  for (let digit = 1; digit < starts.length; digit++) starts[digit] += starts[digit - 1];
  for (let at = length - 1; at >= 0; at--) sorted[--starts[digits[order[at]]]] = order[at];
  return sorted;
}

/** The indices of `addresses`, from the lowest address up. */
export function addressOrder(addresses: readonly number[], fileBytes: number): Uint32Array {
  let order: Uint32Array = new Uint32Array(addresses.length);
  for (let index = 0; index < order.length; index++) order[index] = index;
  if (isAscending(addresses)) return order;
  if (order.length < FEW_ADDRESSES) return order.sort((a, b) => addresses[a] - addresses[b]);
  for (let unit = 1; unit <= fileBytes; unit *= RADIX) {
    order = orderByDigit(addresses, order, unit, new Uint32Array(RADIX));
  }
  return order;
}

function runsOf(addresses: readonly number[], size: number, longest: number): Run[] {
  const order = addressOrder(addresses, size);
  const runs: Run[] = [];
  for (let from = 0, to = 1; from < order.length; from = to++) {
    const offset = addresses[order[from]];
    let last = offset;
    for (; to < order.length; to++) {
      const next = addresses[order[to]];
      if (next - last > MAX_GAP || next + READ_AHEAD - offset > longest) break;
      last = Math.max(last, next);
    }
    const length = Math.min(last + READ_AHEAD, size) - offset;
    runs.push({ offset, length, items: order.subarray(from, to) });
  }
  return runs;
}

/** Ends only when no work is under way, and with the failure of the earliest item. */
async function inParallel<Item>(
  items: readonly Item[],
  lanes: number,
  work: (item: Item) => Promise<void> | void,
): Promise<void> {
  let next = 0;
  const failures: { index: number; error: unknown }[] = [];
  async function lane(): Promise<void> {
    while (next < items.length && failures.length === 0) {
      const index = next++;
      try {
        const waiting = work(items[index]);
        if (waiting) await waiting;
      } catch (error) {
        failures.push({ index, error });
      }
    }
  }
  await Promise.all(Array.from({ length: Math.min(lanes, items.length) }, lane));
  if (failures.length > 0) throw failures.toSorted((a, b) => a.index - b.index)[0].error;
}

/** An HDF5 file's metadata, read in address order, with near reads joined and far ones overlapped. */
export class MetadataFile {
  readonly superblock: Superblock;
  /** How many structures have been asked for, to show progress where the total is unknown. */
  structuresRead = 0;
  /** One for each read under way. Fresh ones would keep the garbage collector busy. */
  private readonly spares: Uint8Array[] = [];

  constructor(private readonly source: OverlappedSource) {
    this.superblock = readSuperblock(source);
  }

  async run<Result>(plan: Plan<Result>): Promise<Result> {
    for (let step = plan.next(); ; step = plan.next()) {
      if (step.done) return step.value;
      const { addresses, parse } = step.value;
      const longest = this.source.quick ? MAX_QUICK_RUN : MAX_RUN;
      const runs = runsOf(addresses, this.superblock.size, longest);
      await inParallel(runs, READS_AT_ONCE, (run) => this.fetch(run, parse));
    }
  }

  private fetch({ offset, length, items }: Run, parse: Batch["parse"]): Promise<void> | void {
    const { source, spares } = this;
    this.structuresRead += items.length;
    const last = spares.pop();
    const spare =
      last && last.length >= length ? last : new Uint8Array(2 ** Math.ceil(Math.log2(length)));
    const parseAll = (bytes: Uint8Array): Promise<void> | void =>
      this.parseAll({ offset, bytes }, items, parse);
    const release = (): void => void spares.push(spare);
    const waiting = source.quick
      ? parseAll(source.read(offset, length, spare))
      : source.readLater(offset, length, spare).then(parseAll);
    return waiting ? waiting.then(release) : release();
  }

  private parseAll(
    extent: Extent,
    items: Uint32Array,
    parse: Batch["parse"],
  ): Promise<void> | void {
    const reader = new Reader(this.superblock, this.source, [extent]);
    const unfinished: number[] = [];
    for (const item of items) if (attempt(reader, item, parse)) unfinished.push(item);
    if (unfinished.length === 0) return;
    return inParallel(unfinished, RETRIES_AT_ONCE, (item) => this.finish(extent, item, parse));
  }

  private async finish(extent: Extent, item: number, parse: Batch["parse"]): Promise<void> {
    const reader = new Reader(this.superblock, this.source, [extent]);
    for (let missing; (missing = attempt(reader, item, parse));) {
      const { offset, length } = missing;
      reader.extents.push({ offset, bytes: await this.source.readLater(offset, length) });
    }
  }
}

function attempt(reader: Reader, item: number, parse: Batch["parse"]): Missing | null {
  try {
    parse(reader, item);
    return null;
  } catch (error) {
    if (error instanceof Missing) return error;
    throw error;
  }
}
