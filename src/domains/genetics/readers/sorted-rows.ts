/** Passes on the rows of a batch that holds more than kept sites. */
import type { Batch } from "../kernels/rows";
import { filterLoci, type Loci } from "../sites/loci";
import { isKept, Mark, REASONS } from "../sites/marks";
import type { Counted, ReadContext } from "./reader";

function emitKept(context: ReadContext, batch: Batch, keeps: (row: number) => boolean): void {
  const { rowBytes } = batch.layout;
  const memory = context.kernels.bytes(batch.rows, batch.sites * rowBytes);
  let sites = 0;
  for (let row = 0; row < batch.sites; row++) {
    if (!keeps(row)) continue;
    if (sites < row) memory.copyWithin(sites * rowBytes, row * rowBytes, (row + 1) * rowBytes);
    sites++;
  }
  if (sites > 0) context.onBatch({ ...batch, sites });
}

/** A row with a span stands for that many invariant positions. Returns the loci of the others. */
export function emitVariable(
  context: ReadContext,
  batch: Batch,
  spans: Uint32Array,
  loci: Loci,
): Loci {
  if (!spans.some(Boolean)) {
    context.onBatch(batch);
    return loci;
  }
  const isVariable = (row: number): boolean => spans[row] === 0;
  context.onInvariant?.(batch, spans, context.withLoci ? loci : undefined);
  emitKept(context, batch, isVariable);
  return filterLoci(loci, isVariable);
}

/** `marks` has one for each row. Those that are left out are added to `counted`. */
export function emitMarked(
  context: ReadContext,
  batch: Batch,
  marks: Uint8Array,
  { skipped, setAside }: Counted,
): void {
  for (const mark of marks) {
    const reason = REASONS[mark];
    if (reason) skipped[reason]++;
    if (mark === Mark.split) setAside.split_records++;
  }
  if (context.onInvariant && marks.includes(Mark.invariant)) {
    const spans = new Uint32Array(batch.sites).map((_, row) => +(marks[row] === Mark.invariant));
    context.onInvariant(batch, spans);
  }
  // A list that is too short is reported once the sites have been counted.
  emitKept(context, batch, (row) => isKept(marks[row] ?? Mark.keep));
}
