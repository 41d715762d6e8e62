/** All that is known of one dataset. A virtual one takes on the layout of its sources. */
import { product, sum } from "../../../analysis/statistics";
import { isInputError } from "../../../report/input-error";
import type { DatasetFacts } from "../answer";
import { NOWHERE } from "../format/cursor";
import type { MetadataFile } from "../format/file";
import type { VirtualLayout } from "../format/layout";
import type { Dataset } from "../format/objects";
import { readOne, Sampler } from "../format/plan";
import { resolve } from "../format/resolve";
import { chunksInGrid, readStorage, type Storage } from "../format/storage";
import { readMappings, type Mapping, type Stretch } from "../format/virtual";
import { factsOf } from "./facts";
import { NO_NEIGHBOURS, type WithNeighbour } from "./neighbours";

export interface Described {
  facts: DatasetFacts;
  storage: Storage;
  /** Sources in other files that could not be looked at, as "file: path". */
  unreached: string[];
}

/** Every source in the file is looked up before the library may read through them. */
const MOST_SOURCES = 2000;
const MOST_NEIGHBOURS = 16;
const UNKNOWN_SOURCES = {
  count: 0,
  elsewhere: 0,
  judged: false,
  readable: false,
  interleaved: false,
};

const nameOf = ({ file, path }: Mapping): string => `${file}: ${path}`;

async function sourceIn(file: MetadataFile, { path }: Mapping): Promise<DatasetFacts | null> {
  const result = await resolve(file, path);
  if (!("found" in result) || result.found.kind !== "dataset") return null;
  const facts = factsOf(path, result.found);
  return ["virtual", "external"].includes(facts.layout) ? null : facts;
}

function countsOf(stretches: Stretch[] | null, shape: readonly number[]): number[] {
  return shape.map((size, axis) => Math.min(size, stretches?.[axis]?.count ?? size));
}

function hasGaps(stretch: Stretch | undefined): boolean {
  return stretch !== undefined && stretch.count < stretch.end - stretch.start;
}

/** A source's chunks as they lie in the virtual dataset. Undefined where they form no plain grid there. */
function chunksSeen(
  { from, to }: Mapping,
  source: DatasetFacts,
  shape: readonly number[],
): number[] | null | undefined {
  const [taken, given] = [countsOf(from, source.shape), countsOf(to, shape)];
  const long = (counts: number[]): number[] => [...counts.keys()].filter((at) => counts[at] > 1);
  const [sourceAxes, ownAxes] = [long(taken), long(given)];
  if (sourceAxes.length !== ownAxes.length || from?.some(hasGaps)) return undefined;
  const { chunks } = source;
  if (!chunks) return to?.some(hasGaps) ? undefined : null;
  const sides = shape.map(() => 1);
  for (const [at, axis] of ownAxes.entries()) {
    const [stretch, sourceAxis] = [to?.[axis], sourceAxes[at]];
    const isAlike = given[axis] === taken[sourceAxis] || stretch?.count === Infinity;
    sides[axis] = Math.min(chunks[sourceAxis], taken[sourceAxis]);
    if (!isAlike || (hasGaps(stretch) && sides[axis] > 1)) return undefined;
  }
  // A chunk that reaches past what is mapped is still decoded whole.
  return 2 * product(sides) >= product(chunks) ? sides : undefined;
}

/** The library copies value by value where the two selections differ by more than leading axes of one. */
function isInterleaved({ from, to }: Mapping, source: DatasetFacts, shape: number[]): boolean {
  const rank = (counts: number[]): number => counts.length - counts.findIndex((count) => count > 1);
  return to?.some(hasGaps) || rank(countsOf(to, shape)) !== rank(countsOf(from, source.shape));
}

async function throughSources(
  file: MetadataFile,
  own: DatasetFacts,
  mappings: readonly Mapping[],
  withNeighbour: WithNeighbour,
): Promise<Omit<Described, "storage">> {
  const { shape } = own;
  const distinct = [...new Map(mappings.map((each) => [nameOf(each), each])).values()];
  const inside = distinct.filter((each) => each.file === ".");
  const outside = distinct.filter((each) => each.file !== ".");
  const found = new Map<string, DatasetFacts | null>();
  for (const each of new Sampler(MOST_SOURCES).thin(inside))
    found.set(nameOf(each), await sourceIn(file, each));
  for (const each of new Sampler(MOST_NEIGHBOURS).thin(outside))
    found.set(nameOf(each), await withNeighbour(each.file, (other) => sourceIn(other, each)));

  const tried = mappings.filter((each) => found.has(nameOf(each)));
  const reached = tried.flatMap((mapping) => {
    const source = found.get(nameOf(mapping));
    return source ? { mapping, source, chunks: chunksSeen(mapping, source, shape) } : [];
  });
  const sizeOf = (some: readonly Mapping[]): number =>
    sum(some.map(({ to }) => product(countsOf(to, shape))));
  const layoutOf = ({ chunks, source }: (typeof reached)[0]): string =>
    `${chunks} ${source.filters}`;
  const covered = new Map<string, number>();
  for (const each of reached)
    covered.set(layoutOf(each), (covered.get(layoutOf(each)) ?? 0) + sizeOf([each.mapping]));
  // Only a layout that nearly all values have can stand for the whole.
  const enough = 0.8 * sizeOf(tried);
  const usual = reached.find((each) => (covered.get(layoutOf(each)) ?? 0) >= enough);
  const sources = {
    count: distinct.length,
    elsewhere: outside.length,
    judged: usual?.chunks !== undefined,
    readable:
      outside.length === 0 &&
      reached.length === mappings.length &&
      reached.every(({ source }) => !source.missingFilter),
    interleaved: reached.some(({ mapping, source }) => isInterleaved(mapping, source, shape)),
  };
  const unreached = outside.map(nameOf).filter((name) => found.get(name) === null);
  if (usual?.chunks === undefined) return { facts: { ...own, sources }, unreached };
  const { chunks, source } = usual;
  const mapped = Math.min(1, sizeOf(mappings) / product(shape)) || 0;
  const storedChunks = chunks && Math.round(mapped * chunksInGrid(shape, chunks));
  const layout = { chunks, filters: source.filters, storedChunks, estimated: chunks !== null };
  return { facts: { ...own, ...layout, sources }, unreached };
}

/** Null for a list that is too long, damaged or of a later format: the rest of the file can still be judged. */
async function mappingsOf(file: MetadataFile, layout: VirtualLayout): Promise<Mapping[] | null> {
  if (layout.heap === NOWHERE) return [];
  try {
    return await file.run(readOne(layout.heap, (reader) => readMappings(reader, layout)));
  } catch (error) {
    if (isInputError(error)) return null;
    throw error;
  }
}

/** Reads at most `indexNodes` nodes of each level of a chunk index. */
export async function describe(
  file: MetadataFile,
  path: string,
  dataset: Dataset,
  indexNodes: number,
  withNeighbour = NO_NEIGHBOURS,
): Promise<Described> {
  const storage = await file.run(readStorage(file.superblock, dataset, indexNodes));
  const facts = factsOf(path, dataset, storage);
  const { layout } = dataset;
  if (layout.kind !== "virtual") return { facts, storage, unreached: [] };
  const mappings = await mappingsOf(file, layout);
  if (!mappings) return { facts: { ...facts, sources: UNKNOWN_SOURCES }, storage, unreached: [] };
  return { ...(await throughSources(file, facts, mappings, withNeighbour)), storage };
}
