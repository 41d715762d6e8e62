/** What is wrong with a read, judged from its selection, the dataset's layout and its time. */
import type { Range } from "../../../hdf5/answer";
import { bytesOf, chunkBytesOf, costOf, cutsAcross } from "../../../hdf5/cost";
import { isReopened, isRepeated, type Read } from "../hdf5/calls";
import type { Pattern } from "./rule";

/** Bytes a second that a slow machine reads, with and without a filter to undo. */
const SPEED = { filtered: 8e7, plain: 1e9 };
/** No machine goes through memory faster, so a quicker read did not touch what the layout suggests. */
const MEMORY_SPEED = 2e10;
const FASTEST_DECODING = 2e9;
/** Decoding so little costs less than the call. */
const SMALL_CHUNK_BYTES = 2 ** 16;
const LEAST_WASTE = 4;
const LEAST_WASTEFUL_SECONDS = 5e-5;
const TINY = { bytes: 2 ** 14, reads: 500, chunkBytes: 2 ** 12, chunks: 1000 };
const LEAST_POINTS = 100;

export const rangesOf = ({ axes }: Read): Range[] =>
  axes.map(({ count, step }) => ({ start: null, count, step }));

/** What it would take to read once each value that was wanted. */
export function neededSeconds(read: Read): number {
  const bytes = Math.min(read.values * read.itemBytes, read.distinct * bytesOf(read));
  const needed = isRepeated(read) ? bytes : read.values * read.itemBytes;
  return needed / (read.filters.length > 0 ? SPEED.filtered : SPEED.plain);
}

/** Whether the chunks that one read decodes may be in the cache for the next. */
function staysDecoded(read: Read, touched: number): boolean {
  if (touched > read.cacheBytes || isReopened(read)) return false;
  const isTooQuick = read.seconds / read.count < touched / FASTEST_DECODING;
  return bytesOf(read) <= read.cacheBytes || touched <= SMALL_CHUNK_BYTES || isTooQuick;
}

export function patternOf(read: Read): Pattern | null {
  const { axes, count, seconds, values, itemBytes, distinct } = read;
  const ranges = rangesOf(read);
  const { wanted, touched, chunks } = costOf(read, ranges);
  const each = seconds / count;
  const isWasteful =
    touched >= LEAST_WASTE * wanted &&
    each > Math.max(LEAST_WASTEFUL_SECONDS, touched / MEMORY_SPEED);
  const isScattered = axes.some(
    (axis) => axis.count >= LEAST_POINTS && (axis.by === "list" || axis.step > 1),
  );

  if (isScattered && each > (5 * wanted) / SPEED.filtered) return "scattered";
  if (isWasteful && (read.chunks === null || cutsAcross(read, ranges))) return "across";
  if (isWasteful && read.filters.length > 0 && !staysDecoded(read, touched))
    return chunks > 1 ? "across" : "partial";
  if (chunks >= TINY.chunks && chunkBytesOf(read) < TINY.chunkBytes) return "tiny-chunks";
  if (!isRepeated(read)) return null;
  if (count >= TINY.reads && wanted <= TINY.bytes) return "tiny";
  const isAgain = values * itemBytes >= 3 * distinct * bytesOf(read) && !read.isWritable;
  return isAgain ? "again" : null;
}
