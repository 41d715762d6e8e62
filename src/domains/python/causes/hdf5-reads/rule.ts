import { formatBytes, formatCount, formatSeconds, plural } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { count, defineCause, formatShape, formatTrips, trips, type Wording } from "../cause";

const pattern = z.enum(["tiny", "across", "partial", "scattered", "again", "tiny-chunks"]);
export type Pattern = z.infer<typeof pattern>;

/** A larger dataset is not read whole. */
export const MOST_BYTES_HELD = 2 ** 30;

export const hdf5Reads = defineCause(
  "hdf5-reads",
  {
    pattern,
    reads: trips,
    /** The user's variable for the dataset. */
    name: z.string().optional(),
    shape: z.array(count),
    bytes: count,
    chunks: z.array(count).nullable(),
    isCompressed: z.boolean(),
    cacheBytes: count,
    /** Of one read. */
    selected: z.array(count),
    wanted: count,
    touched: count,
    chunksTouched: count,
    betterChunks: z.array(count),
  },
  (facts, { seconds }): Wording => {
    const { reads, shape, bytes, chunks, wanted, touched, chunksTouched } = facts;
    const name = facts.name ? `\`${facts.name}\`` : "an HDF5 dataset";
    const [times, each] = [formatTrips(reads), formatSeconds(seconds / reads.trips)];
    const stored = chunks
      ? `in ${facts.isCompressed ? "compressed " : ""}chunks of ${formatShape(chunks)}`
      : "row after row";
    const layout = `The dataset is ${formatShape(shape)}, stored ${stored}.`;
    const readOnce =
      bytes <= MOST_BYTES_HELD
        ? `Read it once, with [()], and index the array: it takes ${formatBytes(bytes)}.`
        : "Read it in large blocks, and index those in memory.";
    const rechunk = `If the file is yours to change, chunks of ${formatShape(facts.betterChunks)} suit these reads. whyslow run FILE measures that, and gives the command.`;
    const waste = `Each read of ${formatShape(facts.selected)} wants ${formatBytes(wanted)}, and by the layout goes through ${formatBytes(touched)}`;
    const cache = `The chunk cache holds ${formatBytes(facts.cacheBytes)}.`;
    const inAll = reads.trips > 1 ? `, ${times} times` : "";
    switch (facts.pattern) {
      case "tiny":
        return {
          title: `reads ${name} in ${times} pieces of ${formatBytes(wanted)}`,
          evidence: `Each is a call into HDF5, and took ${each}. ${layout}`,
          fix: readOnce,
        };
      case "across":
        return {
          title: `reads ${name} across the way that it is stored${inAll}`,
          evidence: `${layout} ${waste}${chunks ? ` in ${plural(chunksTouched, "chunk")}. ${cache}` : "."}`,
          fix: reads.trips > 1 ? `${readOnce}\n\n${rechunk}` : rechunk,
        };
      case "partial":
        return {
          title: `decodes a whole chunk of ${name} to read a small part of it${inAll}`,
          evidence: `${layout} ${waste}. ${cache}`,
          fix: `${readOnce} Or open the file with a larger rdcc_nbytes.\n\n${rechunk}`,
        };
      case "scattered":
        return {
          title: `picks scattered values from ${name} in the file${inAll}`,
          evidence: `HDF5 handles a list of indices, or a slice with a step, piece by piece: a read of ${formatShape(facts.selected)} took ${each}. ${layout}`,
          fix: readOnce,
        };
      case "again":
        return {
          title: `reads the same values of ${name} again in ${times} reads`,
          evidence: `Each takes ${formatBytes(wanted)}, of ${formatBytes(bytes)} in all. ${layout}`,
          fix: readOnce,
        };
      default:
        return {
          title: `reads ${name} from ${formatCount(chunksTouched)} tiny chunks`,
          evidence: `${layout} HDF5 finds and reads each chunk by itself.`,
          fix: rechunk,
        };
    }
  },
);
