/** Causes that lie in how a dataset's values are encoded. */
import { exceedsNoise, product } from "../../../analysis/statistics";
import { fix } from "../../../findings/fix";
import {
  formatBytes,
  formatCount,
  formatPercent,
  formatSeconds,
  sentences,
} from "../../../report/format";
import type { DatasetFacts } from "../answer";
import { writtenBytes } from "../layout/causes";
import { describeFilters, FILTER } from "../layout/filters";
import bloscLz4 from "../snippets/blosc_lz4.py?raw";
import fixedStrings from "../snippets/fixed_strings.py?raw";
import flatSequences from "../snippets/flat_sequences.py?raw";
import { withPlugins } from "./code";
import { datasetRule, measuredCost, named, type Context } from "./context";

/** gzip is everybody's default. It is worth a warning only where it costs seconds. */
const COSTLY_GZIP_BYTES = 1e9;
const WORTHWHILE_GAIN = 1.5;

export const slowFilter = datasetRule("slowFilter", (context, dataset) => {
  const { path, filters, storedBytes } = dataset;
  const tried = context.tried(path, "filter");
  const isBzip2 = filters.includes(FILTER.bzip2);
  const pays = tried && tried.gain.value >= WORTHWHILE_GAIN && exceedsNoise(tried.gain);
  if (!isBzip2 && !pays) return null;
  const read = context.workload(path, "whole", "selection");
  const share = tried?.storedShare;
  const bytes = writtenBytes(dataset);
  return {
    rule: "slow-filter",
    severity: isBzip2 || bytes >= COSTLY_GZIP_BYTES ? "medium" : "info",
    title: `Reading ${named(path)} is mostly decoding ${describeFilters(filters)}`,
    evidence: sentences(
      `It holds ${formatBytes(bytes)}, stored in ${formatPercent(storedBytes / bytes)} of that.`,
      read &&
        `Measured: for ${formatBytes(read.bytesWanted)} of values, ${formatSeconds(read.decodeSeconds)} went to decoding and ${formatSeconds(read.readSeconds)} to reading ${formatBytes(read.bytesRead)} from the cache.`,
      tried?.sentence,
      share !== undefined && `That copy took ${formatPercent(share)} of the values' size.`,
    ),
    fix: fix(
      "Write a copy of the whole file in which this dataset has a faster filter. Nothing else changes, but its readers need the Blosc plugin, which Python gets by importing hdf5plugin:",
      context.python(bloscLz4, path),
    ),
    variant: tried?.variant,
    view: "flame",
    frame: "decoding",
  };
});

const VLEN = { string: "strings", field: "records with strings", sequence: "sequences" };

function vlenFix(context: Context, { path, vlen, filters }: DatasetFacts): string {
  if (vlen === "sequence")
    return fix(
      "Store them as one array, with offsets.",
      context.adding(withPlugins(flatSequences, filters), path, "flat"),
    );
  return fix(
    "Unless a few are far longer than the rest, write a copy of the whole file in which they have a fixed length and the same encoding. h5py then gives NumPy's bytes in place of objects, and cuts short any longer string that is written later. Nothing else changes:",
    context.python(withPlugins(fixedStrings, filters), path),
  );
}

export const vlenStrings = datasetRule("vlen", (context, dataset) => {
  const { path, shape, vlen } = dataset;
  if (!vlen) return null;
  const tried = context.tried(path, "fixed-strings");
  return {
    rule: "vlen-strings",
    severity: "medium",
    title: `${named(path)} holds ${formatCount(product(shape))} ${VLEN[vlen]} of variable length`,
    evidence: sentences(
      "The dataset has only pointers. Each value is fetched from a heap on its own, is never compressed, and becomes a Python object.",
      measuredCost(context.workload(path, "whole", "selection"), "a read"),
      tried?.sentence,
    ),
    fix: fix(
      vlenFix(context, dataset),
      "A format such as AnnData or NWB may prescribe the type. Then read the values once, and keep them.",
    ),
    variant: tried?.variant,
    view: "reads",
  };
});

export const missingFilter = datasetRule("missingFilter", (_, dataset) => ({
  rule: "missing-filter",
  severity: "info",
  title: `${named(dataset.path)} needs ${dataset.missingFilter}, which whyslow cannot decode`,
  evidence: "Its layout was judged, but none of its values were read, and no fix was tried on it.",
  fix: "",
  view: "answer",
}));
