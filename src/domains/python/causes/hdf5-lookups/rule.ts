import { formatBytes, formatCount, formatSeconds } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { count, defineCause, formatTrips, trips } from "../cause";

/** HDF5's default for the most that its metadata cache may hold, and its ceiling. */
export const METADATA_CACHE = { usual: 2 ** 25, most: 2 ** 27 };

const SEE_FILE = "whyslow run FILE examines the file, and gives a script that converts it.";

export const hdf5Lookups = defineCause(
  "hdf5-lookups",
  {
    kind: z.enum(["heap", "reopened", "repeated", "many"]),
    calls: trips,
    /** The seconds of one, among those that were timed. */
    each: count,
    /** How many different objects or files they were for. */
    distinct: count,
    heap: z.object({ bytes: count, cacheBytes: count }).optional(),
    /** Compressed chunks were decoded again, since a dataset's cache goes with its handle. */
    losesChunks: z.boolean(),
  },
  ({ kind, calls, each: seconds, distinct, heap, losesChunks }) => {
    const [times, each] = [formatTrips(calls), formatSeconds(seconds)];
    const lost = losesChunks ? " The dataset's cache of decoded chunks is lost each time." : "";
    if (kind === "heap" && heap)
      return {
        title: `reads ${formatBytes(heap.bytes)} of names again for each lookup in an HDF5 group`,
        evidence: `The group keeps its members' names in one block, which does not fit HDF5's metadata cache of ${formatBytes(heap.cacheBytes)}. So each lookup took ${each}.`,
        fix:
          heap.bytes < METADATA_CACHE.most
            ? `Raise the metadata cache to its ceiling with set_mdc_config, straight after opening the file.\n\nThe lasting cure is to write the file with libver="latest". ${SEE_FILE}`
            : `No cache can hold so much: write the file with libver="latest". ${SEE_FILE}`,
      };
    if (kind === "reopened")
      return {
        title: `opens ${distinct === 1 ? "the same HDF5 file" : `${formatCount(distinct)} HDF5 files`} ${times} times`,
        evidence: `Each opening took ${each}, and starts with empty caches.${lost}`,
        fix: "Open the file once, and keep it open.",
      };
    if (kind === "repeated")
      return {
        title: `looks up the same HDF5 ${distinct === 1 ? "object" : "objects"} ${times} times`,
        evidence: `h5py opens an object anew for each lookup by name, which cost ${each}.${lost}`,
        fix: "Look it up once, before the loop, and keep it in a variable.",
      };
    return {
      title: `makes ${times} lookups of separate HDF5 objects`,
      evidence: `Each took ${each} to find and open the object, before any of its values was read.`,
      fix: `Store them as one array, with a table of their names and sizes. ${SEE_FILE}`,
    };
  },
);
