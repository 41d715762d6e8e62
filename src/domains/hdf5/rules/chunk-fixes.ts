/** The two cures for chunks that do not suit a read: a larger cache, and other chunks. */
import { shellWord } from "../../../document/quoting";
import { fix } from "../../../findings/fix";
import { formatBytes, sentences } from "../../../report/format";
import type { DatasetFacts, Range } from "../answer";
import {
  bytesOf,
  chunkBytesOf,
  copyBlock,
  costOf,
  HDF5_2_CHUNK_CACHE_BYTES,
  isReadInPlace,
} from "../cost";
import { rechunking, writtenBytes } from "../layout/causes";
import { isBuiltIn, isLossless } from "../layout/filters";
import { wholeOf } from "../selection";
import raiseChunkCache from "../snippets/raise_chunk_cache.py?raw";
import rechunkInPython from "../snippets/rechunk.py?raw";
import rechunkWithRepack from "../snippets/rechunk.sh?raw";
import { formatSides } from "../tables";
import { withPlugins } from "./code";
import { REPACK_LOSES, type Context } from "./context";

const LARGEST_SENSIBLE_CACHE_BYTES = 2 ** 32;
/** A loop that jumps about gains only from a cache that holds much of the dataset. */
const AMPLE_CACHE_BYTES = 2 ** 28;
/** h5repack copies a larger dataset in pieces of 32 MiB, and decodes the old chunks again for each. */
const LARGEST_TO_REPACK_BYTES = 2 ** 28;

function tuple(sides: readonly number[]): string {
  return `(${sides.join(", ")}${sides.length === 1 ? "," : ""})`;
}

function withRepack(context: Context, dataset: DatasetFacts, chunks: number[]): string {
  const { path, filters, layout } = dataset;
  const isQuick =
    writtenBytes(dataset) <= LARGEST_TO_REPACK_BYTES ||
    chunks.every((side, axis) => side >= (dataset.chunks?.[axis] ?? Infinity));
  const isPlain =
    ["chunked", "contiguous"].includes(layout) &&
    filters.every((id) => isBuiltIn(id) && isLossless(id));
  const { nestedReferences, sampled } = context.answer.census;
  if (nestedReferences || sampled) return "";
  // h5repack splits its argument at commas and colons, and seldom has the plugins.
  if (!isQuick || !isPlain || /[,:]/.test(path)) return "";
  return fix(
    `h5repack does the same, but ${REPACK_LOSES}:`,
    context.code("sh", rechunkWithRepack, {
      layout: shellWord(`${path}:CHUNK=${chunks.join("x")}`),
    }),
  );
}

export function rechunkFix(
  context: Context,
  dataset: DatasetFacts,
  chunks = rechunking(dataset)?.chunks,
): string {
  if (!chunks) return "";
  const { path, filters, layout } = dataset;
  const isLossy = !filters.every(isLossless);
  const isElsewhere = layout === "virtual" || layout === "external";
  const gzipInstead = isLossy || (isElsewhere && filters.length > 0);
  const lead = sentences(
    `Write a copy of the whole file in which this dataset has chunks of ${formatSides(chunks)}.`,
    isElsewhere &&
      `There it holds its own ${formatBytes(bytesOf(dataset))} of values, and no longer follows its sources.`,
    gzipInstead &&
      `It gets gzip${isLossy ? ", since its own filter could round a second time" : ""}.`,
    2 * writtenBytes(dataset) < bytesOf(dataset) &&
      !isElsewhere &&
      `What was never written is then stored too, as the fill value: ${formatBytes(bytesOf(dataset))} in all, before any compression.`,
    "Nothing else changes:",
  );
  const inPython = context.python(withPlugins(rechunkInPython, filters), path, {
    chunks: tuple(chunks),
    block: tuple(copyBlock(dataset, chunks)),
    gzip_instead: gzipInstead ? "True" : "False",
  });
  const inSources =
    layout === "virtual" &&
    "To keep it virtual, run whyslow on a source, and cure each of those instead.";
  return fix(lead, inPython, withRepack(context, dataset, chunks), inSources);
}

/** HDF5 wants a prime number of slots, well above the number of chunks. */
function slotsFor(chunks: number): number {
  for (let slots = Math.max(10_007, 10 * chunks + 1); ; slots += 2) {
    let factor = 3;
    while (factor * factor <= slots && slots % factor !== 0) factor += 2;
    if (factor * factor > slots) return slots;
  }
}

export function largerCacheFix(
  context: Context,
  dataset: DatasetFacts,
  ranges: readonly Range[],
): string {
  const { touched, chunks } = costOf(dataset, ranges);
  // Each source of a virtual dataset would get a cache of that size.
  if (chunks === 0 || isReadInPlace(dataset) || dataset.layout === "virtual") return "";
  if (touched > LARGEST_SENSIBLE_CACHE_BYTES || chunks > 1e6) return "";
  const all = costOf(dataset, wholeOf(dataset.shape));
  const needed = Math.max(1.25 * touched, Math.min(1.25 * all.touched, AMPLE_CACHE_BYTES));
  const bytes = 2 ** Math.ceil(Math.log2(Math.max(needed, HDF5_2_CHUNK_CACHE_BYTES)));
  const held = Math.min(all.chunks, Math.floor(bytes / chunkBytesOf(dataset)), 1e6);
  const room = bytes >= all.touched ? "every chunk" : "all that one read touches, and more";
  return fix(
    sentences(
      `Without a rewrite: give the cache room for ${room}. The first read stays slow, and later ones of the same chunks become fast.`,
      bytes === HDF5_2_CHUNK_CACHE_BYTES && "HDF5 2 has this much by default.",
    ),
    context.python(raiseChunkCache, dataset.path, {
      megabytes: String(bytes / 2 ** 20),
      slots: String(slotsFor(held)),
    }),
  );
}
