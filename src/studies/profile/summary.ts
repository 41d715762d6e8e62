import type { Figure } from "../../analysis/verdict";
import type { Answer, Block, Gpu, Job } from "../../domains/profiles/answer";
import {
  formatAmount,
  formatBytes,
  formatCount,
  formatPercent,
  formatSeconds,
} from "../../report/format";
import type { StudyParts } from "../../report/schema";
import type { Summary } from "../summary";

type Figures = (Figure | false)[];

const LONGEST_NAME = 24;

const shortened = (name: string): string =>
  name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;

function ofJob({ id, elapsed, cores, cpuEfficiency, maxRssBytes }: Job): Figures {
  return [
    { value: formatSeconds(elapsed), label: `job ${shortened(id)}` },
    cores !== null && { value: formatCount(cores), label: "cores allotted" },
    cpuEfficiency !== null && { value: formatPercent(cpuEfficiency), label: "CPU efficiency" },
    maxRssBytes !== null && { value: formatBytes(Math.round(maxRssBytes)), label: "peak memory" },
  ];
}

function ofGpu({ busyShare, kernels, medianKernel }: Gpu): Figures {
  return [
    { value: formatPercent(busyShare), label: "GPU busy" },
    { value: formatCount(kernels), label: "kernels" },
    { value: formatSeconds(medianKernel), label: "median kernel" },
  ];
}

function ofBlock({ name, time, reverse, calls }: Block): Figures {
  return [
    { value: formatSeconds(time), label: `in ${shortened(name)}` },
    time > 0 && { value: formatPercent(reverse / time), label: "of that in reverse" },
    { value: formatCount(calls), label: "calls of it" },
  ];
}

function ofFunctions({ functions, functionCount, total, unit }: Answer): Figures {
  if (functions.length === 0) return [];
  const [{ name, self, calls }] = functions;
  return [
    {
      value: total ? formatPercent(self / total) : formatAmount(self, unit),
      label: `in ${shortened(name)} itself`,
    },
    calls !== null && { value: formatCount(calls), label: "calls of it" },
    { value: formatCount(functionCount), label: "functions" },
  ];
}

export const summary: Summary<StudyParts & { answer: Answer }> = {
  yours: "all",
  figures({ answer }) {
    if (!answer) return [];
    const { jobs: [job] = [], blocks: [block] = [], gpu, wall, total, unit } = answer;
    if (job) return ofJob(job);
    return [
      wall === undefined
        ? total !== null && {
            value: formatAmount(total, unit),
            label: answer.quantity ? shortened(answer.quantity) : "in all",
          }
        : { value: formatAmount(wall, unit), label: "wall time" },
      ...(gpu ? ofGpu(gpu) : block ? ofBlock(block) : ofFunctions(answer)),
    ];
  },
};
