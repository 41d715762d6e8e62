/** What a walk through a file leaves behind: totals, and the few objects that could matter. */
import type { Answer, GroupFacts } from "../answer";
import { NOWHERE } from "../format/cursor";
import { isSoft, type Target } from "../format/link";
import type { Dataset, Group, StoredObject } from "../format/objects";
import type { Folder, Visitor } from "../format/walk";
import {
  BLOCK_BYTES,
  byCause,
  CAUSES,
  HAS,
  MANY_TINY,
  METADATA_CACHE_BYTES,
  sizeFor,
  isTiny,
  writtenBytes,
} from "../layout/causes";
import { bytesOf } from "../cost";
import { FILTER } from "../layout/filters";
import { Bins } from "./bins";
import { estimateBlocks } from "./blocks";
import { factsOf } from "./facts";
import { TopItems } from "./top";

export interface FoundDataset {
  path: string;
  dataset: Dataset;
}

/** A wide group, with some of the datasets below it. */
interface WideGroup extends GroupFacts {
  examples: FoundDataset[];
  /** The paths of some groups in it, to look up where it has no datasets. */
  subgroups: string[];
}

const WIDE_MEMBERS = 100;
/** Spread over many groups, a few thousand are the ordinary metadata of a format such as NeXus. */
const MANY_TINY_ANYWHERE = 20_000;
const MOST_EXAMPLES = 1000;
const MOST_LINKS = 200;

export class Tally implements Visitor {
  readonly links: { path: string; target: Target; group: Group }[] = [];
  readonly largest = new TopItems<FoundDataset>(5);
  readonly virtual = new TopItems<FoundDataset>(3);
  /** By the header alone. Their chunk indexes may yet clear them. */
  readonly suspects = byCause(() => new TopItems<FoundDataset>(4));
  readonly alike = byCause(() => 0);
  readonly map: Record<"headers" | "heaps" | "values", Bins>;
  attributes: Answer["attributes"];

  private readonly wide = new WeakMap<Folder, WideGroup>();
  private readonly byHeap = new TopItems<WideGroup>(3);
  private readonly byMembers = new TopItems<WideGroup>(16);
  private readonly blocks = new Set<number>();
  private readonly counts = {
    seen: 1,
    entered: 0,
    datasetsSeen: 0,
    groups: 1,
    datasets: 0,
    tiny: 0,
    metadata: 0,
    soft: 0,
    external: 0,
  };
  private root!: WideGroup;
  private groupsSeen = 1;
  private thinned = false;
  private nestedReferences?: true;

  constructor(private readonly fileBytes: number) {
    const [headers, heaps, values] = [0, 1, 2].map(() => new Bins(fileBytes));
    this.map = { headers, heaps, values };
  }

  folder(folder: Folder): void {
    const { path, parent, group, members } = folder;
    const { store } = group;
    const isThinned = members.names.length < members.total;
    const weight = folder.weight * (isThinned ? members.names.length / members.total : 1);
    this.thinned ||= isThinned;
    this.counts.entered++;
    this.counts.metadata += weight * members.bytes;
    if (!parent) this.header("/", group, 1);
    const heapBytes = store.format === "old" ? store.heapBytes : 0;
    if (store.format === "old") this.map.heaps.add(store.names, heapBytes, weight);
    if (parent && members.total < WIDE_MEMBERS && 2 * heapBytes < METADATA_CACHE_BYTES) return;
    const wide: WideGroup = {
      path: path || "/",
      format: store.format,
      members: members.total,
      estimated: isThinned && store.format === "old",
      heapBytes,
      tiny: 0,
      examples: [],
      subgroups: [],
    };
    if (!parent) this.root = wide;
    this.wide.set(folder, wide);
    this.byHeap.offer(heapBytes, wide);
    this.byMembers.offer(members.total, wide);
  }

  object(parent: Folder, name: string, object: StoredObject): void {
    const path = `${parent.path}/${name}`;
    this.counts.seen++;
    this.header(path, object, parent.weight);
    if (object.kind === "dataset") this.dataset(parent, { path, dataset: object });
    if (object.kind !== "group") return;
    const subgroups = this.wide.get(parent)?.subgroups;
    if (subgroups && subgroups.length < MOST_EXAMPLES) subgroups.push(path);
    this.groupsSeen++;
    this.counts.groups += parent.weight;
  }

