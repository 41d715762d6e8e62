/**
 * Visits a file's objects in the order of h5py's `visititems`: depth first, by name, and an object
 * with several names only under the first.
 */
import { atByte } from "../../../io/source";
import { formatCount } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { corrupt } from "./cursor";
import type { MetadataFile } from "./file";
import type { Target } from "./link";
import { loadRoot, type Loaded, type Summarise } from "./load";
import { estimateMembers, listMembers, type Members } from "./members";
import type { Group, StoredObject } from "./objects";
import { Sampler } from "./plan";
import { FIRST_WINDOW, readWindow, type Waiting } from "./window";

/** A group that is being walked. */
export interface Folder {
  /** Empty for the root. */
  path: string;
  parent: Folder | null;
  group: Group;
  members: Members;
  /** How many of the file's objects each member that is visited stands for. */
  weight: number;
}

export interface Visitor {
  /** Called for every object but the root. */
  object(parent: Folder, name: string, object: StoredObject): void;
  folder?(folder: Folder): void;
  link?(parent: Folder, name: string, target: Target): void;
  /**
   * A visitor that needs little of each object can sum up a small subtree as soon as it is read, and
   * is handed that in its place. A million members then wait in memory at once.
   */
  summaries?: {
    of: Summarise;
    visit(parent: Folder, name: string, summary: string): void;
  };
}

interface Level extends Folder {
  parent: Level | null;
  depth: number;
  next: number;
  window: Waiting[];
  windowStart: number;
  windowSize: number;
  allowance: number;
  /** Of a sample: the wide members to go into, each with its allowance and its weight. */
  chosen: Map<Loaded, { allowance: number; weight: number }> | undefined;
}

const MAX_DEPTH = 2000;
const VISITS_PER_STEP = 4096;
const SMALLEST_SAMPLE = 32;
/** No file can spend less on an object and the link to it. */
const SMALLEST_OBJECT_BYTES = 16;

/** Shares a sample among wide groups. The widest is always in it, since trouble grows with width. */
function chooseAmong(window: Level["window"], allowance: number): Level["chosen"] {
  const breadth = ({ object }: Loaded): number =>
    object.kind === "group" ? estimateMembers(object) : 0;
  const [widest, ...others] = window
    .filter((each) => typeof each === "object")
    .filter(({ object, members }) => object.kind === "group" && !members)
    .toSorted((a, b) => breadth(b) - breadth(a));
  const sampler = new Sampler(Math.floor(allowance / SMALLEST_SAMPLE));
  const some = sampler.thin(others);
  const share = Math.max(SMALLEST_SAMPLE, Math.floor(allowance / (some.length + 1)));
  const chosen = new Map(some.map((each) => [each, { allowance: share, weight: sampler.scale }]));
  return widest ? chosen.set(widest, { allowance: share, weight: 1 }) : chosen;
}

/** `ahead` members past the last one visited have been read. */
function fractionOf(level: Level, ahead: number): number {
  let fraction = 1 + ahead;
  for (let each: Level | null = level; each; each = each.parent) {
    fraction = Math.max(0, each.next - 1 + fraction) / Math.max(1, each.members.names.length);
  }
  return fraction;
}

/** Yields the fraction done. With an allowance, it looks at about that many members of each level. */
export async function* walk(
  file: MetadataFile,
  visitor: Visitor,
  allowance = Infinity,
): AsyncGenerator<number, void> {
  const { superblock } = file;
  const visited = new Set<number>();
  let visits = 0;
  let done = 0;
  const progress = (level: Level, ahead = 0): number =>
    (done = Math.max(done, fractionOf(level, ahead)));

  function enter(parent: Level | null, path: string, group: Group, members: Members): Level {
    const depth = parent ? parent.depth + 1 : 0;
    if (depth > MAX_DEPTH) {
      const cause = `groups are nested more than ${formatCount(MAX_DEPTH)} deep, which is the limit.`;
      throw fileError(superblock.name, atByte(group.address), cause);
    }
    const weight = (parent?.weight ?? 1) * (members.total / members.names.length || 1);
    // prettier-ignore
    return {
      path, parent, group, members, weight, depth, next: 0, window: [], windowStart: 0,
      windowSize: FIRST_WINDOW, allowance: parent?.allowance ?? allowance, chosen: undefined,
    };
  }

  async function* loadWindow(level: Level): AsyncGenerator<number, void> {
    const isSample = level.allowance < Infinity;
    const end = isSample ? undefined : level.next + level.windowSize;
    level.window = [];
    const addresses = level.members.addresses.slice(level.next, end);
    const reading = readWindow(file, addresses, visitor.summaries?.of);
    let step = await reading.next();
    for (; !step.done; step = await reading.next()) yield progress(level, step.value);
    level.window = step.value.members;
    level.windowStart = level.next;
    level.windowSize = step.value.nextSize;
    if (isSample) level.chosen = chooseAmong(level.window, level.allowance);
  }

  /** Only objects that admit to several names are remembered, so a false count needs other guards. */
  function isNew(object: StoredObject, level: Level): boolean {
    if (visits > superblock.size / SMALLEST_OBJECT_BYTES) {
      throw corrupt(superblock, object.address, "its groups hold more objects than fit in it");
    }
    if (object.references > 1) return visited.size < visited.add(object.address).size;
    for (let each: Level | null = level; each && object.kind === "group"; each = each.parent) {
      if (each.group.address === object.address) {
        throw corrupt(superblock, object.address, "this group is inside itself, yet has one name");
      }
    }
    return true;
  }

  const root = await loadRoot(file);
  visited.add(root.address);
  const top = await file.run(listMembers(superblock, root, allowance));
  let level: Level | null = enter(null, "", root, top);
  visitor.folder?.(level);
  while (level) {
    const { names, targets } = level.members;
    if (level.next === names.length) {
      level = level.parent;
      continue;
    }
    if (level.next === level.windowStart + level.window.length) yield* loadWindow(level);
    if (++visits % VISITS_PER_STEP === 0) yield progress(level);
    const index: number = level.next++;
    const loaded: Waiting = level.window[index - level.windowStart];
    if (typeof loaded === "string") {
      visitor.summaries?.visit(level, names[index], loaded);
      continue;
    }
    if (!loaded) visitor.link?.(level, names[index], targets?.get(index) ?? {});
    if (!loaded || !isNew(loaded.object, level)) continue;
    const { object, children } = loaded;
    visitor.object(level, names[index], object);
    if (object.kind !== "group") continue;

    const share = children ? undefined : level.chosen?.get(loaded);
    if (!children && level.chosen && !share) continue;
    const most: number = share?.allowance ?? level.allowance;
    const members: Members =
      loaded.members ?? (await file.run(listMembers(superblock, object, most)));
    level = enter(level, `${level.path}/${names[index]}`, object, members);
    level.window = children ?? [];
    level.allowance = most;
    level.weight *= share?.weight ?? 1;
    visitor.folder?.(level);
  }
}
