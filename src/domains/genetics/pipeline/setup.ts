/** Works out what is to be analysed: the genotype files, and the populations in them. */
import type { Run } from "../../../engine/run";
import { readSmallText } from "../../../io/content";
import type { FileRef } from "../../../io/source";
import { fileError } from "../../../report/input-error";
import type { Params } from "../../../studies/introgression/params";
import type { GenotypeTasks } from "../tasks";
import type { StudyFile } from "../../../studies/runner";
import type { Derived } from "../answer";
import { byName, joinFiles, type DataSet } from "../readers/data-set";
import { chooseDesign, type Design } from "../populations/design";
import { MAX_MAP_BYTES, parsePopulationMap, type PopulationMap } from "../populations/map";
import { matchSamples, presentIn, spellingNotes, type MapNotes } from "../populations/quartet";
import type { Unanswered } from "../readers/missing-input";
import { hasEnding } from "../readers/companions";
import { readSampleList } from "../readers/lists";
import type { GenotypeFile } from "../readers/reader";
import type { ScanPlan } from "../scan/scanner";

export interface Subject {
  data: DataSet;
  design: Design;
  mapNotes: MapNotes;
  derived: Derived;
  notes: string[];
}

/** What stands in the way, and the data if it could be opened all the same. */
export type Unsettled = Unanswered & { data: DataSet | null };

const MS_POPULATIONS =
  "The populations are those of ms's -I, named P1, P2 and so on in its order; the last is the outgroup.";

function readMap(ref: FileRef): PopulationMap {
  if (hasEnding(ref, "fam") || hasEnding(ref, "ind")) return readSampleList(ref);
  return parsePopulationMap(readSmallText(ref, MAX_MAP_BYTES, "a population map"), ref.name);
}

function refsOf(files: readonly StudyFile[], role: string): FileRef[] {
  return files.filter((file) => file.role === role).map(({ ref }) => ref);
}

function derivedFor({ alleleOne, name }: DataSet, { derived }: Params): Derived {
  if (alleleOne === "arbitrary" && derived === "as-given") {
    const cause = "this format has no REF, so only the outgroup can say which allele is derived.";
    throw fileError(name, null, cause);
  }
  return derived ?? (alleleOne === "derived" ? "as-given" : "outgroup");
}

/** With `keepAll`, populations outside a named trio are counted too, for looking at later. */
export async function settleSubject(
  run: Run<GenotypeTasks>,
  files: readonly StudyFile[],
  params: Params,
  keepAll = false,
): Promise<Subject | Unsettled> {
  const refs = refsOf(files, "genotypes").toSorted(byName);
  const [mapFile] = refsOf(files, "population map") as (FileRef | undefined)[];
  const given = mapFile && readMap(mapFile);
  if (refs.length === 0) {
    const [{ ref, role }] = files;
    const message = `${ref.name}: this reads as a ${role}. It needs a genotype file to go with it.`;
    return { data: null, message, detail: { asks: "files" } };
  }

  const { orientation, dataset, length } = params;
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
  const [list] = companions["sample list"] as (FileRef | undefined)[];
  const map = given ?? opened[0].populations ?? (list && readSampleList(list));
  const ask = (message: string, populations: [string, number[]][]): Unsettled => {
    return { data, message, detail: { asks: "populations", samples, populations } };
  };
  if (!map) {
    return ask(
      `${data.name}: the statistics need to know which samples are in which population.`,
      [],
    );
  }
  const matched = matchSamples(samples, map);
  const design = chooseDesign(matched, params, keepAll);
  if (typeof design === "string") {
    const present = [...matched.populations].filter(([, members]) => members.length > 0);
    // Families of one are named after their samples, and population names go into links.
    const offered = given ? present : present.filter(([name]) => !map.has(name));
    return ask(`${(mapFile ?? list ?? refs[0]).name}: ${design}`, offered);
  }
  const notes = [
    ...(!given && opened[0].format === "ms" ? [MS_POPULATIONS] : []),
    ...spellingNotes(presentIn(matched).filter((name) => !map.has(name))),
  ];
  return { data, design, mapNotes: matched.notes, derived: derivedFor(data, params), notes };
}

/** With no subject, the plan is only to count. */
export function planScan(
  data: DataSet,
  subject: Subject | null,
  params: Params,
  wantLoci: boolean,
): ScanPlan {
  return {
    files: data.files,
    members: subject?.design.members ?? null,
    useFilter: params.filter === "apply",
    byOutgroup: subject?.derived === "outgroup",
    maxPairs: params.phased && subject?.design.trios === 1 ? params.maxPairs : 0,
    // Positions also show whether two files hold the same sites.
    withLoci: data.hasPositions && (wantLoci || data.files.length > 1),
  };
}
