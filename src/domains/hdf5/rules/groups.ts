/** Causes that lie in a file's groups and attributes. */
import { fix } from "../../../findings/fix";
import {
  capitalised,
  formatBytes,
  formatCount,
  formatRatio,
  formatSeconds,
  plural,
  sentences,
} from "../../../report/format";
import type { Finding } from "../../../report/schema";
import type { GroupFacts } from "../answer";
import {
  fewestBlocks,
  groupOfTiny,
  isBeyondCache,
  isNearCache,
  isScattered,
  LARGEST_METADATA_CACHE_BYTES,
  MANY_ATTRIBUTES,
} from "../layout/causes";
import attributesTable from "../snippets/attributes_table.py?raw";
import newGroupFormat from "../snippets/new_group_format.py?raw";
import pageBuffer from "../snippets/page_buffer.py?raw";
import paged from "../snippets/paged.sh?raw";
import raiseMetadataCache from "../snippets/raise_metadata_cache.py?raw";
import stackDatasets from "../snippets/stack_datasets.py?raw";
import { withPlugins } from "./code";
import { about, measuredCost, named, REPACK_LOSES, type Context, type Hdf5Rule } from "./context";

const CONVERT =
  "To cure the file, write a copy in which this group has the new format. Nothing else changes, and HDF5 1.8 and later can read it:";

function heapOf({ members, estimated, heapBytes }: GroupFacts): string {
  return `It is in the old group format, which keeps the names of its members, ${about(members, estimated)}, in one heap of ${formatBytes(heapBytes)}.`;
}

export function heapVerdict({ path, heapBytes }: GroupFacts): string {
  return `Every look-up in ${named(path)} reads ${formatBytes(heapBytes)} of names again`;
}

function beyondCache(context: Context, group: GroupFacts): Finding {
  const { path, heapBytes } = group;
  const tried = context.tried(path, "new-format");
  const lookUps = context.workload(path, "look-ups");
  const cacheCanHold = heapBytes < LARGEST_METADATA_CACHE_BYTES;
  return {
    rule: "heap-beyond-cache",
    severity: "high",
    title: heapVerdict(group),
    evidence: sentences(
      heapOf(group),
      "HDF5 loads that heap whole, and its metadata cache stops growing at 32 MiB (33.6 MB), so the next thing loaded evicts it. A faster disk will not help.",
      measuredCost(lookUps, "one look-up"),
      lookUps &&
        `At that rate, a loop over the members would take ${formatSeconds((group.members * lookUps.seconds) / lookUps.calls)}.`,
      tried?.sentence,
      tried?.control,
    ),
    fix: fix(
      cacheCanHold
        ? "No rewrite is needed. Raise the cache's limit after opening the file:"
        : "The heap is above 128 MiB, the most that the cache can be given.",
      cacheCanHold && context.code("python", raiseMetadataCache),
      CONVERT,
      context.python(newGroupFormat, path),
      "If you want only paths, shapes or types, whyslow index lists them all without a look-up.",
    ),
    path,
    variant: tried?.variant,
    view: "file-map",
  };
}

function nearCache(context: Context, group: GroupFacts): Finding {
  return {
    rule: "heap-near-cache",
    severity: "medium",
    title: `${capitalised(named(group.path))} is one doubling away from very slow look-ups`,
    evidence: sentences(
      heapOf(group),
      "That still fits HDF5's metadata cache of 32 MiB (33.6 MB). But a full heap doubles, and from then on every look-up will read all of it again.",
      measuredCost(context.workload(group.path, "look-ups"), "one look-up"),
    ),
    fix: fix(
      `Nothing is lost as long as no members are added. ${CONVERT}`,
      context.python(newGroupFormat, group.path),
    ),
    path: group.path,
    view: "file-map",
  };
}

export const heaps: Hdf5Rule = (context) =>
  context.answer.groups.map((group) => {
    if (isBeyondCache(group)) return beyondCache(context, group);
    return isNearCache(group) ? nearCache(context, group) : null;
  });

const PAGED_AT_SOURCE =
  'Otherwise have its writer gather the metadata into pages, with fs_strategy="page" in h5py, and read it with page_buf_size. Do not use h5repack: it would break the references inside this file\'s records.';

