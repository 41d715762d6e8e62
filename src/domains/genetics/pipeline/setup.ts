/** Works out what is to be analysed: the genotype files, and the populations in them. */
import type { Question } from "../../../engine/events";
import type { Run } from "../../../engine/run";
import { readSmallText } from "../../../io/content";
import { pipedContent } from "../../../io/piped";
import type { FileRef } from "../../../io/source";
import { formatNames, plural } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { Derived, MapNotes, Windowing } from "../answer";
import { formatOption, OPTION_TITLES } from "../options";
import type { Options } from "../params";
import { chooseDesign, OUTGROUP, type Design } from "../populations/design";
import { parsePopulationMap, samplesIn, type PopulationMap } from "../populations/map";
import { matchSamples, type Groups } from "../populations/match";
import { compareNames, DEFAULT_OUTGROUP, MAX_MAP_BYTES } from "../populations/names";
import { namedAfterSamples } from "../populations/sample-named";
import { isAmong, mergeSpellings, spelledAlike } from "../populations/spellings";
import { readKinship, type Kinship } from "../populations/tree";
import { hasEnding } from "../readers/companions";
import { joinFiles, type DataSet } from "../readers/data-set";
import type { MissingInput } from "../readers/missing-input";
import { readSampleList } from "../readers/sample-list";
import type { GenotypeFile } from "../readers/table";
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
  /** By the tree, if one was given and it is left to arrange the trios. */
  kinship?: Kinship;
  /** The design's populations that bear a sample's name. */
  sampleNamed: string[];
  derived: Derived;
  windowing: Windowing | null;
  mapNotes: MapNotes;
  notes: string[];
}

/** What the user must still supply, and the data if it could be opened all the same. */
type IncompleteSetup = Question<MissingInput> & { data: DataSet | null };

const MS_POPULATIONS =
  "The populations are those of ms's -I, named P1, P2 and so on in its order; the last is the outgroup.";

const MAX_TREE_BYTES = 2 ** 20;
const MOST_SPELLING_NOTES = 3;
const UNUSED_TREE = "The tree was not used, since a trio that is named keeps its order.";

interface MapFile {
  /** Known before the genotypes are opened, which they help to do. */
  names: string[];
  read(samples: readonly string[]): { map?: PopulationMap; notes: string[] };
}

function openMap(ref: FileRef): MapFile {
  if (["fam", "psam", "ind"].some((ending) => hasEnding(ref, ending))) {
    const { samples, populations } = readSampleList(ref);
    return { names: samples, read: () => ({ map: populations, notes: [] }) };
  }
  const text = readSmallText(ref, MAX_MAP_BYTES, "a population map");
  return { names: samplesIn(text), read: (samples) => parsePopulationMap(text, ref.name, samples) };
}

function askForSpelling(file: string, group: readonly string[]): IncompleteSetup {
  return {
    data: null,
    message: `${file}: the populations ${formatNames(group)} differ only in spelling. Correct them, or set ${formatOption("spellings")} to merge or keep-apart.`,
    detail: {
      asks: "setting",
      title: OPTION_TITLES.spellings,
      name: "spellings",
      options: [
        ["merge", "They are one population"],
        ["keep-apart", "They are different populations"],
      ],
    },
  };
}

function spellingNotes(groups: readonly string[][], isMerged: boolean): string[] {
  const outcome = isMerged ? "taken as one" : "kept apart";
  return groups
    .slice(0, MOST_SPELLING_NOTES)
    .map(
      (group) =>
        `The populations ${formatNames(group)} differ only in spelling, and were ${outcome}.`,
    );
}

/** For a file's own populations, as in a .fam where each family is one sample. */
function individualsNotes(
  list: FileRef,
  { names, members }: Design,
  sampleNamed: string[],
): string[] {
  const lone = names.filter((name, at) => members[at].length === 1 && sampleNamed.includes(name));
  if (lone.length === 0) return [];
  const ending = ["psam", "ind"].find((each) => hasEnding(list, each)) ?? "fam";
  return [
    `The .${ending} names no populations for ${plural(lone.length, "sample")}, so each stands as one of its own. To group them, give a population map.`,
  ];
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
  const given = mapFile && openMap(mapFile);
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
  const mapped = given?.names ?? [];
  const hints = { orientation, dataset, length, mapped, companions, alone: refs.length === 1 };
  const opened: GenotypeFile[] = [];
  for (const ref of refs) {
    const file = await run.pool.call(0, "Set up", "open", ref, hints);
    if ("message" in file) return { ...file, data: null };
    opened.push(file);
  }

  const data = joinFiles(opened, refs.map(pipedContent));
  const { samples } = data;
  const list = companions["sample list"].at(0);
  const read = given?.read(samples);
  const written = read
    ? read.map
    : (opened[0].populations ?? (list && readSampleList(list).populations));
  const ask = (message: string, populations: Groups = []): IncompleteSetup => {
    return { data, message, detail: { asks: "populations", samples, populations } };
  };
  if (!written) {
    return ask(`${data.name}: the statistics need to know which samples are in which population.`);
  }
  const source = (mapFile ?? list ?? refs[0]).name;
  const everyName = [...samples, ...written.keys()];
  // Haplotypes with no names are numbered.
  const isNumbered = samples.every((sample, index) => sample === String(index));
  const afterSamples = (names: string[]): string[] =>
    isNumbered ? [] : namedAfterSamples(names, everyName);

  // Samples that stand as populations may well be named alike.
  const alike = spelledAlike(written, samples).filter(
    (group) => !group.every((name) => written.has(name)),
  );
  const chosen = options.trio && [...options.trio, options.outgroup ?? DEFAULT_OUTGROUP];
  const doubtful = alike.find((group) => !chosen || isAmong(group, chosen));
  if (doubtful && !options.spellings) return askForSpelling(source, doubtful);
  const isMerged = options.spellings === "merge";

  const tree = refsOf(files, "tree").at(0);
  const matched = matchSamples(samples, isMerged ? mergeSpellings(written, alike) : written);
  const design = chooseDesign(matched, { ...options, hasTree: Boolean(tree) }, interactive);
  if (typeof design === "string") {
    const present = [...matched.populations].filter(([, members]) => members.length > 0);
    // Families of one are no more than the samples, which can be assigned.
    const offered = given ? present : present.filter(([name]) => !written.has(name));
    const question = ask(`${source}: ${design}`, offered);
    return present.length === 0 ? { ...question, stray: mapFile?.name } : question;
  }
  const kinship =
    tree && !design.named
      ? readKinship(
          readSmallText(tree, MAX_TREE_BYTES, "a tree"),
          tree.name,
          design.names,
          OUTGROUP,
        )
      : undefined;
  const sampleNamed = afterSamples(design.names);
  const notes = [
    ...(read?.notes ?? []),
    ...(!given && opened[0].format === "ms" ? [MS_POPULATIONS] : []),
    ...(!given && list ? individualsNotes(list, design, sampleNamed) : []),
    ...spellingNotes(
      alike.filter((group) => afterSamples(group).length === 0),
      isMerged,
    ),
    ...(tree && !kinship ? [UNUSED_TREE] : []),
  ];
  const derived = derivedFor(data, options);
  const mapNotes = matched.notes;
  return {
    options,
    interactive,
    data,
    design,
    kinship,
    sampleNamed,
    derived,
    windowing,
    mapNotes,
    notes,
  };
}
