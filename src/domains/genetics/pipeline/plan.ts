/** What a scan is to gather, for an analysis or for a count alone. */
import type { Run } from "../../../engine/run";
import type { Options } from "../params";
import type { DataSet } from "../readers/data-set";
import { Scan } from "../scan/scan";
import type { ScanPlan } from "../scan/scanner";
import type { GenotypeTasks } from "../tasks";
import { MAX_WINDOWS, WindowLimit } from "../windows/limit";
import { binBasesFor, mayBeAllSites } from "./divergence";
import type { Setup } from "./setup";

function planCount({ files, hasPositions }: DataSet, options: Options): ScanPlan {
  const { filter, zeroDepth, splitSites, maleX } = options;
  const rules = {
    useFilter: filter === "apply",
    zeroDepthIsMissing: zeroDepth !== "called",
    skipSplit: splitSites !== "keep",
  };
  // Positions show whether two files hold the same sites.
  const withLoci = hasPositions && files.length > 1;
  const nothing = { members: null, allSites: null, byOutgroup: false, maxPairs: 0 };
  return { files, rules, maleX, withLoci, ...nothing };
}

/** A scan that only counts records and alleles. */
export function countingScan(run: Run<GenotypeTasks>, data: DataSet, options: Options): Scan {
  return new Scan(run, planCount(data, options), data.pipes);
}

/** The page has windows for one trio only, and of many it is not known ahead which. */
function limitFor({ windowing, design, interactive }: Setup): WindowLimit | undefined {
  if (!windowing || (interactive && design.trios > 1 && windowing.unit === "sites"))
    return undefined;
  return new WindowLimit(windowing, MAX_WINDOWS / (interactive ? 1 : design.trios));
}

export function scanFor(run: Run<GenotypeTasks>, setup: Setup): Scan {
  const { data, options, design, derived, windowing, interactive } = setup;
  const counting = planCount(data, options);
  const plan = {
    ...counting,
    members: design.members,
    allSites: mayBeAllSites(options) ? { binBases: binBasesFor(windowing, interactive) } : null,
    byOutgroup: derived === "outgroup",
    maxPairs: options.phased && design.trios === 1 ? options.maxPairs : 0,
    sharesTable: !interactive && design.trios > 1,
    withLoci: counting.withLoci || (data.hasPositions && (interactive || windowing !== null)),
  };
  return new Scan(run, plan, data.pipes, limitFor(setup));
}
