/** All that can be learnt of a file from its metadata. */
import { formatNames, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { Answer, DatasetFacts, LinkFacts } from "../answer";
import type { MetadataFile } from "../format/file";
import { isSoft } from "../format/link";
import { listMembers } from "../format/members";
import type { StoredObject } from "../format/objects";
import { resolve } from "../format/resolve";
import { readStorage } from "../format/storage";
import { walk } from "../format/walk";
import { byCause, CAUSES, worstOf, writtenBytes } from "../layout/causes";
import { rangesOf, type Selection } from "../selection";
import { factsOf } from "./facts";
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
const NAMES_TO_OFFER = 256;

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
): AsyncGenerator<number, Survey> {
  const { superblock } = file;
  const tally = new Tally(superblock.size);
  yield* walk(file, tally, depth.members);

  const largest = tally.largest.items;
  const suspects = CAUSES.flatMap((cause) => tally.suspects[cause].items);
  const all: DatasetFacts[] = [];
  for (const { path, dataset } of new Set([...largest, ...suspects])) {
    const storage = await file.run(readStorage(superblock, dataset, depth.indexNodes));
    all.push(factsOf(path, dataset, storage));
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
      links: links.slice(0, LINKS_SHOWN),
    },
    examples: new Map(groups.map(({ path, examples }) => [path, described(examples)])),
    subgroups: new Map(groups.map(({ path, subgroups }) => [path, subgroups])),
    unclosed: superblock.unclosed,
  };
}

async function contentsOf(file: MetadataFile, object: StoredObject): Promise<string> {
  if (object.kind !== "group") return "";
  const { names, total } = await file.run(listMembers(file.superblock, object, NAMES_TO_OFFER));
  if (total === 0) return " Its group is empty.";
  return names.length < total
    ? ` Its group has names such as ${formatNames(names.slice(0, 3))}.`
    : ` Its group has ${formatNames(names)}.`;
}

/** The dataset that a selection names, with that selection checked against its shape. */
export async function findSelected(
  file: MetadataFile,
  { path, terms }: Selection,
  depth: SurveyDepth,
): Promise<DatasetFacts> {
  const refuse = (cause: string): Error => fileError(file.superblock.name, quote(path), cause);
  const result = await resolve(file, path);
  if ("failure" in result) {
    if (result.failure === "missing") {
      const others = await contentsOf(file, result.within);
      throw refuse(`the selection names ${quote(result.name)}, which is not there.${others}`);
    }
    throw refuse(
      result.failure === "cycle"
        ? "the soft links on this path go round in a circle."
        : "this path leads into another file. Open that file instead.",
    );
  }
  const { found } = result;
  if (found.kind !== "dataset")
    throw refuse(`this is a ${found.kind}, and a selection needs a dataset.`);
  const storage = await file.run(readStorage(file.superblock, found, depth.indexNodes));
  const facts = factsOf(path, found, storage);
  if (facts.layout === "virtual") {
    throw refuse(
      "this is a virtual dataset, which has no values of its own. Select one of its sources.",
    );
  }
  if (facts.missingFilter) {
    throw refuse(
      `it needs ${facts.missingFilter}, which whyslow cannot decode, so its values cannot be read.`,
    );
  }
  return { ...facts, selection: rangesOf(terms, facts.shape) };
}
