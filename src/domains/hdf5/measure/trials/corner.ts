/** A corner of a dataset, copied with other chunks or another filter. */
import { product } from "../../../../analysis/statistics";
import type { DatasetFacts } from "../../answer";
import { FILTER } from "../../layout/filters";
import type { Call } from "../calls";
import { sameFilter, scratchFile, withFilter, type ArrayToWrite } from "../scratch-file";
import { checked, type Original, type Pair, type Side } from "./pair";

export interface CornerTrial {
  fix: "rechunk" | "filter";
  dataset: DatasetFacts;
  region: number[];
  chunks: number[];
  calls: Call[];
}

/** Level 5, bit shuffle, lz4. The filter fills in the first four itself. */
const BLOSC_LZ4 = { id: FILTER.blosc, settings: [0, 0, 0, 0, 5, 2, 1] };

/** Null if Blosc cannot shrink the values. */
export async function cornerPair(
  { library, source }: Original,
  trial: CornerTrial,
): Promise<Pair | null> {
  const { dataset, region, chunks, fix, calls } = trial;
  const { path } = dataset;
  const box = { start: region.map(() => 0), count: region, step: region.map(() => 1) };
  const [values] = library.results([{ op: "read", path, box, filtered: false }]);
  // An element's size in memory may differ from its stored size.
  const itemBytes = values.length / product(region) || dataset.itemBytes;
  const copy = async (layout: Pick<ArrayToWrite, "chunks" | "filter">): Promise<Side> => ({
    source: await scratchFile([{ path, shape: region, itemBytes, values, ...layout }]),
    calls,
  });
  const expected = library.results(calls);
  if (fix === "filter") {
    // No copy could have a pipeline of several filters, so the control is the file's own chunks.
    const fixed = await copy({ chunks, filter: BLOSC_LZ4 }).catch(() => null);
    if (!fixed) return null;
    const pair = await checked({ source, calls }, fixed, expected);
    return { ...pair, storedShare: fixed.source.size / values.length };
  }
  const isCut = (axis: number): boolean => region[axis] < dataset.shape[axis];
  const sides = chunks.map((side, axis) => (isCut(axis) ? Math.min(side, region[axis]) : side));
  const [fixed, control] = await withFilter(sameFilter(library, dataset), async (filter) => [
    await copy({ chunks: sides, filter }),
    await copy({ chunks: dataset.chunks ?? undefined, filter }),
  ]);
  return checked(control, fixed, expected);
}
