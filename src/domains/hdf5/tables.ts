import type { Section, Table } from "../../document/model";
import { numeric, tableOf, text } from "../../document/table";
import {
  formatBytes,
  formatCount,
  formatFacts,
  formatRatio,
  formatSeconds,
  plural,
  roundToDigits,
} from "../../report/format";
import type { Answer, DatasetFacts, Input, Workload } from "./answer";
import { BLOCK_BYTES, isJudged } from "./layout/causes";
import { bytesOf, costOf } from "./cost";
import { describeFilters } from "./layout/filters";
import { project, projectListing, STORAGE, type Storage } from "./projection";
import { formatRanges, readsToCompare, usualReads } from "./selection";

const LONGEST_PATH = 60;

export function shortPath(path: string): string {
  const letters = [...path];
  if (letters.length <= LONGEST_PATH) return path;
  return `${letters.slice(0, LONGEST_PATH / 2).join("")}…${letters.slice(-LONGEST_PATH / 2).join("")}`;
}

export function formatSides(sides: readonly number[]): string {
  return sides.length === 1 ? formatCount(sides[0]) : sides.join("×") || "scalar";
}

const WORKLOAD_NAMES: Record<Workload["kind"], string> = {
  "look-ups": "Look-ups by name",
  members: "Small datasets",
  attributes: "Attributes",
  whole: "Whole read",
  rows: "Random rows",
  axis: "Slice",
  selection: "Your selection",
};

/** Without the path, so that it can name a frame of the flame graph in any link. */
export function describeWorkload({ kind, pattern }: Pick<Workload, "kind" | "pattern">): string {
  return kind === "whole" || !pattern ? WORKLOAD_NAMES[kind] : `${WORKLOAD_NAMES[kind]} ${pattern}`;
}

export function workloadTable({ workloads }: Answer): Table {
  const perCall = (bytes: number, calls: number): string => formatBytes(Math.round(bytes / calls));
  return tableOf("Measured, for one call", workloads, [
    text(
      "Read",
      (read) => describeWorkload(read) + (read.partial && read.pattern ? " (first part)" : ""),
    ),
    text("Of", ({ path }) => shortPath(path)),
    numeric("Calls", ({ calls }) => formatCount(calls)),
    numeric("Time", ({ seconds, calls }) => formatSeconds(seconds / calls)),
    numeric("Reads", ({ reads, calls }) =>
      reads < 10 * calls ? (reads / calls).toFixed(1) : formatCount(reads / calls),
    ),
    numeric("Bytes read", ({ bytesRead, calls }) => perCall(bytesRead, calls)),
    numeric("Bytes wanted", ({ bytesWanted, calls }) =>
      bytesWanted > 0 ? perCall(bytesWanted, calls) : "",
    ),
  ]);
}

export function projectionTable(answer: Answer, storages = STORAGE): Table {
  const rows = answer.workloads.map((workload) => ({
    label: describeWorkload(workload),
    path: workload.path,
    predict: (storage: Storage) => project(workload, storage),
  }));
  const listing = (storage: Storage): number => projectListing(answer, storage);
  rows.push({ label: "Every dataset's shape, by name", path: "/", predict: listing });
  return tableOf("Predicted, not measured: one call, with nothing in the cache", rows, [
    text("Read", ({ label }) => label),
    text("Of", ({ path }) => shortPath(path)),
    ...storages.map((storage) =>
      numeric<(typeof rows)[0]>(
        storage.name,
        ({ predict }) => `≈ ${formatSeconds(predict(storage))}`,
      ),
    ),
  ]);
}

export const WORKLOAD_NOTES = [
  "Times are those of HDF5 built for WebAssembly, with the file in the cache. h5py makes much the same reads, at another speed.",
  "Unlike h5py with a dataset kept open, this build looks the path up again in every call, and keeps no chunks between calls. So findings judge chunks by the layout.",
];

export function axisTable(dataset: DatasetFacts): Table {
  const { shape, path } = dataset;
  const rows = readsToCompare(dataset).map((ranges) => ({ ranges, ...costOf(dataset, ranges) }));
  return tableOf(`Cost of reading ${shortPath(path)}, by its layout`, rows, [
    text("Selection", ({ ranges }) => formatRanges(ranges, shape)),
    numeric("Chunks", ({ chunks }) => (chunks > 0 ? formatCount(chunks) : "")),
    numeric("Wanted", ({ wanted }) => formatBytes(wanted)),
    numeric("Touched", ({ touched }) => formatBytes(touched)),
    numeric("Ratio", ({ touched, wanted }) => formatRatio(touched / wanted)),
  ]);
}

