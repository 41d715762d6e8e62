/** Members are visited by name and lie anywhere, so a window of them is read ahead in address order. */
import { addressOrder, type MetadataFile } from "./file";
import {
  loadEach,
  loadSubtree,
  summaryOf,
  withoutMembers,
  type Loaded,
  type Summarise,
} from "./load";
import { readObject } from "./objects";
import type { Reader } from "./reader";
import { Skimmer } from "./skim";

/** A member that waits for its turn: its objects, a visitor's summary of them, or nothing for a link. */
export type Waiting = Loaded | string | undefined;

export interface Window {
  members: Waiting[];
  /** How many to read next time. A larger window takes fewer passes over the file, and more memory. */
  nextSize: number;
}

/** Small, so that the first rows come at once. */
export const FIRST_WINDOW = 512;
const GROWTH = 256;
const WINDOW_BYTES = 100e6;
const OBJECT_BYTES = 500;
const STRING_BYTES = 32;
const MEMBERS_PER_STEP = 4096;

/** Yields how many have been read. */
export async function* readWindow(
  file: MetadataFile,
  addresses: readonly number[],
  summarise: Summarise | undefined,
): AsyncGenerator<number, Window> {
  let bytes = 0;
  const skimmer = summarise && new Skimmer(summarise);
  function kept(summary: string): string {
    // Reading a character makes V8 join the pieces, which would take several times the memory.
    summary.charCodeAt(0);
    bytes += STRING_BYTES + summary.length;
    return summary;
  }
  function load(reader: Reader, address: number): Waiting {
    // These are larger than those before them, which set the window's size.
    if (bytes > 2 * WINDOW_BYTES) return withoutMembers(readObject(reader, address));
    const skimmed = skimmer?.skim(reader, address);
    if (skimmed !== undefined) return kept(skimmed);
    const { loaded, count, isWhole } = loadSubtree(reader, address);
    const summary = isWhole && summarise ? summaryOf(loaded, summarise) : undefined;
    if (summary !== undefined) return kept(summary);
    bytes += count * OBJECT_BYTES;
    return loaded;
  }

  const { length } = addresses;
  const order = addressOrder(addresses, file.superblock.size);
  const members: Waiting[] = Array(length);
  for (let from = 0; from < length; from += MEMBERS_PER_STEP) {
    yield from;
    const some = order.subarray(from, from + MEMBERS_PER_STEP);
    const places: number[] = [];
    for (const index of some) places.push(addresses[index]);
    (await loadEach(file, places, load)).forEach((member, at) => (members[some[at]] = member));
  }
  return { members, nextSize: Math.ceil(length * Math.min(GROWTH, WINDOW_BYTES / bytes)) };
}
