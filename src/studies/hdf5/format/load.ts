import { corrupt, NOWHERE } from "./cursor";
import type { MetadataFile } from "./file";
import { breadthOf, listMembers, type Members } from "./members";
import { readObject, type Group, type StoredObject } from "./objects";
import { readEach, runNow } from "./plan";
import type { Reader } from "./reader";

/** An object, and for a narrow group all that is in it. */
export interface Loaded {
  object: StoredObject;
  members: Members | undefined;
  children: (Loaded | undefined)[] | undefined;
}

/** How many objects may come along with one. It also bounds the recursion. */
const SUBTREE_OBJECTS = 48;
/** Past this many in one call, groups are loaded bare. */
const MAX_OBJECTS = 500_000;

/**
 * Loads objects, and counts them. A narrow group is loaded with its members, which were mostly
 * written beside it and so cost no further read.
 */
export async function loadObjects(
  file: MetadataFile,
  addresses: readonly number[],
  deep: boolean,
): Promise<{ loaded: (Loaded | undefined)[]; count: number }> {
  let count = 0;
  let room = 0;

  function load(reader: Reader, address: number): Loaded {
    const object = readObject(reader, address);
    if (object.kind === "group" && breadthOf(object) < room) {
      const members = runNow(reader, listMembers(reader.file, object));
      if (members.total < room) {
        room -= members.total;
        const children = members.addresses.map((each) =>
          each === NOWHERE ? undefined : load(reader, each),
        );
        return { object, members, children };
      }
    }
    return { object, members: undefined, children: undefined };
  }

  const places = addresses.map((address) => Math.max(0, address));
  const loaded = await file.run(
    readEach(places, (reader, index) => {
      if (addresses[index] === NOWHERE) return undefined;
      const allowed = (room = deep && count < MAX_OBJECTS ? SUBTREE_OBJECTS : 0);
      const subtree = load(reader, addresses[index]);
      count += 1 + allowed - room;
      return subtree;
    }),
  );
  return { loaded, count };
}

export async function loadObject(file: MetadataFile, address: number): Promise<StoredObject> {
  return (await file.run(readEach([address], (reader) => readObject(reader, address))))[0];
}

export async function loadRoot(file: MetadataFile): Promise<Group> {
  const root = await loadObject(file, file.superblock.root);
  if (root.kind !== "group") throw corrupt(file.superblock, root.address, "its root is no group");
  return root;
}
