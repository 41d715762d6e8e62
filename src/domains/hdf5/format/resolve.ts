import type { MetadataFile } from "./file";
import { isSoft } from "./link";
import { loadObject, loadRoot } from "./load";
import { membersNear, type Members } from "./members";
import type { Group, StoredObject } from "./objects";

type Resolution =
  | { found: StoredObject }
  /** `name` was sought in `within`. */
  | { failure: "missing"; name: string; within: StoredObject }
  | { failure: "external" | "cycle" };

/** The library's own limit. */
const MAX_SOFT_LINKS = 16;

/** The last first. */
function stepsOf(path: string): string[] {
  return path
    .split("/")
    .filter((name) => name !== "" && name !== ".")
    .toReversed();
}

/** Finds an object by its path. It follows soft links, and never a link out of the file. */
export async function resolve(file: MetadataFile, path: string, from?: Group): Promise<Resolution> {
  const root = await loadRoot(file);
  const steps = stepsOf(path);
  let object: StoredObject = path.startsWith("/") ? root : (from ?? root);
  let softLinks = 0;
  for (let name = steps.pop(); name !== undefined; name = steps.pop()) {
    if (object.kind !== "group") return { failure: "missing", name, within: object };
    const near: Members = await file.run(membersNear(file.superblock, object, name));
    const index = near.names.indexOf(name);
    if (index < 0) return { failure: "missing", name, within: object };
    const target = near.targets?.get(index);
    if (!target) {
      object = await loadObject(file, near.addresses[index]);
      continue;
    }
    if (!isSoft(target)) return { failure: "external" };
    if (++softLinks > MAX_SOFT_LINKS) return { failure: "cycle" };
    if (target.path.startsWith("/")) object = root;
    for (const step of stepsOf(target.path)) steps.push(step);
  }
  return { found: object };
}
