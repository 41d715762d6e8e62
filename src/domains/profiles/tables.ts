import { labelOf, placeOf } from "../../analysis/library";
import { largest } from "../../analysis/statistics";
import type { Section, Table } from "../../document/model";
import { numeric, tableOf, text } from "../../document/table";
import {
  formatAmount,
  formatBytes,
  formatCount,
  formatPercent,
  formatSeconds,
  plural,
  sentences,
} from "../../report/format";
import type { Answer, Block, Gpu, Job } from "./answer";

const MAX_ROWS = 15;
const MAX_LINES = 8;
const MAX_NAME = 70;

function shortened(name: string): string {
  return name.length > MAX_NAME ? `${name.slice(0, MAX_NAME - 1)}…` : name;
}

export function functionTable(answer: Answer, rows = answer.functions.slice(0, MAX_ROWS)): Table {
  const { unit, evidence } = answer;
  const counted = rows.some(({ calls }) => calls !== null);
  return tableOf("Functions by self time", rows, [
    text("Function", (row) => labelOf({ ...row, name: shortened(row.name) })),
    numeric("Self", ({ self }) => formatAmount(self, unit)),
    numeric("Share", ({ self }) => formatPercent(self / (evidence.basis || 1))),
    numeric("Total", ({ total }) => formatAmount(total, unit)),
    counted && numeric("Calls", ({ calls }) => formatCount(calls ?? 0)),
    counted &&
      numeric("Total a call", (row) =>
        formatAmount(row.total / (row.primitiveCalls || row.calls || 1), unit),
      ),
  ]);
}

function lineTable({ lines = [], unit, evidence }: Answer): Table {
  return tableOf("Your lines, with the libraries that they call", lines.slice(0, MAX_LINES), [
    text("Line", (row) => shortened(placeOf({ name: "", ...row }))),
    numeric("Total", ({ seconds }) => formatAmount(seconds, unit)),
    numeric("Share", ({ seconds }) => formatPercent(Math.min(1, seconds / (evidence.basis || 1)))),
  ]);
}

function laneTable({ lanes = [], wall, unit, gpu }: Answer): Table {
  const whole = wall || largest(lanes.map(({ busy }) => busy)) || 1;
  return tableOf(gpu ? "Threads and GPU streams" : "Threads", lanes, [
    text("Lane", ({ name }) => shortened(name)),
    numeric("Busy", ({ busy }) => formatAmount(busy, unit)),
    numeric("Share", ({ busy }) => formatPercent(Math.min(1, busy / whole))),
    numeric("Idle", ({ busy }) => formatAmount(Math.max(0, whole - busy), unit)),
    Boolean(gpu) && numeric("Launches", ({ launches }) => formatCount(launches)),
    Boolean(gpu) && numeric("Copies", ({ copies }) => formatCount(copies)),
  ]);
}

export function kernelTable({ topKernels, kernelTime }: Gpu): Table {
  return tableOf("GPU kernels", topKernels, [
    text("Kernel", ({ name }) => shortened(name.replace(/^void /, ""))),
    numeric("Time", ({ time }) => formatSeconds(time)),
    numeric("Share", ({ time }) => formatPercent(time / (kernelTime || 1))),
    numeric("Calls", ({ calls }) => formatCount(calls)),
  ]);
}

function blockTable(blocks: readonly Block[]): Table {
  return tableOf("Blocks", blocks.slice(0, 4 * MAX_ROWS), [
    text("Block", ({ name }) => shortened(name)),
    numeric("Time", ({ time }) => formatSeconds(time)),
    numeric("Forward", ({ forward }) => formatSeconds(forward)),
    numeric("Reverse", ({ reverse }) => formatSeconds(reverse)),
    numeric("Calls", ({ calls }) => formatCount(calls)),
    numeric("Stack entries a gradient", ({ stackPerGradient }) => formatCount(stackPerGradient)),
  ]);
}

function jobTable(jobs: readonly Job[]): Table {
  const known = (value: number | null, format: (value: number) => string): string =>
    value === null ? "unknown" : format(value);
  return tableOf("Jobs, the most idle first", jobs.slice(0, 4 * MAX_ROWS), [
    text("Job", ({ id }) => id),
    text("State", ({ state }) => state),
    numeric("Elapsed", ({ elapsed }) => formatSeconds(elapsed)),
    numeric("Cores", ({ cores }) => known(cores, formatCount)),
    numeric("CPU time", ({ cpu }) => known(cpu, formatSeconds)),
    numeric("Efficiency", ({ cpuEfficiency }) => known(cpuEfficiency, formatPercent)),
    numeric("Peak memory", ({ maxRssBytes }) => known(maxRssBytes, formatBytes)),
  ]);
}

function describeGpu({ kernels, medianKernel, busyShare, copies, waits }: Gpu): string {
  return `The GPU ran ${plural(kernels, "kernel")}, of ${formatSeconds(medianKernel)} at the median, and was busy with them for ${formatPercent(busyShare)} of the time. It made ${plural(copies.count, "copy", "copies")} to or from the host, which waited for it ${plural(waits.count, "time")}.`;
}

/** All but the table of functions, which the page draws in its own way. */
export function overview(answer: Answer): Section {
  const { unit, total, wall, functionCount, lanes = [], gpu, blocks, jobs } = answer;
  const amount = sentences(formatAmount(total ?? answer.evidence.basis, unit), answer.quantity);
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
  return {
    ...section,
    tables: [
      functionTable(answer),
      ...(answer.lines?.length ? [lineTable(answer)] : []),
      ...section.tables,
    ],
  };
}
