import { speedUpFigures } from "../../analysis/verdict";
import type { Answer } from "../../domains/hdf5/answer";
import { quietVerdict } from "../../domains/hdf5/verdict";
import { formatBytes, formatCount } from "../../report/format";
import type { StudyParts } from "../../report/schema";
import type { Summary } from "../summary";

export const summary: Summary<StudyParts & { answer: Answer }> = {
  yours: "all",
  lead: ({ answer, findings }) =>
    answer && findings.every(({ severity }) => severity === "info")
      ? quietVerdict(answer)
      : undefined,
  figures(results) {
    if (!results.answer) return [];
    const { bytes, datasets, groups, metadataBytes, sampled } = results.answer.census;
    const estimated = sampled ? ", estimated" : "";
    const speedUp = speedUpFigures(results);
    return [
      ...(speedUp.length > 1 ? speedUp : []),
      { value: formatBytes(bytes), label: "file size" },
      { value: formatCount(datasets), label: `datasets${estimated}` },
      { value: formatCount(groups), label: `groups${estimated}` },
      { value: formatBytes(Math.round(metadataBytes)), label: `metadata${estimated}` },
    ];
  },
};