function pagedFix(context: Context): string {
  return fix(
    `Otherwise gather the metadata into pages, in a copy that needs HDF5 1.10.1 or later. h5repack fails on a file with a user block, such as MATLAB's, and ${REPACK_LOSES}:`,
    context.code("sh", paged),
    "Then open that with a page buffer:",
    context.code("python", pageBuffer),
  );
}

export const scatteredMetadata: Hdf5Rule = (context) => {
  const { census, groups } = context.answer;
  if (!isScattered(census)) return null;
  const { datasets, headerBlocks, metadataBytes, sampled } = census;
  const fewest = fewestBlocks(census);
  const path = groups.toSorted((a, b) => b.members - a.members)[0]?.path ?? "/";
  return {
    rule: "scattered-metadata",
    severity: "medium",
    title: `Listing the datasets under ${named(path)} jumps all over the file`,
    evidence: sentences(
      `The headers of the file's ${about(datasets, sampled)} datasets lie between their values, in ${about(headerBlocks, sampled)} blocks of 64 KiB.`,
      `All ${formatBytes(metadataBytes)} of metadata would fit in ${formatCount(fewest)}, so a first listing could wait for the storage up to ${formatRatio(headerBlocks / fewest)} less often.`,
      "This hardly shows on a local SSD, and matters on a disk, a file server or S3.",
      groups.some(isBeyondCache) &&
        "To tell it from the heap, run your loop twice: the system's cache cures only this.",
      measuredCost(context.workload(path, "look-ups"), "one look-up"),
    ),
    fix: fix(
      "If you want only paths, shapes or types, run whyslow index once and keep its output.",
      census.nestedReferences ? PAGED_AT_SOURCE : pagedFix(context),
    ),
    path,
    view: "file-map",
  };
};

export const manyTinyDatasets: Hdf5Rule = (context) => {
  const group = groupOfTiny(context.answer);
  if (!group) return null;
  const { path, tiny } = group;
  const tried = context.tried(path, "stack");
  const filters = context.answer.datasets.flatMap((dataset) => dataset.filters);
  return {
    rule: "many-tiny-datasets",
    severity: "medium",
    title: `${capitalised(named(path))} holds ${about(tiny, context.answer.census.sampled)} tiny datasets`,
    evidence: sentences(
      "Each is under 4 KiB or holds a few strings, so finding and opening it costs far more than reading it.",
      measuredCost(context.workload(path, "members"), "reading one"),
      tried?.sentence,
    ),
    fix: fix(
      "Stack them into one array with offsets, and their attributes into columns.",
      context.adding(withPlugins(stackDatasets, filters), path, "stacked"),
    ),
    path,
    variant: tried?.variant,
    view: "reads",
  };
};

export const manyAttributes: Hdf5Rule = (context) => {
  const { attributes } = context.answer;
  if (!attributes || attributes.count < MANY_ATTRIBUTES) return null;
  const { path, count } = attributes;
  const tried = context.tried(path, "table");
  return {
    rule: "many-attributes",
    severity: "medium",
    title: `${capitalised(named(path))} has ${formatCount(count)} attributes`,
    evidence: sentences(
      "Each is found and opened on its own, in the old format by a search through all the others.",
      measuredCost(context.workload(path, "attributes"), "reading one"),
      tried?.sentence,
    ),
    fix: fix(
      "Put them in tables, which are read at once. Empty attributes, references and sequences fit none.",
      context.adding(attributesTable, path, "attributes"),
    ),
    path,
    variant: tried?.variant,
    view: "reads",
  };
};

/** It names no path, so that a permalink holds none of these links' paths. */
export const links: Hdf5Rule = ({ answer }) => {
  const { broken, external } = answer.census.links;
  const counts = [
    broken > 0 && plural(broken, "broken link"),
    external > 0 && plural(external, "link to another file", "links to other files"),
  ];
  if (broken + external === 0) return null;
  return {
    rule: "unfollowed-links",
    severity: "info",
    title: `The file has ${counts.filter(Boolean).join(" and ")}`,
    evidence: sentences(
      broken > 0 && "A broken link leads nowhere or in a circle, and h5py raises an error on it.",
      external > 0 && "whyslow does not leave the file, so other files were not judged.",
    ),
    fix: "",
    view: "answer",
  };
};
