import { labelOf } from "../../analysis/library";
import { largest } from "../../analysis/statistics";
import type { Section, Table } from "../../document/model";
import {
  formatAmount,
  formatBytes,
  formatCount,
  formatPercent,
  formatSeconds,
  plural,
} from "../../report/format";
import type { Answer, Block, Gpu, Job } from "./answer";

const MAX_ROWS = 15;
const MAX_NAME = 70;

export function shortened(name: string): string {
  return name.length > MAX_NAME ? `${name.slice(0, MAX_NAME - 1)}…` : name;
}

/** `texts` columns of text come first, and the rest are numbers. */
function tableOf(caption: string, labels: string[], rows: string[][], texts = 1): Table {
  return { caption, columns: labels.map((label, at) => ({ label, numeric: at >= texts })), rows };
}

export function functionTable(answer: Answer, rows = answer.functions.slice(0, MAX_ROWS)): Table {
  const { unit, evidence } = answer;
  const counted = rows.some(({ calls }) => calls !== null);
  return tableOf(
    "Functions by self time",
    ["Function", "Self", "Share", "Total", ...(counted ? ["Calls", "Total a call"] : [])],
    rows.map((row) => [
      labelOf({ ...row, name: shortened(row.name) }),
      formatAmount(row.self, unit),
      formatPercent(row.self / (evidence.basis || 1)),
      formatAmount(row.total, unit),
      ...(counted
        ? [
            formatCount(row.calls ?? 0),
            formatSeconds(row.total / (row.primitiveCalls || row.calls || 1)),
          ]
        : []),
    ]),
  );
}

function laneTable({ lanes = [], wall, unit, gpu }: Answer): Table {
  const whole = wall || largest(lanes.map(({ busy }) => busy)) || 1;
  return tableOf(
    gpu ? "Threads and GPU streams" : "Threads",
    ["Lane", "Busy", "Share", "Idle", ...(gpu ? ["Launches", "Copies"] : [])],
    lanes.map(({ name, busy, launches, copies }) => [
      shortened(name),
      formatAmount(busy, unit),
      formatPercent(Math.min(1, busy / whole)),
      formatAmount(Math.max(0, whole - busy), unit),
      ...(gpu ? [formatCount(launches), formatCount(copies)] : []),
    ]),
  );
}

function kernelTable({ topKernels, kernelTime }: Gpu): Table {
  return tableOf(
    "GPU kernels",
    ["Kernel", "Time", "Share", "Calls"],
    topKernels.map(({ name, time, calls }) => [
      shortened(name.replace(/^void /, "")),
      formatSeconds(time),
      formatPercent(time / (kernelTime || 1)),
      formatCount(calls),
    ]),
  );
}

function blockTable(blocks: readonly Block[]): Table {
  return tableOf(
    "Blocks",
    ["Block", "Time", "Forward", "Reverse", "Calls", "Stack entries a gradient"],
    blocks
      .slice(0, 4 * MAX_ROWS)
      .map(({ name, time, forward, reverse, calls, stackPerGradient }) => [
        shortened(name),
        ...[time, forward, reverse].map(formatSeconds),
        ...[calls, stackPerGradient].map(formatCount),
      ]),
  );
}

function jobTable(jobs: readonly Job[]): Table {
  const known = (value: number | null, format: (value: number) => string): string =>
    value === null ? "unknown" : format(value);
  return tableOf(
    "Jobs, the most idle first",
    ["Job", "State", "Elapsed", "Cores", "CPU time", "Efficiency", "Peak memory"],
    jobs
      .slice(0, 4 * MAX_ROWS)
      .map((job) => [
        job.id,
        job.state,
        formatSeconds(job.elapsed),
        known(job.cores, formatCount),
        known(job.cpu, formatSeconds),
        known(job.cpuEfficiency, formatPercent),
        known(job.maxRssBytes, formatBytes),
      ]),
    2,
  );
}

function describeGpu({ kernels, medianKernel, busyShare, copies, waits }: Gpu): string {
  return `The GPU ran ${plural(kernels, "kernel")}, of ${formatSeconds(medianKernel)} at the median, and was busy with them for ${formatPercent(busyShare)} of the time. It made ${plural(copies.count, "copy", "copies")} to or from the host, which waited for it ${plural(waits.count, "time")}.`;
}

/** All but the table of functions, which the page draws in its own way. */
export function overview(answer: Answer): Section {
  const { unit, total, wall, functionCount, lanes = [], gpu, blocks, jobs } = answer;
  const amount = formatAmount(total ?? answer.evidence.basis, unit);
  if (jobs) {
    const lead = [`${plural(functionCount, "job")} ran for ${amount} in all.`];
    return { lead, tables: [jobTable(jobs)], notes: [] };
  }
  if (blocks)
    return {
      lead: [`The rows of ${plural(functionCount, "block")} add up to ${amount}.`],
      tables: [blockTable(blocks)],
      notes: ["Time outside the blocks is not in the file."],
    };
  const elapsed = wall === undefined ? "" : `, over ${formatSeconds(wall)} of wall time`;
  const threads = lanes.length > 1 ? ", adding up all threads" : "";
  return {
    lead: [
      `${total === null ? "At least " : ""}${amount} in ${plural(functionCount, "function")}${threads}${elapsed}.`,
      ...(gpu ? [describeGpu(gpu)] : []),
    ],
    tables: [
      ...(lanes.length > 1 ? [laneTable(answer)] : []),
      ...(gpu?.topKernels.length ? [kernelTable(gpu)] : []),
    ],
    notes:
      lanes.length > 1
        ? ["A thread counts as busy inside any span, even one in which it waits."]
        : [],
  };
}

export function answerSection(answer: Answer): Section {
  const section = overview(answer);
  if (answer.jobs || answer.blocks) return section;
  return { ...section, tables: [functionTable(answer), ...section.tables] };
}
