/** Works out what is to be analysed: the genotype files, and the populations in them. */
import type { Question } from "../../../engine/events";
import type { Run } from "../../../engine/run";
import { readSmallText } from "../../../io/content";
import type { FileRef } from "../../../io/source";
import { fileError } from "../../../report/input-error";
import type { Derived, MapNotes, Windowing } from "../answer";
import type { Options } from "../params";
import { chooseDesign, type Design } from "../populations/design";
import { parsePopulationMap, type PopulationMap } from "../populations/map";
import { matchSamples, presentIn, spellingNotes, type Groups } from "../populations/match";
import { compareNames, MAX_MAP_BYTES } from "../populations/names";
import { hasEnding } from "../readers/companions";
import { joinFiles, type DataSet } from "../readers/data-set";
import { readSampleList } from "../readers/lists";
import type { MissingInput } from "../readers/missing-input";
import type { GenotypeFile } from "../readers/table";
import type { ScanPlan } from "../scan/scanner";
import type { GenotypeTasks } from "../tasks";
import { windowingOf } from "../windows/windowing";

export interface DataFile {
  ref: FileRef;
  /** As `classifyFile` gives it. */
  role: string;
}

export interface Setup {
  options: Options;
  /** Keeps what a user may want to look at afterwards: all populations, and the sites' positions. */
  interactive: boolean;
  data: DataSet;
  design: Design;
  derived: Derived;
  windowing: Windowing | null;
  mapNotes: MapNotes;
  notes: string[];
}

/** What the user must still supply, and the data if it could be opened all the same. */
type IncompleteSetup = Question<MissingInput> & { data: DataSet | null };

const MS_POPULATIONS =
  "The populations are those of ms's -I, named P1, P2 and so on in its order; the last is the outgroup.";

function readMap(ref: FileRef): PopulationMap {
  if (hasEnding(ref, "fam") || hasEnding(ref, "ind")) return readSampleList(ref);
  return parsePopulationMap(readSmallText(ref, MAX_MAP_BYTES, "a population map"), ref.name);
}

function refsOf(files: readonly DataFile[], role: string): FileRef[] {
  return files.filter((file) => file.role === role).map(({ ref }) => ref);
}

function derivedFor({ alleleOne, name }: DataSet, { derived }: Options): Derived {
  if (alleleOne === "arbitrary" && derived === "as-given") {
    const cause = "this format has no REF, so only the outgroup can say which allele is derived.";
    throw fileError(name, null, cause);
  }
  return derived ?? (alleleOne === "derived" ? "as-given" : "outgroup");
}

export async function setUp(
  run: Run<GenotypeTasks>,
  files: readonly DataFile[],
  options: Options,
  { interactive = false } = {},
): Promise<Setup | IncompleteSetup> {
  const windowing = windowingOf(options);
  // The jackknife's blocks follow the sites' order, which must not depend on how the files were given.
  const refs = refsOf(files, "genotypes").toSorted((a, b) => compareNames(a.name, b.name));
  const mapFile = refsOf(files, "population map").at(0);
  const given = mapFile && readMap(mapFile);
  if (refs.length === 0) {
    const [{ ref, role }] = files;
    const message = `${ref.name}: this reads as a ${role}. It needs a genotype file to go with it.`;
    return { data: null, message, detail: { asks: "files" } };
  }

  const { orientation, dataset, length } = options;
  const companions = {
    "site list": refsOf(files, "site list"),
    "sample list": refsOf(files, "sample list"),
  };
  const mapped = [...(given?.keys() ?? [])];
  const hints = { orientation, dataset, length, mapped, companions, alone: refs.length === 1 };
  const opened: GenotypeFile[] = [];
  for (const ref of refs) {
    const file = await run.pool.call(0, "Set up", "open", ref, hints);
    if ("message" in file) return { ...file, data: null };
    opened.push(file);
  }

  const data = joinFiles(opened);
  const { samples } = data;
  const list = companions["sample list"].at(0);
  const map = given ?? opened[0].populations ?? (list && readSampleList(list));
  const ask = (message: string, populations: Groups = []): IncompleteSetup => {
    return { data, message, detail: { asks: "populations", samples, populations } };
  };
  if (!map) {
    return ask(`${data.name}: the statistics need to know which samples are in which population.`);
  }
  const matched = matchSamples(samples, map);
  const design = chooseDesign(matched, options, interactive);
  if (typeof design === "string") {
    const present = [...matched.populations].filter(([, members]) => members.length > 0);
    // Families of one are named after their samples, and population names go into links.
    const offered = given ? present : present.filter(([name]) => !map.has(name));
    const question = ask(`${(mapFile ?? list ?? refs[0]).name}: ${design}`, offered);
    return present.length === 0 ? { ...question, stray: mapFile?.name } : question;
  }
  const notes = [
    ...(!given && opened[0].format === "ms" ? [MS_POPULATIONS] : []),
    ...spellingNotes(presentIn(matched).filter((name) => !map.has(name))),
  ];
  const derived = derivedFor(data, options);
  const mapNotes = matched.notes;
  return { options, interactive, data, design, derived, windowing, mapNotes, notes };
}

/** A plan that only counts records and alleles. */
export function planCount({ files, hasPositions }: DataSet, { filter }: Options): ScanPlan {
  // Positions show whether two files hold the same sites.
  const withLoci = hasPositions && files.length > 1;
  const useFilter = filter === "apply";
  return { files, members: null, useFilter, byOutgroup: false, maxPairs: 0, withLoci };
}

export function planScan({
  data,
  options,
  design,
  derived,
  windowing,
  interactive,
}: Setup): ScanPlan {
  const plan = planCount(data, options);
  return {
    ...plan,
    members: design.members,
    byOutgroup: derived === "outgroup",
    maxPairs: options.phased && design.trios === 1 ? options.maxPairs : 0,
    withLoci: plan.withLoci || (data.hasPositions && (interactive || windowing !== null)),
  };
}
