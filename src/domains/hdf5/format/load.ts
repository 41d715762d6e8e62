import { corrupt, NOWHERE } from "./cursor";
import type { MetadataFile } from "./file";
import { estimateMembers, listAtOnce, type Members } from "./members";
import { readObject, type Dataset, type Group, type StoredObject } from "./objects";
import { readEach, readOne } from "./plan";
import type { Reader } from "./reader";

/** An object, and for a narrow group all that is in it. */
export interface Loaded {
  object: StoredObject;
  members: Members | undefined;
  children: (Loaded | undefined)[] | undefined;
}

/** What a visitor keeps of a dataset, by its path from the top of a subtree. Undefined if it needs the objects. */
export type Summarise = (
  path: string,
  shape: Dataset["shape"],
  type: Dataset["type"],
) => string | undefined;

/** How many objects may come along with one. It also bounds the recursion. */
export const SUBTREE_OBJECTS = 48;

/**
 * A narrow group is loaded with its members, which were mostly written beside it and so cost no
 * further read. `count` is the number of objects. `isWhole` says that nothing below it was left
 * out, and that no second name leads into it.
 */
export function loadSubtree(
  reader: Reader,
  top: number,
): { loaded: Loaded; count: number; isWhole: boolean } {
  let room = SUBTREE_OBJECTS;
  let isWhole = true;

  function load(address: number): Loaded {
    const object = readObject(reader, address);
    if (object.references > 1) isWhole = false;
    if (object.kind === "group") {
      const members = estimateMembers(object) < room && listAtOnce(reader, object);
      if (members && members.total < room) {
        room -= members.total;
        const children = members.addresses.map((each) =>
          each === NOWHERE ? undefined : load(each),
        );
        return { object, members, children };
      }
      isWhole = false;
    }
    return withoutMembers(object);
  }

  const loaded = load(top);
  return { loaded, count: 1 + SUBTREE_OBJECTS - room, isWhole };
}

/** The summaries of a whole subtree's datasets, end to end. */
export function summaryOf(loaded: Loaded, summarise: Summarise, path = ""): string | undefined {
  const { object, members, children = [] } = loaded;
  if (object.kind === "dataset") return summarise(path, object.shape, object.type);
  let summary = "";
  for (let at = 0; at < children.length; at++) {
    const child = children[at];
    const more = child ? summaryOf(child, summarise, `${path}/${members?.names[at]}`) : "";
    if (more === undefined) return undefined;
    summary += more;
  }
  return summary;
}

export function withoutMembers(object: StoredObject): Loaded {
  return { object, members: undefined, children: undefined };
}

/** Reads what is at each address, or nothing for a link that has none. */
export function loadEach<Result>(
  file: MetadataFile,
  addresses: readonly number[],
  load: (reader: Reader, address: number) => Result,
): Promise<(Result | undefined)[]> {
  const places = addresses.map((address) => Math.max(0, address));
  const parse = (reader: Reader, index: number): Result | undefined =>
    addresses[index] === NOWHERE ? undefined : load(reader, addresses[index]);
  return file.run(readEach(places, parse));
}

export function loadObject(file: MetadataFile, address: number): Promise<StoredObject> {
  return file.run(readOne(address, readObject));
}

export async function loadRoot(file: MetadataFile): Promise<Group> {
  const root = await loadObject(file, file.superblock.root);
  if (root.kind !== "group") throw corrupt(file.superblock, root.address, "its root is no group");
  return root;
}