/** Whether it has values along axes, in a layout that is known. */
export function isSliceable(dataset: DatasetFacts): boolean {
  const { shape } = dataset;
  return shape.length > 0 && !shape.includes(0) && isJudged(dataset);
}

/** Those whose cost depends on the way they are read, the user's own first. */
export function arraysOf({ datasets }: Answer): DatasetFacts[] {
  return datasets.filter((dataset) => {
    const { shape, selection, chunks } = dataset;
    if (!isSliceable(dataset)) return false;
    return selection || chunks || (usualReads(shape).length > 0 && bytesOf(dataset) > BLOCK_BYTES);
  });
}

function roughly(amount: string, estimated: boolean): string {
  return estimated ? `≈ ${amount}` : amount;
}

function describeLayout({ chunks, layout }: DatasetFacts): string {
  if (!chunks) return layout;
  return `${layout === "virtual" ? "virtual, over " : ""}chunks of ${formatSides(chunks)}`;
}

export function describeDataset(dataset: DatasetFacts): string {
  const { shape, dtype, filters, storedBytes, estimated } = dataset;
  return formatFacts(
    formatSides(shape),
    dtype,
    describeLayout(dataset),
    filters.length > 0 && describeFilters(filters),
    dataset.layout !== "virtual" && `${roughly(formatBytes(storedBytes), estimated)} stored`,
  );
}

export function contentTables({
  groups,
  datasets,
  links = [],
}: Answer): Record<"groups" | "datasets" | "links", Table> {
  return {
    groups: tableOf("Widest groups", groups, [
      text("Group", ({ path }) => shortPath(path)),
      text("Format", ({ format }) => (format === "old" ? "old" : "new")),
      numeric("Members", ({ members, estimated }) =>
        roughly(formatCount(estimated ? roundToDigits(members, 2) : members), estimated),
      ),
      numeric("Heap of names", ({ format, heapBytes }) =>
        format === "old" ? formatBytes(heapBytes) : "",
      ),
    ]),
    datasets: tableOf("Largest and suspect datasets", datasets, [
      text("Dataset", ({ path }) => shortPath(path)),
      text("Shape", ({ shape }) => formatSides(shape)),
      text("Type", ({ dtype }) => dtype),
      text("Layout", describeLayout),
      text("Filters", ({ filters }) => describeFilters(filters)),
      numeric("Chunks", ({ storedChunks, estimated }) =>
        storedChunks === null ? "" : roughly(formatCount(storedChunks), estimated),
      ),
      numeric("Size", (dataset) => formatBytes(bytesOf(dataset))),
      numeric("Stored", ({ storedBytes, estimated, layout }) =>
        layout === "virtual" ? "" : roughly(formatBytes(storedBytes), estimated),
      ),
    ]),
    links: tableOf("Links that were not followed", links, [
      text("Link", ({ path }) => shortPath(path)),
      text("Target", ({ target }) => shortPath(target)),
      text("Why", ({ state }) => state),
    ]),
  };
}

export function describeContents({ census }: Answer): string {
  const { groups, datasets, metadataBytes, bytes, sampled } = census;
  const count = (value: number): number => (sampled ? roundToDigits(value, 2) : value);
  const counts = `${plural(count(groups), "group")} and ${plural(count(datasets), "dataset")}`;
  return `${sampled ? "By a sample, about " : ""}${counts}. About ${formatBytes(metadataBytes)} of the file's ${formatBytes(bytes)} describe them.`;
}

export function answerSection(answer: Answer): Section {
  const tables = Object.values(contentTables(answer)).filter(({ rows }) => rows.length > 0);
  const isMeasured = answer.workloads.length > 0;
  const costs = arraysOf(answer).slice(0, 1).map(axisTable);
  const measured = isMeasured ? [workloadTable(answer), projectionTable(answer)] : [];
  return {
    lead: [describeContents(answer)],
    tables: [...tables, ...costs, ...measured],
    notes: isMeasured ? WORKLOAD_NOTES : [],
  };
}

export function describeInput({ file, bytes, gzipped }: Input): string {
  const size = `${formatBytes(bytes)}${gzipped ? " once inflated" : ""}`;
  return formatFacts(file, "HDF5", size);
}
