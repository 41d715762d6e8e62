import type { Section, Table } from "../../document/model";
import {
  formatBytes,
  formatCount,
  formatRatio,
  formatSeconds,
  plural,
  roundToDigits,
} from "../../report/format";
import type { Answer, DatasetFacts, Input, Range, Workload } from "./answer";
import { BLOCK_BYTES, likelyRead } from "./layout/causes";
import { bytesOf, costOf } from "./layout/cost";
import { describeFilters } from "./layout/filters";
import { project, projectListing, STORAGE, type Storage } from "./projection";
import { formatRanges, usualReads, wholeOf } from "./selection";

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

function columns(text: string[], numeric: string[]): Table["columns"] {
  return [
    ...text.map((label) => ({ label })),
    ...numeric.map((label) => ({ label, numeric: true })),
  ];
}

export function workloadTable({ workloads }: Answer): Table {
  return {
    caption: "Measured, for one call",
    columns: columns(["Read", "Of"], ["Calls", "Time", "Reads", "Bytes read", "Bytes wanted"]),
    rows: workloads.map((workload) => {
      const { path, partial, pattern, calls, seconds, reads, bytesRead, bytesWanted } = workload;
      return [
        `${describeWorkload(workload)}${partial && pattern ? " (first part)" : ""}`,
        shortPath(path),
        formatCount(calls),
        formatSeconds(seconds / calls),
        reads < 10 * calls ? (reads / calls).toFixed(1) : formatCount(reads / calls),
        formatBytes(Math.round(bytesRead / calls)),
        bytesWanted > 0 ? formatBytes(Math.round(bytesWanted / calls)) : "",
      ];
    }),
  };
}

export function projectionTable(answer: Answer, storages = STORAGE): Table {
  const row = (label: string, path: string, predict: (storage: Storage) => number): string[] => [
    label,
    shortPath(path),
    ...storages.map((storage) => `≈ ${formatSeconds(predict(storage))}`),
  ];
  const names = storages.map(({ name }) => name);
  return {
    caption: "Predicted, not measured: one call, with nothing in the cache",
    columns: columns(["Read", "Of"], names),
    rows: [
      ...answer.workloads.map((workload) =>
        row(describeWorkload(workload), workload.path, (storage) => project(workload, storage)),
      ),
      row("Every dataset's shape, by name", "/", (storage) => projectListing(answer, storage)),
    ],
  };
}

export const WORKLOAD_NOTES = [
  "Times are those of HDF5 built for WebAssembly, with the file in the cache. h5py makes much the same reads, at another speed.",
  "Unlike h5py with a dataset kept open, this build looks the path up again in every call, and keeps no chunks between calls. So findings judge chunks by the layout.",
];

/** The user's selection, a read along each axis, and all of it. */
export function readsToCompare(dataset: DatasetFacts): Range[][] {
  const { shape } = dataset;
  const reads = [likelyRead(dataset), ...usualReads(shape), wholeOf(shape)];
  return [...new Map(reads.map((ranges) => [formatRanges(ranges, shape), ranges])).values()];
}

export function axisTable(dataset: DatasetFacts): Table {
  const { shape, path } = dataset;
  return {
    caption: `Cost of reading ${shortPath(path)}, by its layout`,
    columns: columns(["Selection"], ["Chunks", "Wanted", "Touched", "Ratio"]),
    rows: readsToCompare(dataset).map((ranges) => {
      const { wanted, touched, chunks } = costOf(dataset, ranges);
      return [
        formatRanges(ranges, shape),
        chunks > 0 ? formatCount(chunks) : "",
        formatBytes(wanted),
        formatBytes(touched),
        formatRatio(touched / wanted),
      ];
    }),
  };
}

/** Those whose cost depends on the way they are read, the user's own first. */
export function arraysOf({ datasets }: Answer): DatasetFacts[] {
  return datasets.filter((dataset) => {
    const { shape, selection, chunks, layout } = dataset;
    if (shape.length === 0 || shape.includes(0) || layout === "virtual") return false;
    return selection || chunks || (usualReads(shape).length > 0 && bytesOf(dataset) > BLOCK_BYTES);
  });
}

function roughly(text: string, estimated: boolean): string {
  return estimated ? `≈ ${text}` : text;
}

function contentTables({ groups, datasets, links = [] }: Answer): Table[] {
  return [
    {
      caption: "Widest groups",
      columns: columns(["Group", "Format"], ["Members", "Heap of names"]),
      rows: groups.map(({ path, format, members, estimated, heapBytes }) => [
        shortPath(path),
        format === "old" ? "old" : "new",
        roughly(formatCount(estimated ? roundToDigits(members, 2) : members), estimated),
        format === "old" ? formatBytes(heapBytes) : "",
      ]),
    },
    {
      caption: "Largest and suspect datasets",
      columns: columns(
        ["Dataset", "Shape", "Type", "Layout", "Filters"],
        ["Chunks", "Size", "Stored"],
      ),
      rows: datasets.map((dataset) => [
        shortPath(dataset.path),
        formatSides(dataset.shape),
        dataset.dtype,
        dataset.chunks ? `chunks of ${formatSides(dataset.chunks)}` : dataset.layout,
        describeFilters(dataset.filters),
        dataset.storedChunks === null
          ? ""
          : roughly(formatCount(dataset.storedChunks), dataset.estimated),
        formatBytes(bytesOf(dataset)),
        roughly(formatBytes(dataset.storedBytes), dataset.estimated),
      ]),
    },
    {
      caption: "Links that were not followed",
      columns: columns(["Link", "Target", "Why"], []),
      rows: links.map(({ path, target, state }) => [shortPath(path), shortPath(target), state]),
    },
  ].filter(({ rows }) => rows.length > 0);
}

export function contentSection(answer: Answer): Section {
  const { groups, datasets, metadataBytes, bytes, sampled } = answer.census;
  const count = (value: number): number => (sampled ? roundToDigits(value, 2) : value);
  const counts = `${plural(count(groups), "group")} and ${plural(count(datasets), "dataset")}`;
  const lead = `${sampled ? "By a sample, about " : ""}${counts}. About ${formatBytes(metadataBytes)} of the file's ${formatBytes(bytes)} describe them.`;
  return { lead: [lead], tables: contentTables(answer), notes: [] };
}

export function answerSection(answer: Answer): Section {
  const { lead, tables } = contentSection(answer);
  const isMeasured = answer.workloads.length > 0;
  const costs = arraysOf(answer).slice(0, 1).map(axisTable);
  const measured = isMeasured ? [workloadTable(answer), projectionTable(answer)] : [];
  return {
    lead,
    tables: [...tables, ...costs, ...measured],
    notes: isMeasured ? WORKLOAD_NOTES : [],
  };
}

export function describeInput({ file, bytes, gzipped }: Input): string {
  const size = `${formatBytes(bytes)}${gzipped ? " once inflated" : ""}`;
  return [file, "HDF5", size].filter(Boolean).join(" · ");
}