  link(parent: Folder, name: string, target: Target): void {
    this.counts[isSoft(target) ? "soft" : "external"] += parent.weight;
    if (this.links.length < MOST_LINKS) {
      this.links.push({ path: `${parent.path}/${name}`, target, group: parent.group });
    }
  }

  private header(path: string, object: StoredObject, weight: number): void {
    const { address, headerBytes, attributes } = object;
    this.counts.metadata += weight * headerBytes;
    this.map.headers.add(address, headerBytes, weight);
    if (attributes > (this.attributes?.count ?? 0)) this.attributes = { path, count: attributes };
  }

  private dataset(parent: Folder, found: FoundDataset): void {
    const { address, layout } = found.dataset;
    const facts = factsOf(found.path, found.dataset);
    const bytes = writtenBytes(facts);
    if (found.dataset.type.reference === "inside") this.nestedReferences = true;
    this.counts.datasetsSeen++;
    this.counts.datasets += parent.weight;
    this.blocks.add(Math.floor(address / BLOCK_BYTES));
    if (layout.kind === "virtual") this.virtual.offer(bytesOf(facts), found);
    else this.largest.offer(bytes, found);
    if (layout.kind === "contiguous" && layout.address !== NOWHERE) {
      this.map.values.add(layout.address, layout.bytes, parent.weight);
    }
    for (const cause of CAUSES) {
      if (!HAS[cause](facts)) continue;
      this.alike[cause] += parent.weight;
      // bzip2 is far slower than the other filters, so it ranks above them at any size.
      const isWorst = cause === "slowFilter" && facts.filters.includes(FILTER.bzip2);
      this.suspects[cause].offer((isWorst ? 2 ** 20 : 1) * sizeFor(cause, facts), found);
    }

    let isOwn = isTiny(facts);
    if (isOwn) this.counts.tiny += parent.weight;
    for (let folder: Folder | null = parent; folder; folder = folder.parent) {
      const wide = this.wide.get(folder);
      if (!wide) continue;
      if (wide.examples.length < MOST_EXAMPLES) wide.examples.push(found);
      if (isOwn && (folder === parent || folder === parent.parent)) {
        // Weights are for the whole file; within its own group only that group's sampling counts.
        const { total, names } = folder.members;
        wide.tiny += (parent.weight / folder.weight) * (total / names.length);
      }
      isOwn = false;
    }
  }

  /** Those with the largest heaps, the one with the most members, that with most tiny datasets, and the root. */
  groups(): WideGroup[] {
    const widest = this.byMembers.items;
    let [tiniest] = widest.toSorted((a, b) => b.tiny - a.tiny);
    if (tiniest.tiny < MANY_TINY && this.counts.tiny >= MANY_TINY_ANYWHERE) {
      tiniest = Object.assign(this.root, { tiny: this.counts.tiny });
    }
    const notable = new Set([
      ...this.byHeap.items.filter(({ heapBytes }) => heapBytes > 0),
      widest[0],
      tiniest,
      this.root,
    ]);
    return Array.from(notable, (wide) => ({ ...wide, tiny: Math.round(wide.tiny) }));
  }

  census(broken: number): Answer["census"] {
    const { seen, entered, datasetsSeen, groups, datasets, metadata, soft, external } = this.counts;
    const inFile = Math.ceil(this.fileBytes / BLOCK_BYTES);
    return {
      bytes: this.fileBytes,
      sampled: this.thinned || entered < this.groupsSeen,
      seen,
      groups: Math.round(groups),
      datasets: Math.round(datasets),
      metadataBytes: Math.round(Math.min(metadata, this.fileBytes)),
      headerBlocks: estimateBlocks(datasetsSeen, this.blocks.size, datasets, inFile),
      nestedReferences: this.nestedReferences,
      links: { soft: Math.round(soft), broken, external: Math.round(external) },
    };
  }
}
