import { scalingCurves } from "../../analysis/scaling";
import { formatSpeedUp } from "../../analysis/variants";
import type { Rule } from "../../findings/rule";
import { plural } from "../../report/format";
import { accessPattern, chunkBeyondCache, oversizedChunks, tinyChunks } from "./rules/chunks";
import { Context, type Needs } from "./rules/context";
import { heaps, links, manyAttributes, manyTinyDatasets, scatteredMetadata } from "./rules/groups";
import { interleavedSources, slowReadFindings, stridedRead, unjudgedSources } from "./rules/reads";
import { sparseDirection } from "./rules/sparse";
import { missingFilter, slowFilter, vlenStrings } from "./rules/values";

/** The readers here share nothing, so these general rules would blame the file for a busy machine. */
export const SUPERSEDED_RULES = [
  "single-threaded",
  "serial-fraction",
  "load-imbalance",
  "oversubscribed",
  "cores-to-request",
];

const readScaling: Rule = (report) =>
  scalingCurves(report).flatMap(({ label, points }) => {
    const [best] = points.slice(1).toSorted((a, b) => b.speedUp.value - a.speedUp.value);
    if (!best) return [];
    return {
      rule: "read-scaling",
      severity: "info",
      title: "What more readers gain",
      evidence: `“${label}” had a speed-up of ${formatSpeedUp(best.speedUp)} on ${plural(best.workers, "worker")}. Each had a handle of its own and the file in the cache; shared storage may allow less.`,
      fix: "With h5py, use processes that each open the file. Threads take turns on one lock.",
      view: "scaling",
    };
  });

/** Within one severity, findings keep this order. */
const CAUSES = [
  heaps,
  sparseDirection,
  stridedRead,
  interleavedSources,
  accessPattern,
  oversizedChunks,
  chunkBeyondCache,
  tinyChunks,
  vlenStrings,
  manyAttributes,
  manyTinyDatasets,
  slowFilter,
  scatteredMetadata,
  missingFilter,
  unjudgedSources,
  links,
];

/** They share one context, which gives each rewrite a file of its own. */
const ofTheFile: Rule<Needs> = (report) => {
  const context = new Context(report);
  const named = CAUSES.flatMap((rule) => rule(context) ?? []).filter((each) => each !== null);
  return [...named, ...slowReadFindings(context, named)];
};

export const RULES = [ofTheFile, readScaling];
