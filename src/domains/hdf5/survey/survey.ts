/** All that can be learnt of a file from its metadata. */
import type { Answer, DatasetFacts, LinkFacts } from "../answer";
import type { MetadataFile } from "../format/file";
import { isSoft } from "../format/link";
import { resolve } from "../format/resolve";
import { walk } from "../format/walk";
import { byCause, CAUSES, worstOf, writtenBytes } from "../layout/causes";
import { describe } from "./describe";
import { factsOf } from "./facts";
import { NO_NEIGHBOURS } from "./neighbours";
import { Tally, type FoundDataset } from "./tally";

export interface Survey {
  answer: Answer;
  /** Datasets to look up and read: some from below each group of the answer. */
  examples: Map<string, DatasetFacts[]>;
  subgroups: Map<string, string[]>;
  /** A writer has the file open, or died before closing it. */
  unclosed: boolean;
}

export interface SurveyDepth {
  /** About how many members of each level to look at. */
  members: number;
  /** How many nodes of each level of a chunk index. */
  indexNodes: number;
}

const LINKS_SHOWN = 20;
const SOURCES_SHOWN = 3;

async function faultyLinks(file: MetadataFile, { links }: Tally): Promise<LinkFacts[]> {
  const faulty: LinkFacts[] = [];
  for (const { path, target, group } of links) {
    if (!isSoft(target)) {
      const outside = `${target.file ?? "?"}: ${target.path ?? "?"}`;
      faulty.push({ path, target: outside, state: "external" });
      continue;
    }
    const result = await resolve(file, target.path, group);
    if ("found" in result || result.failure === "external") continue;
    const state = result.failure === "cycle" ? "cycle" : "broken";
    faulty.push({ path, target: target.path, state });
  }
  return faulty;
}

/** Yields the fraction done. */
export async function* survey(
  file: MetadataFile,
  depth: SurveyDepth,
  withNeighbour = NO_NEIGHBOURS,
): AsyncGenerator<number, Survey> {
  const { superblock } = file;
  const tally = new Tally(superblock.size);
  yield* walk(file, tally, depth.members);

  const largest = [...tally.virtual.items, ...tally.largest.items];
  const suspects = CAUSES.flatMap((cause) => tally.suspects[cause].items);
  const all: DatasetFacts[] = [];
  const sources: LinkFacts[] = [];
  for (const { path, dataset } of new Set([...largest, ...suspects])) {
    const { facts, storage, unreached } = await describe(
      file,
      path,
      dataset,
      depth.indexNodes,
      withNeighbour,
    );
    all.push(facts);
    for (const target of unreached.slice(0, SOURCES_SHOWN))
      sources.push({ path, target, state: "external" });
    if (storage.chunks === null) continue;
    const weight = storage.sampled ? storage.chunks / storage.places.length : 1;
    for (const { address, length } of storage.places) tally.map.values.add(address, length, weight);
  }

  const notable = new Set([
    ...all.slice(0, largest.length),
    ...CAUSES.flatMap((cause) => worstOf(all, cause) ?? []),
  ]);

  const links = await faultyLinks(file, tally);
  const groups = tally.groups();
  const described = (examples: FoundDataset[]): DatasetFacts[] =>
    examples.map(({ path, dataset }) => factsOf(path, dataset));
  const { headers, heaps, values } = tally.map;
  return {
    answer: {
      census: tally.census(links.filter(({ state }) => state !== "external").length),
      groups: groups.map(({ examples: _, subgroups: __, ...facts }) => facts),
      datasets: [...notable].toSorted((a, b) => writtenBytes(b) - writtenBytes(a)),
      attributes: tally.attributes,
      alike: byCause((cause) => Math.round(tally.alike[cause])),
      workloads: [],
      trials: [],
      map: { headers: headers.values(), heaps: heaps.values(), values: values.values() },
      links: [...sources, ...links].slice(0, LINKS_SHOWN),
    },
    examples: new Map(groups.map(({ path, examples }) => [path, described(examples)])),
    subgroups: new Map(groups.map(({ path, subgroups }) => [path, subgroups])),
    unclosed: superblock.unclosed,
  };
}
