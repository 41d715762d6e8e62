/** Times a read beside the same bytes stored end to end, to tell whether it is slow for what it gets. */
import { concatenate } from "../../../io/bytes";
import { roundToDigits } from "../../../report/format";
import type { DatasetFacts } from "../answer";
import { excessOf, type Yardstick } from "../slow-reads";
import { wholeRead, type Call } from "./calls";
import { Library } from "./library";
import { sameFilter, scratchFile, withFilter } from "./scratch-file";

const PIECES = 16;
const PIECE_BYTES = 2 ** 16;
const ROUNDS = 3;
const LONGEST_ROUND_MS = 40;

/** Pieces from all over, since how fast values decode depends on what they are. */
function sampleOf(values: Uint8Array): Uint8Array {
  if (values.length <= PIECES * PIECE_BYTES) return values;
  const stride = Math.floor(values.length / PIECES / 16) * 16;
  const piece = (at: number): Uint8Array => values.subarray(at * stride, at * stride + PIECE_BYTES);
  return concatenate(Array.from({ length: PIECES }, (_, at) => piece(at)));
}

/** The mean over at least so long. */
function millisecondsOf(library: Library, call: Call, atLeast: number): number {
  const start = performance.now();
  for (let repeats = 1; ; repeats++) {
    library.perform([call]);
    const passed = performance.now() - start;
    if (passed >= atLeast && passed > 0) return passed / repeats;
  }
}

export async function measureYardstick(
  original: Library,
  dataset: DatasetFacts,
  call: Call,
  isInLoop: boolean,
): Promise<Yardstick> {
  const all = concatenate(original.results([call]));
  const values = sampleOf(all);
  const array = { shape: [values.length], itemBytes: 1, values };
  const chunks = [Math.min(values.length, 4 * PIECE_BYTES)];
  const source = await withFilter(sameFilter(original, dataset), (filter) =>
    scratchFile([
      { ...array, path: "/plain", chunks: filter && chunks, filter },
      { ...array, path: "/copy" },
    ]),
  );
  const copy = await Library.open(source);
  const best = { seconds: Infinity, plainSeconds: Infinity, copySeconds: Infinity };
  const keep = (field: keyof Yardstick, milliseconds: number): void =>
    void (best[field] = Math.min(best[field], roundToDigits(milliseconds / 1000, 3)));
  for (let round = 0; round < ROUNDS; round++) {
    const own = millisecondsOf(original, call, 0);
    // For as long as the read itself, so that a busy machine slows both alike.
    const scaled = (path: string): number =>
      (millisecondsOf(copy, wholeRead(path), Math.min(own, LONGEST_ROUND_MS)) * all.length) /
      values.length;
    // Opening a virtual dataset reads its list of sources, which a loop in h5py would do only once.
    const reopens = isInLoop && dataset.sources;
    const opening = reopens ? millisecondsOf(original, { op: "shape", path: call.path }, 0) : 0;
    keep("seconds", Math.max(0, own - opening));
    keep("plainSeconds", scaled("/plain"));
    keep("copySeconds", scaled("/copy"));
    if (round > 0 && excessOf(best) < 1 / 4) break;
  }
  copy.close();
  return best;
}
