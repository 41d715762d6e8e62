/** Works out what is to be analysed: the genotype file, and four populations in it. */
import type { Run } from "../../engine/run";
import { readSmallText } from "../../io/content";
import type { StudyFile } from "../claims";
import type { Params } from "./params";
import { MAX_MAP_BYTES, parsePopulationMap } from "./populations/map";
import { chooseQuartet, matchSamples } from "./populations/quartet";
import type { GenotypeFile } from "./readers/reader";
import type { ScanPlan } from "./scan/scanner";
import type { Subject } from "./summarise";
import type { Tasks } from "./tasks";

/** What the page needs in order to let the user assign populations. */
export interface PopulationChoice {
  samples: string[];
  /** The map's populations that have samples in the file. */
  populations: [name: string, members: number[]][];
}

/** A file whose populations are not settled, and why. */
export interface Unsettled {
  file: GenotypeFile | null;
  message: string;
  choice: PopulationChoice;
}

export async function settleSubject(
  run: Run<Tasks>,
  files: readonly StudyFile[],
  params: Params,
): Promise<Subject | Unsettled> {
  const genotypes = files.find(({ role }) => role === "genotypes");
  const mapFile = files.find(({ role }) => role === "population map")?.ref;
  const map =
    mapFile &&
    parsePopulationMap(readSmallText(mapFile, MAX_MAP_BYTES, "a population map"), mapFile.name);
  if (!genotypes) {
    const message = `${mapFile?.name}: this reads as a population map. It needs a genotype file (VCF or HDF5) to go with it.`;
    return { file: null, message, choice: { samples: [], populations: [] } };
  }

  const file = await run.pool.call(0, "Set up", "open", genotypes);
  const { samples } = file;
  if (!mapFile || !map) {
    const message = `${file.ref.name}: the statistics need to know which samples are in which population.`;
    return { file, message, choice: { samples, populations: [] } };
  }
  const matched = matchSamples(samples, map);
  const quartet = chooseQuartet(matched, params);
  if (typeof quartet === "string") {
    const populations = [...matched.populations].filter(([, members]) => members.length > 0);
    return { file, message: `${mapFile.name}: ${quartet}`, choice: { samples, populations } };
  }
  const derived = params.derived ?? (file.hasReference ? "outgroup" : "as-given");
  return { file, quartet, mapNotes: matched.notes, derived };
}

/** With no subject, the plan is only to count. */
export function planScan(file: GenotypeFile, subject: Subject | null, params: Params): ScanPlan {
  return {
    file,
    members: subject?.quartet.members ?? null,
    useFilter: params.filter === "apply",
    byOutgroup: subject?.derived === "outgroup",
    maxPairs: params.phased ? params.maxPairs : 0,
  };
}
