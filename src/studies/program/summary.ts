import type { Answer } from "../../domains/python/answer";
import { figuresOfPatch, verdictOnFixes } from "../../domains/python/attempts-text";
import { coresInUse } from "../../domains/python/text";
import { formatBytes, formatPercent, formatSeconds } from "../../report/format";
import type { StudyParts } from "../../report/schema";
import type { Summary } from "../summary";

export const summary: Summary<StudyParts & { answer: Answer }> = {
  yours: "all",
  lead({ answer, findings: [first] }) {
    if (!answer) return undefined;
    const isRunning = answer.exitCode === null && !answer.signal && !answer.limited;
    if (answer.processes === 0)
      return {
        headline: "No Python source of yours was seen",
        support: "Only its time and memory are known.",
      };
    if (answer.fixes?.length) return verdictOnFixes(answer);
    if (!first && isRunning) return { headline: "Recording…", support: "No cause stands out yet." };
    if (!first) return undefined;
    if (first.severity === "info")
      return { headline: "No known cause of slowness", support: `${first.title}.` };
    return { headline: first.title, support: first.fix.split("\n")[0] };
  },
  figures({ answer, variants, findings: [first] }) {
    if (!answer) return [];
    if (answer.patched?.speedup) return figuresOfPatch(answer, variants);
    const { wall, cores, peakBytes, causes } = answer;
    const cause = causes.find(({ rule, line }) => rule === first?.rule && line === first.line);
    return [
      { value: formatSeconds(wall), label: "wall time" },
      cause && {
        value: formatPercent(Math.min(1, cause.seconds / wall)),
        label: `due to line ${cause.line}`,
      },
      { value: `${coresInUse(answer)} of ${cores}`, label: "cores in use" },
      peakBytes !== undefined && {
        value: formatBytes(peakBytes),
        label: answer.processes > 1 ? "peak of one process" : "peak memory",
      },
    ];
  },
};
