import { shareOfRoot } from "../../analysis/call-tree";
import { scalingCurves } from "../../analysis/scaling";
import { settled } from "../../analysis/settled";
import { speedUpFigures, type Figure } from "../../analysis/verdict";
import type { Answer, Trio } from "../../domains/genetics/answer";
import {
  byEvidence,
  geneFlowHeadline,
  SCAN_LABEL,
  TRIOS_LABEL,
} from "../../domains/genetics/present";
import { coresFigure } from "../../findings/cores-figure";
import {
  formatBytes,
  formatCount,
  formatPercent,
  formatSeconds,
  plural,
} from "../../report/format";
import type { Results, StudyParts } from "../../report/schema";
import { isOwnInput, type Summary } from "../summary";
import type { Input } from "./schemas";

type Parts = StudyParts & { input: Input; answer: Answer };

/** The id of the scaling curve of reading the user's file. */
export const READING = "whole-file";

export function inflatingShare(results: Results<Parts>): number | undefined {
  return results.input?.inflating ?? (shareOfRoot(results, SCAN_LABEL, "inflate") || undefined);
}

function costOfReading(results: Results<Parts>): string {
  const seconds = results.input?.readSeconds;
  if (seconds === undefined) return "";
  const share = inflatingShare(results);
  const inflating = share ? ` Decompression was ${formatPercent(share)} of the work.` : "";
  return `Your file took ${formatSeconds(seconds)} to read and count.${inflating}`;
}

function headlineOf({ input, answer }: Results<Parts>): string {
  if (!answer)
    return input?.readSeconds === undefined ? "Reading your file" : "Testing for gene flow";
  return (
    geneFlowHeadline(answer) ??
    `Your file has ${plural(answer.counts.records, "record")}, and no trio to test yet`
  );
}

function dFigure({ statistics: { D_patterson: D }, Z_patterson: Z }: Trio): Figure {
  return {
    value: D?.toFixed(3) ?? "undefined",
    label: `Patterson's D${Z === null ? "" : `, Z = ${Z.toFixed(1)}`}`,
  };
}

export const summary: Summary<Parts> = {
  yours: {
    timed: [READING, SCAN_LABEL, TRIOS_LABEL],
    rules: ["unsplittable-input", "quicker-format"],
    onlyOnYours: ["cores-to-request"],
  },
  lead: (results) =>
    isOwnInput(results)
      ? { headline: headlineOf(results), support: costOfReading(results) }
      : undefined,
  figures(results) {
    const { input, answer } = results;
    const trio = byEvidence(answer?.trios ?? []).at(0);
    const sites = trio && { value: formatCount(trio.sites), label: "sites used" };
    if (!isOwnInput(results)) return [...speedUpFigures(results), trio && dFigure(trio), sites];
    const { bytes = 0, readSeconds = 0 } = input ?? {};
    return [
      trio && dFigure(trio),
      sites,
      readSeconds > 0 && {
        value: `${formatBytes(Math.round(bytes / readSeconds))}/s`,
        label: "read",
      },
      coresFigure(scalingCurves(settled(results)).find(({ variant }) => variant === READING)),
      input && { value: formatCount(input.samples), label: "samples" },
    ];
  },
};
